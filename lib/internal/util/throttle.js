// util.throttle: limits how many calls of a function start in an interval, and how many run at once.
'use strict';

const { defineError } = require('internal/errors');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { Pacer } = require('internal/util/paced');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
} = require('internal/validators');

const ERR_THROTTLED = defineError('ERR_THROTTLED', Error, 'The call was dropped by the throttled function');

const nowMs = () => Number(process.hrtime.bigint()) / 1e6;

/** The starts that count against the limit: those of a fixed window, or if strict, of any interval. */
class Allowance {
  /** @type {number[]} */
  #expiries = [];

  /** @param {{ limit: number, interval: number, strict: boolean }} rule */
  constructor(rule) {
    this.rule = rule;
  }

  msUntilFree() {
    const now = nowMs();
    while (this.#expiries[0] <= now) this.#expiries.shift();
    return this.#expiries.length < this.rule.limit ? 0 : this.#expiries[0] - now;
  }

  spend() {
    const windowEnd = this.rule.strict ? undefined : this.#expiries[0];
    this.#expiries.push(windowEnd ?? nowMs() + this.rule.interval);
  }

  reset() {
    this.#expiries = [];
  }
}

/** @param {any} options */
function readOptions(options) {
  validateObject(options, 'options');
  const { concurrency = Infinity, maxPending = Infinity, overflow = 'queue', signal, strict = false } = options;
  if (concurrency !== Infinity) validateInteger(concurrency, 'options.concurrency', 1);
  if (maxPending !== Infinity) validateInteger(maxPending, 'options.maxPending', 0);
  validateOneOf(overflow, 'options.overflow', ['queue', 'drop']);
  validateBoolean(strict, 'options.strict');
  return { concurrency, queueLimit: overflow === 'drop' ? 0 : maxPending, signal, strict };
}

/**
 * @param {Function} fn
 * @param {number} limit
 * @param {number} interval in milliseconds
 * @param {object} [options]
 */
function throttle(fn, limit, interval, options = {}) {
  validateFunction(fn, 'fn');
  validateInteger(limit, 'limit', 1);
  validateInteger(interval, 'interval', 0, TIMEOUT_MAX);
  const { concurrency, queueLimit, signal, strict } = readOptions(options);
  const allowance = new Allowance({ limit, interval, strict });
  let active = 0;

  const pacer = new Pacer(fn, signal, (call) => {
    if (hasImmediateCapacity()) return start(call);
    if (pacer.waiting.length >= queueLimit) {
      // Dropping is routine, and need not be handled.
      native('inspect').markHandled(call.promise);
      return call.reject(ERR_THROTTLED());
    }
    if (pacer.waiting.push(call) === 1) drain();
  });

  function hasImmediateCapacity() {
    return !signal?.aborted && pacer.waiting.length === 0 && active < concurrency && allowance.msUntilFree() === 0;
  }

  /** @param {import('internal/util/paced').Call} call */
  function start(call) {
    allowance.spend();
    active++;
    const finish = () => {
      active--;
      drain();
    };
    Promise.resolve(pacer.run([call])).then(finish, finish);
  }

  function drain() {
    while (pacer.waiting.length > 0 && active < concurrency) {
      const delayMs = allowance.msUntilFree();
      if (delayMs > 0) return pacer.schedule(Math.ceil(delayMs), drain);
      start(pacer.waiting.shift());
    }
  }

  /** @param {unknown} reason */
  function cancel(reason) {
    pacer.cancel(reason);
    allowance.reset();
  }

  Object.defineProperty(pacer.front, 'activeCount', { get: () => active });
  return Object.assign(pacer.front, { cancel, hasImmediateCapacity });
}

module.exports = { throttle };
