// Web Storage: sessionStorage in memory, and localStorage in a file.
'use strict';

const { defineError, ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS } = require('internal/errors');
const { getOption } = require('internal/options');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** In bytes of UTF-16, keys included. */
const QUOTA = 10 * 1024 * 1024;

/**
 * @typedef {object} Area
 * @property {() => string[]} keys
 * @property {(key: string) => string | undefined} get
 * @property {(key: string, value: string, quota: number) => boolean} set false if that would pass the quota
 * @property {(key: string) => void} delete
 * @property {() => void} clear
 */

class MemoryArea {
  /** @type {Map<string, string>} */
  #items = new Map();
  #size = 0;
  /** @type {string[] | undefined} */
  #keys;

  /** @param {string} key */
  #sizeOf(key) {
    return this.#items.has(key) ? 2 * (key.length + this.#items.get(key).length) : 0;
  }

  keys() {
    this.#keys ??= [...this.#items.keys()];
    return this.#keys;
  }

  /** @param {string} key */
  get(key) {
    return this.#items.get(key);
  }

  /** @type {Area['set']} */
  set(key, value, quota) {
    const size = this.#size - this.#sizeOf(key) + 2 * (key.length + value.length);
    if (size > quota) return false;
    if (!this.#items.has(key)) this.#keys = undefined;
    this.#size = size;
    this.#items.set(key, value);
    return true;
  }

  /** @param {string} key */
  delete(key) {
    this.#size -= this.#sizeOf(key);
    if (this.#items.delete(key)) this.#keys = undefined;
  }

  clear() {
    this.#items.clear();
    this.#size = 0;
    this.#keys = undefined;
  }
}

const tooFewArguments = defineError(
  'ERR_MISSING_ARGS',
  TypeError,
  (method, count) => `Failed to execute '${method}' on 'Storage': ${count} argument${count > 1 ? 's' : ''} required`,
);

/** @type {WeakMap<object, Area>} */
const areas = new WeakMap();

/** @type {(storage: object, method?: string, given?: number, needed?: number) => Area} */
function areaOf(storage, method, given, needed = 1) {
  if (!areas.has(storage)) throw ERR_INVALID_THIS('Storage');
  if (given < needed) throw tooFewArguments(method, needed);
  return areas.get(storage);
}

/** @type {(area: Area, key: string, value: unknown) => true} */
function store(area, key, value) {
  if (area.set(key, `${value}`, QUOTA)) return true;
  throw new (require('internal/web/dom_exception').QuotaExceededError)('Setting the value exceeded the quota');
}

class Storage {
  constructor() {
    throw ERR_ILLEGAL_CONSTRUCTOR();
  }

  get length() {
    return areaOf(this).keys().length;
  }

  clear() {
    areaOf(this).clear();
  }

  /** @param {string} key */
  getItem(key) {
    return areaOf(this, 'getItem', arguments.length).get(`${key}`) ?? null;
  }

  /** @param {number} index */
  key(index) {
    return areaOf(this, 'key', arguments.length).keys()[index >>> 0] ?? null;
  }

  /** @param {string} key */
  removeItem(key) {
    areaOf(this, 'removeItem', arguments.length).delete(`${key}`);
  }

  /** @type {(key: string, value: unknown) => void} */
  setItem(key, value) {
    store(areaOf(this, 'setItem', arguments.length, 2), `${key}`, value);
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    return inspectAs('Storage', { ...this }, depth, options);
  }
}
defineInterface(Storage);

/**
 * Items are also properties, except those that a method or another inherited property would hide.
 * @param {Area} area
 */
function storageOver(area) {
  /** @type {(target: object, key: string | symbol) => string | undefined} */
  const visible = (target, key) => (typeof key === 'symbol' || key in target ? undefined : area.get(key));
  const storage = new Proxy(Object.create(Storage.prototype), {
    get: (target, key, receiver) => visible(target, key) ?? Reflect.get(target, key, receiver),
    has: (target, key) => key in target || visible(target, key) !== undefined,
    set: (target, key, value, receiver) =>
      typeof key === 'symbol' || receiver !== storage
        ? Reflect.set(target, key, value, receiver)
        : store(area, key, value),
    defineProperty: (target, key, descriptor) =>
      typeof key === 'symbol' ? Reflect.defineProperty(target, key, descriptor) : store(area, key, descriptor.value),
    deleteProperty(target, key) {
      if (visible(target, key) !== undefined) area.delete(String(key));
      return Reflect.deleteProperty(target, key);
    },
    getOwnPropertyDescriptor(target, key) {
      const value = visible(target, key);
      if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
      return { value, writable: true, enumerable: true, configurable: true };
    },
    ownKeys: (target) => [...area.keys().filter((key) => !(key in target)), ...Reflect.ownKeys(target)],
    preventExtensions: () => false,
  });
  areas.set(storage, area);
  return storage;
}

function openLocalStorage() {
  const path = getOption('--localstorage-file');
  return path ? storageOver(new (require('internal/web/storage_file').FileArea)(path)) : undefined;
}

module.exports = { openLocalStorage, Storage, sessionStorage: storageOver(new MemoryArea()) };
