// The object behind setImmediate, and the running of those that are queued.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope, tracking } = require('internal/async_scope');
const { runTicks } = require('internal/tasks/ticks');
const { QUEUED_IMMEDIATES, REFERENCED_IMMEDIATES, attach, shared, takeTurn } = require('internal/timers/driver');
const { traitsOf } = require('internal/timers/traits');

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

// Its private methods are static, as others would add a field to each.
class Immediate {
  /** @type {Immediate | null} */
  #next = null;
  #traits = traitsOf(true);

  /**
   * @param {Function} callback
   * @param {unknown[] | undefined} args
   */
  constructor(callback, args) {
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    if (tracking.active) this.#traits = traitsOf(true, captureScope('Immediate', this));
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

  /** @type {(immediate: Immediate, referenced: boolean) => Immediate} */
  static #setReferenced(immediate, referenced) {
    const traits = immediate.#traits;
    if (referenced !== traits.referenced && !immediate._destroyed) {
      shared[REFERENCED_IMMEDIATES] += referenced ? 1 : -1;
      immediate.#traits = traitsOf(referenced, traits.scope);
    }
    return immediate;
  }

  /**
   * Returns the scope that it had.
   * @param {Immediate} immediate
   */
  static #end(immediate) {
    const { referenced, scope } = immediate.#traits;
    if (referenced) shared[REFERENCED_IMMEDIATES]--;
    immediate.#traits = traitsOf(false);
    immediate._destroyed = true;
    return scope;
  }

  /** @param {Immediate} immediate */
  static #run(immediate) {
    const scope = Immediate.#end(immediate);
    enterScope(scope);
    try {
      if (immediate._argv === undefined) immediate._onImmediate();
      else immediate._onImmediate(...immediate._argv);
    } finally {
      immediate._onImmediate = null;
      destroyScope(scope);
    }
    exitScope(scope);
  }

  static {
    clearImmediate = function clearImmediate(immediate) {
      if (Object(immediate) !== immediate || !(#next in immediate) || immediate._destroyed) return;
      immediate._onImmediate = null;
      destroyScope(Immediate.#end(immediate));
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
      if (!immediate._destroyed) Immediate.#run(immediate);
    };
  }

  ref() {
    return Immediate.#setReferenced(this, true);
  }

  unref() {
    return Immediate.#setReferenced(this, false);
  }

  hasRef() {
    return this.#traits.referenced;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

function runImmediates() {
  // After an exception, the handler's ticks are for the shim to run.
  const resumed = running;
  do {
    if (!running) {
      running = true;
      remaining = first;
      first = last = null;
      shared[QUEUED_IMMEDIATES] = 0;
    }
    while (remaining !== null) {
      runNext();
      runTicks();
    }
    running = false;
  } while (!resumed && takeTurn());
}

module.exports = { Immediate, clearImmediate, runBeforeImmediates, runImmediates };
