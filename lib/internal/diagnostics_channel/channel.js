// A named channel. It is kept alive by its users or by having subscribers, and costs one field read when it has none.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateFunction } = require('internal/validators');

/** @type {Map<string | symbol, WeakRef<Channel>>} */
const byName = new Map();
/** @type {Set<Channel>} */
const subscribed = new Set();

const collected = new FinalizationRegistry((/** @type {string | symbol} */ name) => {
  if (byName.get(name)?.deref() === undefined) byName.delete(name);
});

/** @param {unknown} error */
function reportSoon(error) {
  process.nextTick(require('internal/tasks/uncaught').triggerUncaught, error);
}

class Channel {
  #active = false;
  /**
   * Replaced and never changed, since a subscriber may unsubscribe.
   * @type {Function[]}
   */
  #subscribers = [];
  /** @type {Map<any, Function | undefined> | undefined} */
  #stores;

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    byName.set(name, new WeakRef(this));
    collected.register(this, name);
  }

  #update() {
    this.#active = this.#subscribers.length > 0 || this.#stores?.size > 0;
    if (this.#active) subscribed.add(this);
    else subscribed.delete(this);
  }

  get hasSubscribers() {
    return this.#active;
  }

  /** @param {Function} listener */
  subscribe(listener) {
    validateFunction(listener, 'subscription');
    this.#subscribers = [...this.#subscribers, listener];
    this.#update();
  }

  /** @param {Function} listener */
  unsubscribe(listener) {
    const at = this.#subscribers.indexOf(listener);
    if (at < 0) return false;
    this.#subscribers = this.#subscribers.toSpliced(at, 1);
    this.#update();
    return true;
  }

  /** @type {(store: any, transform?: Function) => void} */
  bindStore(store, transform) {
    this.#stores ??= new Map();
    this.#stores.set(store, transform);
    this.#update();
  }

  /** @param {any} store */
  unbindStore(store) {
    const wasBound = this.#stores?.delete(store) ?? false;
    this.#update();
    return wasBound;
  }

  /** @param {unknown} [message] */
  publish(message) {
    if (!this.#active) return;
    for (const listener of this.#subscribers) {
      try {
        listener(message, this.name);
      } catch (error) {
        reportSoon(error);
      }
    }
  }

  /**
   * Each bound store with its value for a message. A store whose transform throws is left out.
   * @param {unknown} message
   * @returns {Generator<[store: any, value: unknown]>}
   */
  *#storeValues(message) {
    for (const [store, transform] of this.#stores ?? []) {
      try {
        yield [store, transform ? transform(message) : message];
      } catch (error) {
        reportSoon(error);
      }
    }
  }

  /** @type {(message: unknown, callback: Function, receiver?: unknown, ...args: any[]) => any} */
  runStores(message, callback, receiver, ...args) {
    if (this.#stores === undefined) {
      this.publish(message);
      return Reflect.apply(callback, receiver, args);
    }
    const values = this.#storeValues(message);
    const enterNext = () => {
      const { done, value } = values.next();
      if (!done) return value[0].run(value[1], enterNext);
      this.publish(message);
      return Reflect.apply(callback, receiver, args);
    };
    return enterNext();
  }

  /**
   * @param {unknown} message
   * @returns {Disposable}
   */
  withStoreScope(message) {
    const scopes = new DisposableStack();
    for (const [store, value] of this.#storeValues(message)) scopes.use(store.withScope(value));
    this.publish(message);
    return scopes;
  }
}

/** @param {string | symbol} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol')
    throw ERR_INVALID_ARG_TYPE('channel', ['string', 'symbol'], name);
  return byName.get(name)?.deref() ?? new Channel(name);
}

/** @param {string | symbol} name */
function hasSubscribers(name) {
  return byName.get(name)?.deref()?.hasSubscribers ?? false;
}

module.exports = { Channel, channel, hasSubscribers };
