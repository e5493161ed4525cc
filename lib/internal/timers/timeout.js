// The object behind setTimeout and setInterval, and the running of those that are due.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope, tracking } = require('internal/async_scope');
const { ERR_OUT_OF_RANGE } = require('internal/errors');
const { runTicks } = require('internal/tasks/ticks');
const { REFERENCED_TIMEOUTS, loopNow, shared } = require('internal/timers/driver');
const { dequeue, enqueue, nextDue } = require('internal/timers/lanes');
const { traitsOf } = require('internal/timers/traits');
const { validateNumber } = require('internal/validators');

const TIMEOUT_MAX = 2 ** 31 - 1;

/**
 * The timeouts that a program knows by number.
 * @type {Map<string, Timeout>}
 */
const byId = new Map();
let lastId = 0;

/** The warnings that are given only once. */
const warned = new Set();

/**
 * Returns the delay to use for one below 1 ms, too long or not a number.
 * @param {number} delay
 */
function replaceDelay(delay) {
  const warn = (/** @type {string} */ problem, /** @type {string} */ name) =>
    process.emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, name);
  if (delay > TIMEOUT_MAX) {
    warn('does not fit into a 32-bit signed integer', 'TimeoutOverflowWarning');
  } else if (!(delay >= 0) && !warned.has(delay < 0)) {
    warned.add(delay < 0);
    if (delay < 0) warn('is a negative number', 'TimeoutNegativeWarning');
    else warn('is not a number', 'TimeoutNaNWarning');
  }
  return 1;
}

/** @type {(timeout: Timeout) => void} */
let cancel;
/** @type {(timeout: Timeout) => void} */
let fire;

// Packages read the fields with Node's names. Its private methods are static, as others would add a field to each.
class Timeout {
  #traits;

  /**
   * @param {Function} callback
   * @param {any} after
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   * @param {boolean} referenced
   */
  constructor(callback, after, args, repeats, referenced) {
    let delay = after === undefined ? 1 : after * 1;
    if (!(delay >= 1 && delay <= TIMEOUT_MAX)) delay = replaceDelay(delay);
    this._idleTimeout = delay;
    this._idlePrev = null;
    this._idleNext = null;
    this._idleStart = 0;
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? delay : null;
    this._destroyed = true;
    this.#traits = traitsOf(referenced);
    Timeout.#start(this, loopNow());
  }

  /** @type {(timeout: Timeout, now: number) => void} */
  static #start(timeout, now) {
    if (timeout._destroyed) {
      timeout._destroyed = false;
      const { referenced, id } = timeout.#traits;
      if (referenced) shared[REFERENCED_TIMEOUTS]++;
      if (id !== 0) byId.set(`${id}`, timeout);
      if (tracking.active) Timeout.#setScope(timeout, captureScope('Timeout', timeout));
    }
    dequeue(timeout);
    timeout._idleStart = now;
    enqueue(timeout, timeout._idleTimeout | 0, now);
  }

  /** @type {(timeout: Timeout, scope: any) => void} */
  static #setScope(timeout, scope) {
    timeout.#traits = traitsOf(timeout.#traits.referenced, scope, timeout.#traits.id);
  }

  /** @param {Timeout} timeout */
  static #end(timeout) {
    if (timeout._destroyed) return;
    timeout._destroyed = true;
    const { referenced, scope, id } = timeout.#traits;
    if (referenced) shared[REFERENCED_TIMEOUTS]--;
    if (id !== 0) byId.delete(`${id}`);
    if (scope === undefined) return;
    destroyScope(scope);
    Timeout.#setScope(timeout, undefined);
  }

  /** @type {(timeout: Timeout, referenced: boolean) => Timeout} */
  static #setReferenced(timeout, referenced) {
    if (!(#traits in timeout) || referenced === timeout.#traits.referenced) return timeout;
    if (!timeout._destroyed) shared[REFERENCED_TIMEOUTS] += referenced ? 1 : -1;
    timeout.#traits = traitsOf(referenced, timeout.#traits.scope, timeout.#traits.id);
    return timeout;
  }

  static {
    fire = (timeout) => {
      dequeue(timeout);
      if (!timeout._onTimeout) return Timeout.#end(timeout);
      const { scope } = timeout.#traits;
      // An interval counts from the start of its callback.
      const start = timeout._repeat ? loopNow() : 0;
      enterScope(scope);
      try {
        if (timeout._timerArgs === undefined) timeout._onTimeout();
        else Reflect.apply(timeout._onTimeout, timeout, timeout._timerArgs);
      } finally {
        if (timeout._repeat && timeout._idleTimeout !== -1) {
          timeout._idleTimeout = timeout._repeat;
          if (timeout._idleNext === null) Timeout.#start(timeout, start || loopNow());
        } else if (timeout._idleNext === null) {
          Timeout.#end(timeout);
        }
      }
      exitScope(scope);
    };
    cancel = (timeout) => {
      if (!(#traits in timeout)) return;
      timeout._onTimeout = null;
      timeout._idleTimeout = -1;
      dequeue(timeout);
      Timeout.#end(timeout);
    };
  }

  refresh() {
    if (this._idleTimeout >= 0) Timeout.#start(this, loopNow());
    return this;
  }

  ref() {
    return Timeout.#setReferenced(this, true);
  }

  unref() {
    return Timeout.#setReferenced(this, false);
  }

  hasRef() {
    return this.#traits.referenced;
  }

  close() {
    cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    cancel(this);
  }

  [Symbol.toPrimitive]() {
    const { referenced, scope } = this.#traits;
    const id = this.#traits.id || ++lastId;
    this.#traits = traitsOf(referenced, scope, id);
    if (!this._destroyed) byId.set(`${id}`, this);
    return id;
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    // Its neighbours are other timeouts.
    return inspect(this, { ...options, depth: 0, customInspect: false });
  }
}

/**
 * The time that the current run of timeouts began. It outlasts an exception, after which Go calls again.
 * @type {number | undefined}
 */
let runningAt;

function runTimeouts() {
  if (runningAt === undefined) runningAt = loopNow();
  else runTicks();
  for (let timeout = nextDue(runningAt); timeout !== undefined; timeout = nextDue(runningAt)) {
    fire(timeout);
    runTicks();
  }
  runningAt = undefined;
}

/** @param {any} timeout a Timeout or its number; anything else is ignored */
function clearTimeout(timeout) {
  const found = typeof timeout === 'number' || typeof timeout === 'string' ? byId.get(`${timeout}`) : timeout;
  if (typeof found === 'object' && found !== null) cancel(found);
}

/**
 * A timeout that does not keep the program alive.
 * @param {Function} callback
 * @param {number} delay
 */
function setUnrefTimeout(callback, delay) {
  return new Timeout(callback, delay, undefined, false, false);
}

/**
 * Checks the duration of a socket's timeout, and returns it cut to the longest allowed.
 * @param {number} duration
 * @param {string} name
 */
function validateTimeoutMs(duration, name) {
  validateNumber(duration, name);
  if (duration < 0 || !Number.isFinite(duration))
    throw ERR_OUT_OF_RANGE(name, 'a non-negative finite number', duration);
  if (duration <= TIMEOUT_MAX) return duration;
  process.emitWarning(
    `${duration} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${TIMEOUT_MAX}.`,
    'TimeoutOverflowWarning',
  );
  return TIMEOUT_MAX;
}

module.exports = { TIMEOUT_MAX, Timeout, clearTimeout, runTimeouts, setUnrefTimeout, validateTimeoutMs };
