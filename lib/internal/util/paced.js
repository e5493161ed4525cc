// What util.debounce and util.throttle share: calls that wait behind one timer, and the function that fronts them.
'use strict';

const { addAbortListener } = require('internal/events/abort_listener');
const { AbortError } = require('internal/errors');
const { validateAbortSignal } = require('internal/validators');
const { clearTimeout, setTimeout } = require('timers');

/** @typedef {PromiseWithResolvers<unknown> & { args: unknown[] }} Call */

/** @param {unknown} cause */
const abortError = (cause) => new AbortError(undefined, cause === undefined ? undefined : { cause });

class Pacer {
  /** @type {Call[]} */
  waiting = [];
  timer = undefined;
  #keepsAlive = true;
  #target;

  /**
   * @param {Function} target
   * @param {any} signal
   * @param {(call: Call) => void} accept
   */
  constructor(target, signal, accept) {
    validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) throw abortError(signal.reason);
    if (signal) addAbortListener(signal, () => this.cancel(signal.reason));
    this.#target = target;
    /** @type {any} */
    this.front = (/** @type {unknown[]} */ ...args) => {
      if (signal?.aborted) return Promise.reject(abortError(signal.reason));
      const call = { ...Promise.withResolvers(), args };
      accept(call);
      return call.promise;
    };
    Object.assign(this.front, {
      cancel: (/** @type {unknown} */ reason) => this.cancel(reason),
      ref: () => this.#keepAlive(true),
      unref: () => this.#keepAlive(false),
    });
    Object.defineProperties(this.front, {
      name: { value: target.name },
      length: { value: target.length },
      pending: { get: () => this.waiting.at(-1)?.promise ?? null },
      pendingCount: { get: () => this.waiting.length },
    });
  }

  /** @param {boolean} keepsAlive */
  #keepAlive(keepsAlive) {
    this.#keepsAlive = keepsAlive;
    this.timer?.[keepsAlive ? 'ref' : 'unref']();
    return this.front;
  }

  /** @type {(delayMs: number, action: () => void) => void} */
  schedule(delayMs, action) {
    this.unschedule();
    this.timer = setTimeout(() => {
      this.timer = undefined;
      action();
    }, delayMs);
    this.#keepAlive(this.#keepsAlive);
  }

  unschedule() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /**
   * Calls the target once, with the last call's arguments, and settles all the calls with its result.
   * @param {Call[]} calls
   */
  run(calls) {
    try {
      const result = Reflect.apply(this.#target, this.front, calls.at(-1).args);
      for (const call of calls) call.resolve(result);
      return result;
    } catch (error) {
      for (const call of calls) call.reject(error);
    }
  }

  /** @param {unknown} reason */
  cancel(reason) {
    this.unschedule();
    for (const call of this.waiting.splice(0)) call.reject(abortError(reason));
  }
}

module.exports = { Pacer };
