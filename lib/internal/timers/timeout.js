// The object behind setTimeout and setInterval, and the running of those that are due.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope } = require('internal/async_scope');
const { ERR_OUT_OF_RANGE } = require('internal/errors');
const { runTicks } = require('internal/tasks/ticks');
const { REFERENCED_TIMEOUTS, loopNow, shared } = require('internal/timers/driver');
const { dequeue, enqueue, nextDue } = require('internal/timers/lanes');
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

// Packages read the fields with Node's names.
class Timeout {
  #referenced;
  #scope;
  /** @type {number | undefined} */
  #id;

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
    this.#referenced = referenced;
    this.#start(loopNow());
  }

  /** @param {number} now */
  #start(now) {
    if (this._destroyed) {
      this._destroyed = false;
      if (this.#referenced) shared[REFERENCED_TIMEOUTS]++;
      if (this.#id !== undefined) byId.set(`${this.#id}`, this);
      this.#scope = captureScope('Timeout', this);
    }
    dequeue(this);
    this._idleStart = now;
    enqueue(this, this._idleTimeout | 0, now);
  }

  #end() {
    if (this._destroyed) return;
    this._destroyed = true;
    if (this.#referenced) shared[REFERENCED_TIMEOUTS]--;
    if (this.#id !== undefined) byId.delete(`${this.#id}`);
    destroyScope(this.#scope);
    this.#scope = undefined;
  }

  #fire() {
    dequeue(this);
    if (!this._onTimeout) return this.#end();
    const scope = this.#scope;
    // An interval counts from the start of its callback.
    const start = this._repeat ? loopNow() : 0;
    enterScope(scope);
    try {
      if (this._timerArgs === undefined) this._onTimeout();
      else Reflect.apply(this._onTimeout, this, this._timerArgs);
    } finally {
      if (this._repeat && this._idleTimeout !== -1) {
        this._idleTimeout = this._repeat;
        if (this._idleNext === null) this.#start(start || loopNow());
      } else if (this._idleNext === null) {
        this.#end();
      }
    }
    exitScope(scope);
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    if (referenced !== this.#referenced && !this._destroyed) shared[REFERENCED_TIMEOUTS] += referenced ? 1 : -1;
    this.#referenced = referenced;
    return this;
  }

  static {
    fire = (timeout) => timeout.#fire();
    cancel = (timeout) => {
      if (!(#scope in timeout)) return;
      timeout._onTimeout = null;
      timeout._idleTimeout = -1;
      dequeue(timeout);
      timeout.#end();
    };
  }

  refresh() {
    if (this._idleTimeout >= 0) this.#start(loopNow());
    return this;
  }

  ref() {
    return #referenced in this ? this.#setReferenced(true) : this;
  }

  unref() {
    return #referenced in this ? this.#setReferenced(false) : this;
  }

  hasRef() {
    return this.#referenced;
  }

  close() {
    cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    cancel(this);
  }

  [Symbol.toPrimitive]() {
    this.#id ??= ++lastId;
    if (!this._destroyed) byId.set(`${this.#id}`, this);
    return this.#id;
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
