// URLSearchParams and its iterator.
'use strict';

const { ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { parseForm, serializeForm } = require('internal/url/form');
const { isObject, validateFunction } = require('internal/validators');
const { kUncloneable } = require('internal/web/cloning');
const { defineInterface, kInspect } = require('internal/web/interface');

const errors = () => require('internal/url/errors');

/** @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();

/** @param {any} pairs */
function listOfPairs(pairs) {
  if (typeof pairs[Symbol.iterator] !== 'function') throw errors().ERR_ARG_NOT_ITERABLE('Query pairs');
  const list = [];
  for (const pair of pairs) {
    const items = isObject(pair) && typeof pair[Symbol.iterator] === 'function' ? [...pair] : [];
    if (items.length !== 2) throw errors().ERR_INVALID_TUPLE();
    list.push(toText(items[0]), toText(items[1]));
  }
  return list;
}

/** @param {any} record */
function listOfRecord(record) {
  const list = [];
  let mayRepeat = false;
  for (const key of Reflect.ownKeys(record)) {
    if (!Object.prototype.propertyIsEnumerable.call(record, key)) continue;
    const name = toText(key);
    mayRepeat ||= name !== key;
    list.push(name, toText(record[key]));
  }
  // Keys that differ only in lone surrogates have become one name.
  return mayRepeat ? [...new Map(pairsOf(list))].flat() : list;
}

/** @typedef {(list: string[], at: number) => any} Picker */
/** @type {Picker} */
const pickName = (list, at) => list[at];
/** @type {Picker} */
const pickValue = (list, at) => list[at + 1];
/** @type {Picker} */
const pickEntry = (list, at) => [list[at], list[at + 1]];

/** @type {(list: string[]) => [string, string][]} */
const pairsOf = (list) => Array.from({ length: list.length / 2 }, (_, i) => pickEntry(list, 2 * i));

/** @type {(options: any) => (value: unknown) => string} */
function inspectorFor(options) {
  const inner = { ...options, depth: options?.depth === null ? null : options?.depth - 1 };
  return (value) => require('internal/util/inspect').inspect(value, inner);
}

/**
 * Checks the receiver of a method, and returns its names and values.
 * @type {(params: unknown) => string[]}
 */
let listOf;
/** @type {(search: string, url: object, onChange: (url: any) => void) => URLSearchParams} */
let linkedParams;
/** @type {(params: URLSearchParams, search: string) => void} */
let refillParams;

class URLSearchParams {
  /** @type {string[]} */
  #list;
  /** @type {object | undefined} */
  #url;
  /** @type {((url: object) => void) | undefined} */
  #onChange;

  static {
    listOf = (/** @type {any} */ params) => {
      if (typeof params !== 'object' || params === null || !(#list in params))
        throw ERR_INVALID_THIS('URLSearchParams');
      return params.#list;
    };
    refillParams = (params, search) => {
      params.#list = parseForm(search);
    };
    linkedParams = (search, url, onChange) => {
      const params = new URLSearchParams();
      params.#list = parseForm(search);
      params.#url = url;
      params.#onChange = onChange;
      return params;
    };
  }

  /** @param {any} [init] */
  constructor(init = undefined) {
    if (init === undefined) this.#list = [];
    else if (!isObject(init)) this.#list = parseForm(toText(init));
    else this.#list = (init[Symbol.iterator] ?? undefined) === undefined ? listOfRecord(init) : listOfPairs(init);
  }

  get size() {
    return listOf(this).length / 2;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  append(name, value) {
    listOf(this);
    if (arguments.length < 2) throw ERR_MISSING_ARGS('name', 'value');
    const key = toText(name);
    const text = toText(value);
    this.#list.push(key, text);
    this.#onChange?.(this.#url);
  }

  /** @type {(name: unknown, value?: unknown) => void} */
  delete(name, value = undefined) {
    listOf(this);
    if (arguments.length < 1) throw ERR_MISSING_ARGS('name');
    this.#remove(toText(name), value === undefined ? undefined : toText(value), 0);
  }

  /** @param {unknown} name */
  get(name) {
    listOf(this);
    if (arguments.length < 1) throw ERR_MISSING_ARGS('name');
    const at = this.#find(toText(name), undefined);
    return at < 0 ? null : this.#list[at + 1];
  }

  /** @param {unknown} name */
  getAll(name) {
    listOf(this);
    if (arguments.length < 1) throw ERR_MISSING_ARGS('name');
    const key = toText(name);
    return this.#list.filter((_, at, list) => at % 2 === 1 && list[at - 1] === key);
  }

  /** @type {(name: unknown, value?: unknown) => boolean} */
  has(name, value = undefined) {
    listOf(this);
    if (arguments.length < 1) throw ERR_MISSING_ARGS('name');
    return this.#find(toText(name), value === undefined ? undefined : toText(value)) >= 0;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  set(name, value) {
    listOf(this);
    if (arguments.length < 2) throw ERR_MISSING_ARGS('name', 'value');
    const key = toText(name);
    const text = toText(value);
    let at = this.#find(key, undefined);
    if (at < 0) at = this.#list.push(key) - 1;
    this.#list[at + 1] = text;
    this.#remove(key, undefined, at + 2);
  }

  sort() {
    const pairs = pairsOf(listOf(this)).sort((a, b) => (a[0] < b[0] ? -1 : Number(a[0] > b[0])));
    this.#list = [];
    for (const pair of pairs) this.#list.push(pair[0], pair[1]);
    this.#onChange?.(this.#url);
  }

  entries() {
    return new ParamsIterator(this, pickEntry);
  }

  /** @type {(callback: Function, thisArg?: unknown) => void} */
  forEach(callback, thisArg = undefined) {
    listOf(this);
    validateFunction(callback, 'callback');
    for (let at = 0; at < this.#list.length; at += 2) callback.call(thisArg, this.#list[at + 1], this.#list[at], this);
  }

  keys() {
    return new ParamsIterator(this, pickName);
  }

  values() {
    return new ParamsIterator(this, pickValue);
  }

  toString() {
    return serializeForm(listOf(this));
  }

  /** @type {(name: string, value: string | undefined) => number} */
  #find(name, value) {
    const list = this.#list;
    for (let at = 0; at < list.length; at += 2) {
      if (list[at] === name && (value === undefined || list[at + 1] === value)) return at;
    }
    return -1;
  }

  /** @type {(name: string, value: string | undefined, from: number) => void} */
  #remove(name, value, from) {
    const list = this.#list;
    let kept = from;
    for (let at = from; at < list.length; at += 2) {
      if (list[at] === name && (value === undefined || list[at + 1] === value)) continue;
      list[kept++] = list[at];
      list[kept++] = list[at + 1];
    }
    if (kept < list.length) list.length = kept;
    this.#onChange?.(this.#url);
  }

  /** @type {(depth: number, options: any) => string} */
  [kInspect](depth, options) {
    const list = listOf(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    const show = inspectorFor(options);
    const items = pairsOf(list).map(([name, value]) => `${show(name)} => ${show(value)}`);
    const { name } = this.constructor;
    if (items.length === 0) return `${name} {}`;
    const line = items.join(', ');
    const fits = !(require('util').stripVTControlCharacters(line).length > options?.breakLength);
    return fits ? `${name} { ${line} }` : `${name} {\n  ${items.join(',\n  ')} }`;
  }
}

class ParamsIterator {
  #params;
  #pick;
  #at = 0;

  /**
   * @param {URLSearchParams} params
   * @param {Picker} pick
   */
  constructor(params, pick) {
    listOf(params);
    this.#params = params;
    this.#pick = pick;
  }

  next() {
    if (!isObject(this) || !(#at in this)) throw ERR_INVALID_THIS('URLSearchParamsIterator');
    const list = listOf(this.#params);
    if (this.#at >= list.length) return { value: undefined, done: true };
    this.#at += 2;
    return { value: this.#pick(list, this.#at - 2), done: false };
  }

  /** @type {(depth: number, options: any) => string} */
  [kInspect](depth, options) {
    if (!isObject(this) || !(#at in this)) throw ERR_INVALID_THIS('URLSearchParamsIterator');
    if (depth < 0) return options.stylize('[Object]', 'special');
    const list = listOf(this.#params).slice(this.#at);
    const rest = pairsOf(list).map((pair) => this.#pick(pair, 0));
    const show = inspectorFor(options);
    const items = rest.map((item) => show(item));
    const body = show(rest).includes('\n') ? `\n  ${items.join(',\n  ')}` : ` ${items.join(', ')}`;
    return `URLSearchParams Iterator {${body} }`;
  }
}

defineInterface(URLSearchParams);
Object.defineProperties(URLSearchParams.prototype, {
  [Symbol.iterator]: { value: URLSearchParams.prototype.entries, writable: true, configurable: true },
  [kUncloneable]: { value: true },
});
defineInterface(Object.defineProperty(ParamsIterator, 'name', { value: 'URLSearchParams Iterator' }));
Object.setPrototypeOf(ParamsIterator.prototype, Iterator.prototype);
Reflect.deleteProperty(ParamsIterator.prototype, 'constructor');

/** @param {URLSearchParams} params */
const serializeParams = (params) => serializeForm(listOf(params));

module.exports = { URLSearchParams, linkedParams, refillParams, serializeParams };
