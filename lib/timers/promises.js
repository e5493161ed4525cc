// node:timers/promises.
'use strict';

const { AbortError, ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS } = require('internal/errors');
const { Immediate } = require('internal/timers/immediate');
const { Timeout } = require('internal/timers/timeout');
const { kEmptyObject } = require('internal/util/functions');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('internal/validators');

/** @typedef {{ signal?: any, ref?: boolean }} Options */

/** @param {any} signal */
const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/**
 * @param {number | undefined} delay
 * @param {Options} options
 */
function check(delay, options) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref } = options;
  validateAbortSignal(signal, 'options.signal');
  if (ref !== undefined) validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortError(signal);
}

/**
 * @param {any} signal
 * @param {() => void} listener
 * @returns {Disposable}
 */
const onAbort = (signal, listener) => require('internal/events/abort_listener').addAbortListener(signal, listener);

/**
 * @template T
 * @param {number | undefined} delay
 * @param {T} value
 * @param {Options} options
 * @param {(callback: Function, args: unknown[]) => Timeout | Immediate} schedule
 * @returns {Promise<T>}
 */
function settleLater(delay, value, options, schedule) {
  /** @type {Disposable | undefined} */
  let listening;
  const promise = new Promise((resolve, reject) => {
    check(delay, options);
    const { signal, ref } = options;
    const timer = schedule(resolve, value === undefined ? undefined : [value]);
    if (ref === false) timer.unref();
    if (signal === undefined) return;
    listening = onAbort(signal, () => {
      timer[Symbol.dispose]();
      reject(abortError(signal));
    });
  });
  return listening === undefined ? promise : promise.finally(() => listening[Symbol.dispose]());
}

/** @type {<T>(delay?: number, value?: T, options?: Options) => Promise<T>} */
function setTimeout(delay, value, options = kEmptyObject) {
  return settleLater(delay, value, options, (callback, args) => new Timeout(callback, delay, args, false, true));
}

/** @type {<T>(value?: T, options?: Options) => Promise<T>} */
function setImmediate(value, options = kEmptyObject) {
  return settleLater(undefined, value, options, (callback, args) => new Immediate(callback, args));
}

/** @type {<T>(delay?: number, value?: T, options?: Options) => AsyncGenerator<T>} */
async function* setInterval(delay, value, options = kEmptyObject) {
  check(delay, options);
  const { signal, ref = true } = options;
  let elapsed = 0;
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  const onInterval = () => {
    elapsed++;
    wake?.();
  };
  const interval = new Timeout(onInterval, delay, undefined, true, ref);
  const listening =
    signal &&
    onAbort(signal, () => {
      interval.close();
      wake?.();
    });
  try {
    for (;;) {
      for (; elapsed > 0; elapsed--) yield value;
      if (signal?.aborted) throw abortError(signal);
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
  } finally {
    interval.close();
    listening?.[Symbol.dispose]();
  }
}

class Scheduler {
  constructor() {
    throw ERR_ILLEGAL_CONSTRUCTOR();
  }

  yield() {
    if (this !== scheduler) throw ERR_INVALID_THIS('Scheduler');
    return setImmediate();
  }

  /**
   * @param {number} delay
   * @param {Options} [options]
   */
  wait(delay, options) {
    if (this !== scheduler) throw ERR_INVALID_THIS('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
