// AsyncLocalStorage. The context is a Map from each storage to its store, which V8 carries across promises.
// A change makes a new Map, since callbacks that are already scheduled hold the old one.
'use strict';

const { getAsyncContext, setAsyncContext, tracking } = require('internal/async_scope');
const { AsyncResource } = require('internal/async_hooks/resource');
const { validateFunction, validateObject } = require('internal/validators');

/** Puts back the earlier store when it is disposed of. */
class RunScope {
  /** @type {(() => void) | undefined} */
  #restore;

  /** @param {() => void} restore */
  constructor(restore) {
    this.#restore = restore;
  }

  dispose() {
    this.#restore?.();
    this.#restore = undefined;
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: unknown, name?: string }} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  /** @param {Function} callback */
  static bind(callback) {
    validateFunction(callback, 'fn');
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      callback(...args),
    );
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const context = getAsyncContext();
    const store = context?.get(this);
    return store !== undefined || context?.has(this) ? store : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    tracking.active = true;
    const outer = getAsyncContext();
    setAsyncContext((outer === undefined ? new Map() : new Map(outer)).set(this, store));
  }

  /** @type {(store: unknown, callback: Function, ...args: any[]) => any} */
  run(store, callback, ...args) {
    const outer = getAsyncContext();
    if (Object.is(store, this.getStore())) return Reflect.apply(callback, null, args);
    this.enterWith(store);
    const inner = getAsyncContext();
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.#leave(inner, outer);
    }
  }

  /** @type {(inner: Map<unknown, unknown>, outer: Map<unknown, unknown> | undefined) => void} */
  #leave(inner, outer) {
    // What the callback entered in other storages stays.
    if (getAsyncContext() === inner) setAsyncContext(outer);
    else this.enterWith(outer?.has(this) ? outer.get(this) : this.#defaultValue);
  }

  /** @type {(callback: Function, ...args: any[]) => any} */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {unknown} store */
  withScope(store) {
    const earlier = this.getStore();
    this.enterWith(store);
    return new RunScope(() => this.enterWith(earlier));
  }

  disable() {
    const context = getAsyncContext();
    // The copy keeps a run of another storage from bringing this one back as it ends.
    if (context?.delete(this)) setAsyncContext(new Map(context));
  }
}

module.exports = { AsyncLocalStorage };
