// util.MIMEType and util.MIMEParams, after the WHATWG MIME Sniffing standard.
'use strict';

const { defineError } = require('internal/errors');

const NON_TOKEN = /[^-!#$%&'*+.^`|~\w]/;
const NON_VALUE = /[^\t\x20-\x7e\x80-\xff]/;
// A name, then perhaps a quoted or a bare value; what follows a closing quote is dropped.
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]+|\\.?)*)[^;]*|([^;]*)))?/gs;

const ERR_INVALID_MIME_SYNTAX = defineError(
  'ERR_INVALID_MIME_SYNTAX',
  TypeError,
  (part, text, index) => `The MIME syntax for a ${part} in "${text}" is invalid${index === -1 ? '' : ` at ${index}`}`,
);

/** @param {string} text */
const lowerAscii = (text) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());

/** @param {string} text */
const isToken = (text) => text !== '' && !NON_TOKEN.test(text);

/** @param {string} text */
function trimEnd(text) {
  let end = text.length;
  while (end > 0 && '\t\n\r '.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/**
 * @param {string} text
 * @param {string} part what the token is, for the error
 * @param {string} [whole] the text that the error quotes
 */
function toToken(text, part, whole = text) {
  if (!isToken(text)) throw ERR_INVALID_MIME_SYNTAX(part, whole, text.search(NON_TOKEN));
  return text.toLowerCase();
}

/** @type {(type: Function, alias: string | symbol, method: string) => void} */
function defineAlias({ prototype }, alias, method) {
  Object.defineProperty(prototype, alias, Object.getOwnPropertyDescriptor(prototype, method));
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(lowerAscii(`${name}`));
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(lowerAscii(`${name}`)) ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(lowerAscii(`${name}`));
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const token = toToken(`${name}`, 'parameter name');
    const text = `${value}`;
    if (NON_VALUE.test(text)) throw ERR_INVALID_MIME_SYNTAX('parameter value', text, text.search(NON_VALUE));
    this.#values.set(token, text);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  toString() {
    const encode = (/** @type {string} */ value) => (isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`);
    return Array.from(this.#values, ([name, value]) => `${name}=${encode(value)}`).join(';');
  }
}
defineAlias(MIMEParams, Symbol.iterator, 'entries');
defineAlias(MIMEParams, 'toJSON', 'toString');

/** @param {string} text from the first semicolon on */
function parseParameters(text) {
  const params = new MIMEParams();
  for (const [, name, quoted, bare = ''] of text.matchAll(PARAMETER)) {
    const value = quoted?.replace(/\\(.)/gs, '$1') ?? (trimEnd(bare) || undefined);
    if (value !== undefined && isToken(name) && !NON_VALUE.test(value) && !params.has(name)) params.set(name, value);
  }
  return params;
}

class MIMEType {
  #type;
  #subtype;
  #params;

  /** @param {unknown} input */
  constructor(input) {
    const whole = `${input}`;
    const [, type, subtype, parameters] = /^[\t\n\r ]*(?:([^/]*)\/([^;]*)(.*))?/s.exec(trimEnd(whole));
    this.#type = toToken(type ?? '', 'type', whole);
    this.#subtype = toToken(trimEnd(subtype), 'subtype', whole);
    this.#params = parseParameters(parameters);
  }

  /**
   * Like the constructor, with null for invalid input.
   * @param {unknown} input
   */
  static parse(input) {
    const text = `${input}`;
    try {
      return new MIMEType(text);
    } catch {
      return null;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = toToken(`${value}`, 'type');
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = toToken(`${value}`, 'subtype');
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const parameters = `${this.#params}`;
    return parameters === '' ? this.essence : `${this.essence};${parameters}`;
  }
}
defineAlias(MIMEType, 'toJSON', 'toString');

module.exports = { MIMEParams, MIMEType };
