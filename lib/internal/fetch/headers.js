// Headers, and the list behind it. A response's list stays one string until it is asked about.
'use strict';

const { defineIteration, kAdopt, requireArguments, toByteString } = require('internal/fetch/idl');
const { anyFieldName, isToken, splitFields } = require('internal/http/fields');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** @typedef {import('internal/http/fields').FieldName} FieldName */

class HeaderList {
  immutable = false;
  #text;
  /** @type {Map<string, { field: FieldName, values: string[] }> | undefined} */
  #byKey;
  /** @type {string[][] | undefined} */
  #sorted;

  /** @param {string} [text] field lines that the parser has accepted */
  constructor(text = '') {
    this.#text = text;
  }

  get #table() {
    if (this.#byKey === undefined) {
      this.#byKey = new Map();
      const list = splitFields(this.#text);
      for (let i = 0; i < list.length; i += 2) this.append(anyFieldName(list[i]).key, list[i + 1]);
    }
    return this.#byKey;
  }

  get #isBlank() {
    return this.#byKey === undefined && this.#text === '';
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    const field = anyFieldName(name);
    const entry = this.#table.get(field.key);
    if (entry) entry.values.push(value);
    else this.#table.set(field.key, { field, values: [value] });
    this.#sorted = undefined;
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const field = anyFieldName(name);
    this.#table.set(field.key, { field, values: [value] });
    this.#sorted = undefined;
  }

  /** @param {string} key */
  delete(key) {
    this.#table.delete(key);
    this.#sorted = undefined;
  }

  /** @param {string} key */
  has(key) {
    return !this.#isBlank && this.#table.has(key);
  }

  /** @param {string} key */
  getAll(key) {
    return this.#table.get(key)?.values ?? [];
  }

  /** @param {string} key */
  get(key) {
    if (!this.has(key)) return null;
    const values = this.getAll(key);
    return values.length === 1 ? values[0] : values.join(key === 'cookie' ? '; ' : ', ');
  }

  /** Each FieldName, in the order that they were added. */
  fields() {
    return this.#isBlank ? [] : Array.from(this.#table.values(), ({ field }) => field);
  }

  /** Pairs in the order of iteration, with each cookie on its own. */
  get sorted() {
    this.#sorted ??= [...this.#table.keys()]
      .sort()
      .flatMap((key) => (key === 'set-cookie' ? this.getAll(key) : [this.get(key)]).map((value) => [key, value]));
    return this.#sorted;
  }

  /** @param {HeaderList} other */
  appendAll(other) {
    for (const { name, key } of other.fields()) for (const value of other.getAll(key)) this.append(name, value);
    return this;
  }

  copy() {
    return Object.assign(new HeaderList().appendAll(this), { immutable: this.immutable });
  }
}

/** @type {(given: unknown, method: string) => string} */
function checkName(given, method) {
  const name = `${given}`;
  if (isToken(name)) return name;
  throw new TypeError(`Headers.${method}: "${toByteString(name)}" is an invalid header name.`);
}

/** @param {string} character */
const isWhitespace = (character) => ' \t\r\n'.includes(character);

/** @type {(given: unknown, method: string) => string} */
function checkValue(given, method) {
  const text = toByteString(given);
  let [from, to] = [0, text.length];
  while (from < to && isWhitespace(text[from])) from++;
  while (from < to && isWhitespace(text[to - 1])) to--;
  const value = text.slice(from, to);
  if (/[\0\r\n]/.test(value)) throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
  return value;
}

/** @type {(value: any) => HeaderList | undefined} */
let listOf;

/**
 * A list with the fields of a Headers, an iterable of pairs or an object.
 * @param {any} init
 */
function toHeaderList(init) {
  const list = new HeaderList();
  if (init === undefined) return list;
  if (Object(init) !== init) {
    const expected = 'sequence<sequence<ByteString>>, record<ByteString, ByteString>';
    throw new TypeError(`Headers constructor: Argument 1 could not be converted to one of: ${expected}.`);
  }
  const iterate = init[Symbol.iterator];
  if (iterate === Headers.prototype[Symbol.iterator] && listOf(init)) return list.appendAll(listOf(init));
  for (const entry of typeof iterate === 'function' ? init : Object.entries(init)) {
    const pair = Object(entry) === entry ? [...entry] : [entry];
    if (pair.length !== 2) {
      throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    }
    list.append(checkName(pair[0], 'append'), checkValue(pair[1], 'append'));
  }
  return list;
}

/** @type {(name: unknown, method: string) => string} */
const checkKey = (name, method) => anyFieldName(checkName(name, method)).key;

class Headers {
  /** @type {HeaderList} */
  #list;

  /**
   * @param {any} [init]
   * @param {HeaderList} [list]
   */
  constructor(init = undefined, list = undefined) {
    this.#list = init === kAdopt ? list : toHeaderList(init);
  }

  static {
    listOf = (value) => (#list in value ? value.#list : undefined);
    defineIteration(Headers, (headers) => headers.#list.sorted);
  }

  get #editable() {
    if (this.#list.immutable) throw new TypeError('immutable');
    return this.#list;
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    requireArguments(arguments.length, 2, 'Headers.append');
    this.#editable.append(checkName(name, 'append'), checkValue(value, 'append'));
  }

  /** @param {string} name */
  delete(name) {
    requireArguments(arguments.length, 1, 'Headers.delete');
    this.#editable.delete(checkKey(name, 'delete'));
  }

  /** @param {string} name */
  get(name) {
    requireArguments(arguments.length, 1, 'Headers.get');
    return this.#list.get(checkKey(name, 'get'));
  }

  /** @param {string} name */
  has(name) {
    requireArguments(arguments.length, 1, 'Headers.has');
    return this.#list.has(checkKey(name, 'has'));
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    requireArguments(arguments.length, 2, 'Headers.set');
    this.#editable.set(checkName(name, 'set'), checkValue(value, 'set'));
  }

  getSetCookie() {
    return [...this.#list.getAll('set-cookie')];
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    const shown = this.#list.fields().map(({ name, key }) => [name, this.#list.get(key)]);
    return inspectAs('Headers', Object.fromEntries(shown), depth, options);
  }
}
defineInterface(Headers);

module.exports = { HeaderList, Headers, toHeaderList };
