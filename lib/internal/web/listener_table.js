// The listeners of one EventTarget, and the calling of them.
'use strict';

const EventEmitter = require('events');
const { findState } = require('internal/web/event');

/**
 * @typedef {object} Listener
 * @property {any} callback a function, or an object with handleEvent
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [unstoppable] it runs even after stopImmediatePropagation
 * @property {boolean} [takesValue] it gets the emitted value, as an emitter's listener would, and not the event
 * @property {boolean} [removed]
 * @property {() => void} [onRemoved]
 */

/** A method that a target may have, called with a type and its count of listeners when that changes. */
const kListenersChanged = Symbol('listenersChanged');

/** Set on a prototype whose instances may have any number of listeners without a warning. */
const kUnlimited = Symbol('unlimited');

/** @param {unknown} error */
function throwSoon(error) {
  process.nextTick(() => {
    throw error;
  });
}

/** @type {(listener: Listener, target: object, argument: unknown) => void} */
function callListener({ callback }, target, argument) {
  try {
    const result = typeof callback === 'function' ? callback.call(target, argument) : callback.handleEvent?.(argument);
    if (typeof result?.then === 'function') result.then(undefined, throwSoon);
  } catch (error) {
    throwSoon(error);
  }
}

class ListenerTable {
  /**
   * By type, then by callback. One callback may be there twice: for capture and not.
   * @type {Map<string, { ordered: Set<Listener>, byCallback: Map<unknown, Listener[]> }>}
   */
  #types = new Map();
  #target;
  #warned = false;

  /** @param {any} target */
  constructor(target) {
    this.#target = target;
    /** @type {number} */
    this.limit = target[kUnlimited] ? 0 : EventEmitter.defaultMaxListeners;
  }

  /** @param {number} limit */
  setLimit(limit) {
    this.limit = limit;
    this.#warned = false;
  }

  types() {
    return [...this.#types.keys()];
  }

  /** @param {string} type */
  count(type) {
    return this.#types.get(type)?.ordered.size ?? 0;
  }

  /** @param {string} type */
  callbacks(type) {
    return Array.from(this.#types.get(type)?.ordered ?? [], (listener) => listener.callback);
  }

  /**
   * Returns false if the callback is already listening.
   * @param {string} type
   * @param {Listener} listener
   */
  add(type, listener) {
    let entry = this.#types.get(type);
    if (entry === undefined) {
      entry = { ordered: new Set(), byCallback: new Map() };
      this.#types.set(type, entry);
    }
    const { ordered, byCallback } = entry;
    const pair = byCallback.get(listener.callback) ?? [undefined, undefined];
    const side = listener.capture ? 1 : 0;
    if (pair[side] !== undefined) return false;
    pair[side] = listener;
    byCallback.set(listener.callback, pair);
    ordered.add(listener);
    if (this.limit > 0 && ordered.size > this.limit && !this.#warned) {
      this.#warned = true;
      require('internal/events/warnings').warnOfTargetLeak(this.#target, type, ordered.size, this.limit);
    }
    this.#target[kListenersChanged]?.(type, ordered.size);
    return true;
  }

  /** @type {(type: string, callback: unknown, capture?: boolean) => void} */
  remove(type, callback, capture) {
    const entry = this.#types.get(type);
    const pair = entry?.byCallback.get(callback);
    const side = capture ? 1 : 0;
    const listener = pair?.[side];
    if (listener === undefined) return;
    listener.removed = true;
    listener.onRemoved?.();
    pair[side] = undefined;
    if (pair[1 - side] === undefined) entry.byCallback.delete(callback);
    entry.ordered.delete(listener);
    if (entry.ordered.size === 0) this.#types.delete(type);
    this.#target[kListenersChanged]?.(type, entry.ordered.size);
  }

  /** @param {string} type */
  clear(type) {
    for (const { callback, capture } of this.#types.get(type)?.ordered ?? []) this.remove(type, callback, capture);
  }

  /**
   * Calls the listeners of a type. The event is made only if one of them needs it.
   * @param {string} type
   * @param {unknown} value
   * @param {(type: string, value: any) => object} makeEvent
   */
  dispatch(type, value, makeEvent) {
    const ordered = this.#types.get(type)?.ordered;
    if (ordered === undefined) return;
    let event;
    let state;
    for (const listener of [...ordered]) {
      if (listener.removed || (state?.stoppedImmediately && !listener.unstoppable)) continue;
      if (listener.once) this.remove(type, listener.callback, listener.capture);
      if (listener.takesValue) {
        callListener(listener, this.#target, value);
        continue;
      }
      if (state === undefined) {
        event = makeEvent(type, value);
        state = findState(event);
        state.target = this.#target;
        state.dispatching = true;
        if (state.stoppedImmediately && !listener.unstoppable) continue;
      }
      state.inPassiveListener = listener.passive === true;
      callListener(listener, this.#target, event);
    }
    if (state !== undefined) state.dispatching = state.inPassiveListener = false;
  }
}

module.exports = { ListenerTable, kListenersChanged, kUnlimited };
