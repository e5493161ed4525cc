// Headers, and the list behind it. A response's list stays one string until it is asked about.
'use strict';

const { defineIteration, kAdopt, requireArguments, toByteString } = require('internal/fetch/idl');
const { anyFieldName, fieldName, parseFields } = require('internal/http/fields');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** @typedef {import('internal/http/fields').FieldName} FieldName */

const CONTENT_TYPE = fieldName('content-type');

/** A longer list is searched through a map. */
const MAX_UNINDEXED = 16;

/** All the values of one name. */
class Entry {
  /** @param {FieldName} field @param {string} value */
  constructor(field, value) {
    this.field = field;
    this.key = field.key;
    this.value = value;
    /** @type {string[] | undefined} what `value` joins, if it is more than one */
    this.parts = undefined;
  }

  get values() {
    return this.parts ?? [this.value];
  }

  /** @param {string} value */
  add(value) {
    this.parts = this.values;
    this.parts.push(value);
    this.value += `${this.key === 'cookie' ? ';' : ','} ${value}`;
  }
}

class HeaderList {
  immutable = false;
  #text;
  /** @type {Entry[] | undefined} dropped when the index loses an entry */
  #entries = [];
  /** @type {Map<string, Entry> | undefined} */
  #index;
  /** @type {string[][] | undefined} */
  #sorted;

  /** @param {string} [text] field lines that the parser has accepted */
  constructor(text = '') {
    this.#text = text;
  }

  /** In the order that they were added. */
  get entries() {
    if (this.#text !== '') this.#parse();
    this.#entries ??= [...this.#index.values()];
    return this.#entries;
  }

  #parse() {
    const list = parseFields(this.#text);
    this.#text = '';
    for (let i = 0; i < list.length; i += 2) this.append(anyFieldName(list[i].key), list[i + 1]);
  }

  /** @param {string} key */
  #find(key) {
    if (this.#index === undefined && this.entries.length > MAX_UNINDEXED) {
      this.#index = new Map(this.#entries.map((entry) => [entry.key, entry]));
    }
    if (this.#index !== undefined) return this.#index.get(key);
    const entries = this.#entries;
    for (let i = 0; i < entries.length; i++) if (entries[i].key === key) return entries[i];
    return undefined;
  }

  /** @param {Entry} entry */
  #add(entry) {
    this.#entries?.push(entry);
    this.#index?.set(entry.key, entry);
  }

  /** @type {(field: FieldName, value: string) => void} */
  append(field, value) {
    const entry = this.#find(field.key);
    if (entry === undefined) this.#add(new Entry(field, value));
    else entry.add(value);
    this.#sorted = undefined;
  }

  /** @type {(field: FieldName, value: string) => void} */
  set(field, value) {
    const entry = this.#find(field.key);
    if (entry === undefined) this.#add(new Entry(field, value));
    else Object.assign(entry, new Entry(field, value));
    this.#sorted = undefined;
  }

  /** @param {string} key */
  delete(key) {
    const entry = this.#find(key);
    if (entry === undefined) return;
    if (this.#index?.delete(key)) this.#entries = undefined;
    else this.#entries.splice(this.#entries.indexOf(entry), 1);
    this.#sorted = undefined;
  }

  /** @param {string} key */
  has(key) {
    return this.#find(key) !== undefined;
  }

  /** @param {string} key */
  getAll(key) {
    return this.#find(key)?.values ?? [];
  }

  /** @param {string} key */
  get(key) {
    return this.#find(key)?.value ?? null;
  }

  /** Pairs in the order of iteration, with each cookie on its own. */
  get sorted() {
    this.#sorted ??= this.entries
      .toSorted((a, b) => (a.key < b.key ? -1 : 1))
      .flatMap(({ key, value, values }) => (key === 'set-cookie' ? values : [value]).map((each) => [key, each]));
    return this.#sorted;
  }

  /** @param {HeaderList} other */
  appendAll(other) {
    for (const { field, values } of other.entries) for (const value of values) this.append(field, value);
    return this;
  }

  copy() {
    return Object.assign(new HeaderList().appendAll(this), { immutable: this.immutable });
  }
}

/** @type {(given: unknown, method: string) => FieldName} */
function checkName(given, method) {
  const name = `${given}`;
  try {
    return fieldName(name);
  } catch {
    throw new TypeError(`Headers.${method}: "${toByteString(name)}" is an invalid header name.`);
  }
}

/** @param {string} character */
const isWhitespace = (character) => ' \t\r\n'.includes(character);

const NEEDS_A_LOOK = /[^ -\xff]|^ | $/;

/** @type {(given: unknown, method: string) => string} */
function checkValue(given, method) {
  if (typeof given === 'string' && !NEEDS_A_LOOK.test(given)) return given;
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
  if (typeof iterate === 'function') return appendPairs(list, init);
  const names = Object.keys(init);
  for (let i = 0; i < names.length; i++)
    list.append(checkName(names[i], 'append'), checkValue(init[names[i]], 'append'));
  return list;
}

/** @type {(list: HeaderList, pairs: Iterable<any>) => HeaderList} */
function appendPairs(list, pairs) {
  for (const entry of pairs) {
    const pair = Object(entry) === entry ? [...entry] : [entry];
    if (pair.length !== 2) {
      throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    }
    list.append(checkName(pair[0], 'append'), checkValue(pair[1], 'append'));
  }
  return list;
}

/** @type {(name: unknown, method: string) => string} */
const checkKey = (name, method) => checkName(name, method).key;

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
    const shown = this.#list.entries.map(({ field, value }) => [field.name, value]);
    return inspectAs('Headers', Object.fromEntries(shown), depth, options);
  }
}
defineInterface(Headers);

module.exports = { CONTENT_TYPE, HeaderList, Headers, toHeaderList };
