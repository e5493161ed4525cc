// createHook: tells a program's callbacks of each scope's life, promises included.
'use strict';

const { captureScope, currentScope, tracking } = require('internal/async_scope');
const promiseHooks = require('internal/async_hooks/promise_hooks');
const { defineError, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isStackOverflow } = require('internal/async_hooks/overflow');
const { runBeforeImmediates } = require('internal/timers/immediate');
const { validateBoolean } = require('internal/validators');

/** @typedef {import('internal/async_scope').Scope} Scope */
/** @typedef {{ hook: AsyncHook, trackPromises: boolean, [event: string]: any }} Callbacks */

const ERR_ASYNC_CALLBACK = defineError('ERR_ASYNC_CALLBACK', TypeError, (name) => `${name} must be a function`);

const EVENTS = ['init', 'before', 'after', 'destroy', 'promiseResolve'];

/** @type {Callbacks[]} */
let enabled = [];

/**
 * The enabled callbacks of each event, bound to their hooks. A list is replaced and never changed, since a callback
 * may enable or disable a hook.
 * @type {Record<string, Function[]>}
 */
const listeners = { init: [], before: [], after: [], destroy: [], promiseResolve: [] };

/** @param {Callbacks[]} list */
function setEnabled(list) {
  enabled = list;
  for (const event of EVENTS) listeners[event] = list.flatMap((each) => each[event]?.bind(each.hook) ?? []);
}

/** @param {any} error */
function onHookError(error) {
  if (isStackOverflow(error)) throw error;
  // No handler could run without calling the broken hook again.
  setEnabled([]);
  binding('core').write(2, `${typeof error?.stack === 'string' ? error.stack : `Error: ${String(error)}`}\n`);
  process.exit(1);
}

/** @type {(callbacks: Function[], asyncId: number) => void} */
function emit(callbacks, asyncId) {
  try {
    for (const callback of callbacks) callback(asyncId);
  } catch (error) {
    onHookError(error);
  }
}

/** @type {(scope: Scope, type: string) => void} */
function emitInit(scope, type) {
  try {
    for (const callback of listeners.init) callback(scope.asyncId, type, scope.triggerAsyncId, scope.resource);
  } catch (error) {
    onHookError(error);
  }
}

const wantsDestroy = () => listeners.destroy.length > 0;

// A program that never returns to the loop would otherwise pile them up.
const MAX_WAITING_DESTROYS = 16384;

/** @type {number[]} */
const destroyed = [];

function emitDestroyed() {
  for (let i = 0; i < destroyed.length; i++) emit(listeners.destroy, destroyed[i]);
  destroyed.length = 0;
}

/** @param {number} asyncId */
function queueDestroy(asyncId) {
  if (!wantsDestroy()) return;
  const count = destroyed.push(asyncId);
  if (count === MAX_WAITING_DESTROYS) native('engine').enqueueMicrotask(emitDestroyed);
  if (count > 1) return;
  // The immediate that reports them is not itself reported.
  tracking.active = false;
  runBeforeImmediates(emitDestroyed);
  tracking.active = true;
}

const collected = new FinalizationRegistry(queueDestroy);

/** Lets a subclass put its private fields on any object. */
class Stamp {
  /** @param {object} target */
  constructor(target) {
    // biome-ignore lint/correctness/noConstructorReturn: the fields go on what is returned
    return target;
  }
}

// A field on the promise costs a tenth of an entry in a WeakMap.
class PromiseScopes extends Stamp {
  /** @type {Scope | undefined} */
  #scope;

  /** @param {object} promise */
  static get(promise) {
    return #scope in promise ? promise.#scope : undefined;
  }

  /** @type {(promise: object, triggerAsyncId: number | undefined) => Scope} */
  static add(promise, triggerAsyncId) {
    const scope = captureScope('PROMISE', promise, triggerAsyncId, false);
    new PromiseScopes(promise).#scope = scope;
    return scope;
  }
}

/** @type {import('internal/async_scope').Observer} */
const observer = {
  init: emitInit,
  before: (scope) => scope.unobserved || emit(listeners.before, scope.asyncId),
  after: (scope) => scope.unobserved || emit(listeners.after, scope.asyncId),
  destroy(scope) {
    collected.unregister(scope);
    queueDestroy(scope.asyncId);
  },
  destroyWhenCollected(scope) {
    if (wantsDestroy()) collected.register(scope.resource, scope.asyncId, scope);
  },
  scopeOfPromise: PromiseScopes.get,
};

/**
 * A promise that is older than the hooks gets its id when it is first heard of.
 * @param {Promise<unknown>} promise
 */
function ensureScope(promise) {
  return PromiseScopes.get(promise) ?? PromiseScopes.add(promise, 0);
}

// V8 restores a promise's context itself, so these only keep the stack of scopes.
const promiseCallbacks = {
  /** @type {(promise: Promise<unknown>, parent?: Promise<unknown>) => void} */
  init(promise, parent) {
    const scope = PromiseScopes.add(promise, parent && ensureScope(parent).asyncId);
    observer.init(scope, 'PROMISE');
    observer.destroyWhenCollected(scope);
  },
  /** @param {Promise<unknown>} promise */
  before(promise) {
    const scope = ensureScope(promise);
    tracking.stack.push(scope);
    observer.before(scope);
  },
  /** @param {Promise<unknown>} promise */
  after(promise) {
    const scope = ensureScope(promise);
    observer.after(scope);
    if (scope === currentScope()) tracking.stack.pop();
  },
  /** @param {Promise<unknown>} promise */
  settled(promise) {
    emit(listeners.promiseResolve, ensureScope(promise).asyncId);
  },
};

/** @type {(() => void) | undefined} */
let stopWatchingPromises;

function updatePromiseWatch() {
  if (enabled.some((callbacks) => callbacks.trackPromises)) {
    stopWatchingPromises ??= promiseHooks.createHook(promiseCallbacks);
  } else {
    stopWatchingPromises?.();
    stopWatchingPromises = undefined;
  }
}

class AsyncHook {
  /** @type {Callbacks} */
  #callbacks;

  /** @param {any} options */
  constructor(options) {
    const { trackPromises = true } = options;
    validateBoolean(trackPromises, 'trackPromises');
    this.#callbacks = { hook: this, trackPromises };
    for (const event of EVENTS) {
      const callback = options[event];
      if (callback !== undefined && typeof callback !== 'function') throw ERR_ASYNC_CALLBACK(`hook.${event}`);
      this.#callbacks[event] = callback;
    }
    if (!trackPromises && this.#callbacks.promiseResolve) {
      throw ERR_INVALID_ARG_VALUE('trackPromises', false, 'must not be false when promiseResolve is enabled');
    }
  }

  enable() {
    if (!enabled.includes(this.#callbacks)) setEnabled([...enabled, this.#callbacks]);
    tracking.active = true;
    tracking.observer = observer;
    updatePromiseWatch();
    return this;
  }

  disable() {
    setEnabled(enabled.filter((callbacks) => callbacks !== this.#callbacks));
    if (enabled.length === 0) tracking.observer = undefined;
    // A promise that is running now must still leave its scope.
    native('engine').enqueueMicrotask(updatePromiseWatch);
    return this;
  }
}

module.exports = { AsyncHook };
