// Header fields: their grammar, and what HTTP says of particular names.
'use strict';

const errors = require('internal/http/errors');
const { validateObject, validateOneOf } = require('internal/validators');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const NOT_IN_VALUE = /[^\t -~\x80-\xff]/;
const NOT_IN_RELAXED_VALUE = /[\0\n\r\u0100-\uffff]/;

/** The fields that bear on how a message is sent. */
const Role = { CONNECTION: 1, CODING: 2, LENGTH: 4, DATE: 8, EXPECT: 16, TRAILER: 32, KEEP_ALIVE: 64 };
const roles = new Map([
  ['connection', Role.CONNECTION],
  ['transfer-encoding', Role.CODING],
  ['content-length', Role.LENGTH],
  ['date', Role.DATE],
  ['expect', Role.EXPECT],
  ['trailer', Role.TRAILER],
  ['keep-alive', Role.KEEP_ALIVE],
]);

/** A repeat of one of these is dropped. */
const singular = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

/**
 * Returns the engine's one copy of a string, which compares by address and holds no longer string alive.
 * @param {string} text
 */
const intern = (text) => Object.keys({ [text]: 0 })[0];

/**
 * Joins text that will be sent many times. With +, V8 would keep the parts apart and walk them each time.
 * @param {(string | number)[]} parts
 */
const flat = (...parts) => parts.join('');

/** One spelling of a valid name. Programs use few, so each is checked and lowered once. */
class FieldName {
  /** The last value that passed the strict check. */
  #valid = /** @type {unknown} */ (this);
  /** The last value that was sent, and once it has been sent again, its line. */
  #sent = /** @type {unknown} */ (this);
  #line = '';
  #opening;
  /**
   * The name that last came after this one. Peers repeat their order, and a right guess needs no look-up.
   * @type {FieldName | undefined}
   */
  follower;

  /** @param {string} name */
  constructor(name) {
    this.name = intern(name);
    this.label = intern(`${name}:`);
    this.#opening = intern(`${name}: `);
    this.key = intern(name.toLowerCase());
    this.role = roles.get(this.key) ?? 0;
    this.singular = singular.has(this.key);
  }

  /**
   * Throws for an invalid value. Returns it as a string or a number.
   * @type {(value: any, relaxed: boolean) => string | number}
   */
  check(value, relaxed) {
    if (typeof value === 'number' || value === this.#valid) return value;
    if (value === undefined) throw errors.ERR_HTTP_INVALID_HEADER_VALUE(value, this.name);
    const text = `${value}`;
    if (hasInvalidCharacter(text, relaxed)) throw errors.ERR_INVALID_CHAR('header content', this.name);
    if (!relaxed) this.#valid = text;
    return text;
  }

  /**
   * Checks a value and returns the field as it is sent.
   * @type {(value: any, relaxed: boolean) => string}
   */
  line(value, relaxed) {
    const checked = this.check(value, relaxed);
    if (checked === this.#sent) {
      this.#line ||= flat(this.#opening, checked, '\r\n');
      return this.#line;
    }
    this.#sent = checked;
    this.#line = '';
    return `${this.#opening}${checked}\r\n`;
  }
}

const MAX_KNOWN_NAMES = 512;
/** @type {Map<string, FieldName>} */
const knownNames = new Map();

/** @param {any} text */
const isToken = (text) => TOKEN.test(text);

/** @type {(text: any, relaxed?: boolean) => boolean} */
const hasInvalidCharacter = (text, relaxed = false) => (relaxed ? NOT_IN_RELAXED_VALUE : NOT_IN_VALUE).test(text);

/** @param {unknown} name */
const isValidHeaderName = (name) => typeof name === 'string' && isToken(name);

/** @type {(name: unknown, label?: string) => void} */
function validateHeaderName(name, label) {
  if (!isValidHeaderName(name)) throw errors.ERR_INVALID_HTTP_TOKEN(label || 'Header name', name);
}

/** @type {(value: unknown, options?: any) => boolean} */
function isValidHeaderValue(value, options = {}) {
  validateObject(options, 'options');
  const { httpValidation = 'strict' } = options;
  validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed']);
  return value !== undefined && typeof value !== 'symbol' && !hasInvalidCharacter(value, httpValidation === 'relaxed');
}

/** @type {(name: string, value: unknown) => void} */
function validateHeaderValue(name, value) {
  if (value === undefined) throw errors.ERR_HTTP_INVALID_HEADER_VALUE(value, name);
  if (hasInvalidCharacter(value)) throw errors.ERR_INVALID_CHAR('header content', name);
}

/** @param {string} name */
function learnName(name) {
  validateHeaderName(name);
  if (knownNames.size === MAX_KNOWN_NAMES) {
    for (const known of knownNames.values()) known.follower = undefined;
    knownNames.clear();
  }
  const field = new FieldName(name);
  knownNames.set(field.name, field);
  return field;
}

/**
 * Throws for an invalid name.
 * @param {string} name
 */
const fieldName = (name) => knownNames.get(name) ?? learnName(name);

/**
 * For a name that will not be sent, and so may be invalid.
 * @param {string} name
 */
const anyFieldName = (name) => knownNames.get(name) ?? (isToken(name) ? learnName(name) : new FieldName(name));

/** @param {number} code */
const isBlank = (code) => code === 32 || code === 9 || code === 13;

const beforeFirst = new FieldName('');

/** @type {(text: string, start: number, previous: FieldName) => FieldName} */
function nameAt(text, start, previous) {
  const guess = previous.follower;
  if (guess !== undefined && text.startsWith(guess.label, start)) return guess;
  previous.follower = anyFieldName(text.slice(start, text.indexOf(':', start)));
  return previous.follower;
}

/**
 * Takes apart field lines that the parser has accepted.
 * @param {string} text
 * @returns {any[]} each FieldName followed by its value
 */
function parseFields(text) {
  const list = [];
  let field = beforeFirst;
  for (let start = 0; start < text.length; ) {
    const lineEnd = text.indexOf('\n', start);
    let to = lineEnd;
    while (to > start && isBlank(text.charCodeAt(to - 1))) to--;
    if (isBlank(text.charCodeAt(start))) {
      list[list.length - 1] += text.slice(start, to);
    } else {
      field = nameAt(text, start, field);
      let from = start + field.label.length;
      while (from < to && isBlank(text.charCodeAt(from))) from++;
      list[list.length] = field;
      list[list.length] = text.slice(from, to);
    }
    start = lineEnd + 1;
  }
  return list;
}

/**
 * Like parseFields, with each name as a string.
 * @param {string} text
 * @returns {string[]}
 */
function splitFields(text) {
  const list = parseFields(text);
  for (let i = 0; i < list.length; i += 2) list[i] = list[i].name;
  return list;
}

/** @param {string} word */
const listing = (word) => new RegExp(`(?<!\\w)${word}(?!\\w)`, 'i');

module.exports = {
  CHUNKED: listing('chunked'),
  CLOSE: listing('close'),
  CONTINUE: listing('100-continue'),
  FieldName,
  Role,
  anyFieldName,
  fieldName,
  flat,
  hasInvalidCharacter,
  isToken,
  isValidHeaderName,
  isValidHeaderValue,
  parseFields,
  splitFields,
  validateHeaderName,
  validateHeaderValue,
};
