// EventTarget, and the on<type> properties of its subclasses.
'use strict';

const { defineError, ERR_INVALID_ARG_TYPE, ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { validateAbortSignal, validateObject } = require('internal/validators');
const { findState } = require('internal/web/event');
const { defineInterface, inspectAs, kInspect, unproxied } = require('internal/web/interface');
const { ListenerTable } = require('internal/web/listener_table');

const ERR_EVENT_RECURSION = defineError(
  'ERR_EVENT_RECURSION',
  Error,
  (type) => `The event "${type}" is already being dispatched`,
);

/** An option of addEventListener: the listener runs even after stopImmediatePropagation. */
const kUnstoppable = Symbol('unstoppable');

/** @type {(value: unknown) => boolean} */
let isEventTarget;
/** @type {(target: unknown) => ListenerTable} */
let listenerTableOf;

/** @type {(type: string, event: object) => object} */
const theEventItself = (_type, event) => event;

/**
 * Returns false for null and undefined, which are ignored.
 * @param {unknown} listener
 */
function isListener(listener) {
  if (listener === null || listener === undefined) return false;
  if (typeof listener === 'function' || typeof listener === 'object') return true;
  throw ERR_INVALID_ARG_TYPE('listener', 'EventListener', listener);
}

/** @param {any} options */
function readOptions(options) {
  if (typeof options === 'boolean') return { capture: options };
  if (options === undefined || options === null) return {};
  validateObject(options, 'options', { allowArray: true, allowFunction: true });
  const { once, capture, passive, signal } = options;
  validateAbortSignal(signal, 'options.signal');
  return { once: !!once, capture: !!capture, passive: !!passive, signal, unstoppable: options[kUnstoppable] };
}

/** @type {(target: object, type: string, listener: unknown) => void} */
function warnOfNullListener(target, type, listener) {
  const warning = new Error(`addEventListener called with ${listener} which has no effect.`);
  process.emitWarning(Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target, type }));
}

/** Drops a signal's listener when the target that it would have changed is collected. */
const signalCleanups = new FinalizationRegistry((/** @type {() => void} */ cleanUp) => cleanUp());

/**
 * Removes a listener when the signal aborts, without the signal keeping its target alive.
 * @param {any} signal
 * @param {WeakRef<ListenerTable>} table
 * @param {string} type
 * @param {WeakRef<import('internal/web/listener_table').Listener>} listener
 */
function removeOnAbort(signal, table, type, listener) {
  const onAbort = () => table.deref()?.remove(type, listener.deref()?.callback, listener.deref()?.capture);
  const cleanUp = () => {
    signalCleanups.unregister(cleanUp);
    signal.removeEventListener('abort', onAbort);
  };
  signal.addEventListener('abort', onAbort, { once: true, [kUnstoppable]: true });
  signalCleanups.register(table.deref(), cleanUp, cleanUp);
  listener.deref().onRemoved = cleanUp;
}

class EventTarget {
  /** @type {ListenerTable | undefined} */
  #table;

  static {
    const isOwn = (/** @type {any} */ value) => typeof value === 'object' && value !== null && #table in value;
    isEventTarget = (value) => isOwn(value) || isOwn(unproxied(value));
    listenerTableOf = (given) => {
      const target = isOwn(given) ? given : unproxied(given);
      if (!isOwn(target)) throw ERR_INVALID_THIS('EventTarget');
      target.#table ??= new ListenerTable(target);
      return target.#table;
    };
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  addEventListener(type, callback, options = undefined) {
    const table = listenerTableOf(this);
    if (arguments.length < 2) throw ERR_MISSING_ARGS('type', 'listener');
    const { signal, once, capture, passive, unstoppable } = readOptions(options);
    if (!isListener(callback)) return warnOfNullListener(this, type, callback);
    const name = `${type}`;
    const listener = { callback, once, capture, passive, unstoppable };
    if (signal?.aborted || !table.add(name, listener)) return;
    if (signal) removeOnAbort(signal, new WeakRef(table), name, new WeakRef(listener));
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  removeEventListener(type, callback, options = undefined) {
    const table = listenerTableOf(this);
    if (arguments.length < 2) throw ERR_MISSING_ARGS('type', 'listener');
    if (isListener(callback)) table.remove(`${type}`, callback, options === true || Boolean(options?.capture));
  }

  /** @param {any} event */
  dispatchEvent(event) {
    const table = listenerTableOf(this);
    if (arguments.length === 0) throw ERR_MISSING_ARGS('event');
    const state = findState(event);
    if (state === undefined) throw ERR_INVALID_ARG_TYPE('event', 'Event', event);
    if (state.dispatching) throw ERR_EVENT_RECURSION(state.type);
    state.target = this;
    table.dispatch(event.type, event, theEventItself);
    return !state.prevented;
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    return inspectAs(this.constructor.name, {}, depth, options);
  }
}
defineInterface(EventTarget);

/**
 * Defines on<type>. A handler keeps its place among the listeners when it is replaced.
 * @param {object} prototype
 * @param {string} type
 */
function defineEventHandler(prototype, type) {
  /** @type {WeakMap<object, { handler: any, callback: Function }>} */
  const slots = new WeakMap();
  const accessors = {
    get [`on${type}`]() {
      listenerTableOf(this);
      return slots.get(this)?.handler ?? null;
    },
    set [`on${type}`](handler) {
      const table = listenerTableOf(this);
      if (!slots.has(this)) {
        const callback = (/** @type {unknown} */ event) => slots.get(this).handler.call(this, event);
        slots.set(this, { handler, callback });
      }
      const slot = slots.get(this);
      slot.handler = handler;
      if (typeof handler === 'function') table.add(type, { callback: slot.callback });
      else table.remove(type, slot.callback);
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(accessors));
}

module.exports = { EventTarget, defineEventHandler, isEventTarget, kUnstoppable, listenerTableOf };
