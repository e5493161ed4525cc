// events.once and events.on: the events of an emitter or an EventTarget, as promises.
'use strict';

const { AbortError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { Queue } = require('internal/util/queue');
const { kEmptyObject } = require('internal/util/functions');
const { validateAbortSignal, validateInteger, validateObject } = require('internal/validators');

/** An option of on(): yield each event's first argument, not an array of all. */
const kFirstArgument = Symbol('firstArgument');

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype));

/** @param {any} signal */
const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/** Listeners that are removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removers = [];

  /**
   * @param {any} source
   * @param {string | symbol} name
   * @param {(...args: any[]) => void} listener
   * @param {boolean} [once]
   */
  add(source, name, listener, once = false) {
    if (typeof source?.on === 'function') {
      source[once ? 'once' : 'on'](name, listener);
      this.#removers.push(() => source.removeListener(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      const { kUnstoppable } = require('internal/web/event_target');
      source.addEventListener(name, listener, { once, [kUnstoppable]: true });
      this.#removers.push(() => source.removeEventListener(name, listener));
    } else {
      throw ERR_INVALID_ARG_TYPE('emitter', 'EventEmitter', source);
    }
  }

  /**
   * Calls fail on an emitter's 'error', unless that is the awaited event, and on an abort.
   * @param {any} source
   * @param {string | symbol} awaited
   * @param {any} signal
   * @param {(error: unknown) => void} fail
   */
  addFailures(source, awaited, signal, fail) {
    if (awaited !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.add(signal, 'abort', () => fail(abortError(signal)));
  }

  clear() {
    for (const remove of this.#removers.splice(0)) remove();
  }
}

/** @param {any} options */
function signalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

/**
 * @param {any} source
 * @param {string | symbol} name
 * @param {{ signal?: any }} [options]
 * @returns {Promise<any[]>}
 */
async function once(source, name, options = kEmptyObject) {
  const signal = signalOf(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    const onEvent = (/** @type {unknown[]} */ ...args) => {
      subscriptions.clear();
      resolve(args);
    };
    subscriptions.add(source, name, onEvent, true);
    subscriptions.addFailures(source, name, signal, (error) => {
      subscriptions.clear();
      reject(error);
    });
  });
}

/**
 * @param {any} source
 * @param {string | symbol} name
 * @param {any} [options]
 * @returns {AsyncIterableIterator<any>}
 */
function on(source, name, options = kEmptyObject) {
  const signal = signalOf(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);

  const subscriptions = new Subscriptions();
  const backlog = new Queue();
  const readers = new Queue();
  /** @type {{ error: unknown } | undefined} */
  let failure;
  let closed = false;
  let paused = false;

  function close() {
    closed = true;
    subscriptions.clear();
    const end = { value: undefined, done: true };
    while (readers.length > 0) readers.shift().resolve(end);
    return Promise.resolve(end);
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    close();
  }

  subscriptions.add(source, name, (...args) => {
    const value = options[kFirstArgument] ? args[0] : args;
    if (readers.length > 0) {
      readers.shift().resolve({ value, done: false });
      return;
    }
    backlog.push(value);
    if (!paused && backlog.length > high) {
      paused = true;
      source.pause();
    }
  });
  subscriptions.addFailures(source, name, signal, fail);
  for (const closing of options.close ?? []) subscriptions.add(source, closing, close);

  return /** @type {any} */ ({
    __proto__: AsyncIteratorPrototype,
    next() {
      if (backlog.length > 0) {
        const value = backlog.shift();
        if (paused && backlog.length < low) {
          paused = false;
          source.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure !== undefined) {
        const { error } = failure;
        failure = undefined;
        return Promise.reject(error);
      }
      if (closed) return close();
      return new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: close,
    throw(/** @type {unknown} */ error) {
      if (!(error instanceof Error)) throw ERR_INVALID_ARG_TYPE('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [Symbol.for('nodejs.watermarkData')]: {
      get size() {
        return backlog.length;
      },
      get isPaused() {
        return paused;
      },
      low,
      high,
    },
  });
}

module.exports = { kFirstArgument, on, once };
