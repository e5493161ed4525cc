// The object behind setImmediate, and the running of those that are queued.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope } = require('internal/async_scope');
const { runTicks } = require('internal/tasks/ticks');
const { QUEUED_IMMEDIATES, REFERENCED_IMMEDIATES, attach, shared } = require('internal/timers/driver');

const { ticksPending } = hooks;

/**
 * The immediates for the next check phase, linked. Cleared ones stay until then.
 * @type {Immediate | null}
 */
let first = null;
/** @type {Immediate | null} */
let last = null;

/**
 * What is left of this phase's. It outlasts an exception, after which Go calls again.
 * @type {Immediate | null}
 */
let remaining = null;
let running = false;

/** @type {(immediate: any) => void} */
let clearImmediate;
/** @type {() => void} */
let runNext;
/** @type {(callback: () => void) => void} */
let runBeforeImmediates;

class Immediate {
  /** @type {Immediate | null} */
  #next = null;
  #referenced = true;
  #scope;

  /**
   * @param {Function} callback
   * @param {unknown[] | undefined} args
   */
  constructor(callback, args) {
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    this.#scope = captureScope('Immediate', this);
    if (last === null) {
      attach();
      first = this;
      shared[QUEUED_IMMEDIATES] = 1;
    } else {
      last.#next = this;
    }
    last = this;
    shared[REFERENCED_IMMEDIATES]++;
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    if (referenced !== this.#referenced && !this._destroyed) {
      shared[REFERENCED_IMMEDIATES] += referenced ? 1 : -1;
      this.#referenced = referenced;
    }
    return this;
  }

  #end() {
    this.#setReferenced(false);
    this._destroyed = true;
  }

  #release() {
    this._onImmediate = null;
    destroyScope(this.#scope);
    this.#scope = undefined;
  }

  #run() {
    const scope = this.#scope;
    this.#end();
    enterScope(scope);
    try {
      if (this._argv === undefined) this._onImmediate();
      else this._onImmediate(...this._argv);
    } finally {
      this.#release();
    }
    exitScope(scope);
  }

  static {
    clearImmediate = function clearImmediate(immediate) {
      if (Object(immediate) !== immediate || !(#next in immediate) || immediate._destroyed) return;
      immediate.#end();
      immediate.#release();
    };
    runBeforeImmediates = (callback) => {
      const earlierLast = last;
      const immediate = new Immediate(callback, undefined);
      if (earlierLast === null) return;
      earlierLast.#next = null;
      last = earlierLast;
      immediate.#next = first;
      first = immediate;
    };
    runNext = () => {
      const immediate = remaining;
      remaining = immediate.#next;
      immediate.#next = null;
      if (!immediate._destroyed) immediate.#run();
    };
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  hasRef() {
    return this.#referenced;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

function runImmediates() {
  if (!running) {
    running = true;
    remaining = first;
    first = last = null;
    shared[QUEUED_IMMEDIATES] = 0;
  }
  while (remaining !== null) {
    runNext();
    // The shim drains after the last, but calling back for ticks would cost it more.
    if (remaining !== null || ticksPending[0] !== 0) runTicks();
  }
  running = false;
}

module.exports = { Immediate, clearImmediate, runBeforeImmediates, runImmediates };
