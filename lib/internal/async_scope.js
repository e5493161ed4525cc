// Carries AsyncLocalStorage's context and async_hooks' ids from where a callback is scheduled to where it runs.
// Until a program uses either, every scope is undefined and costs one test.
//
// A callback passed to an op gets its context back by itself. Use a scope for a callback that waits in a
// JavaScript queue or on a long-lived handle, and for a resource that async_hooks should see.
'use strict';

const extras = native('engine').extras();
/** @type {() => any} */
const getAsyncContext = extras.getContinuationPreservedEmbedderData;
/** @type {(context: unknown) => void} */
const setAsyncContext = extras.setContinuationPreservedEmbedderData;

/**
 * @typedef {object} Scope
 * @property {unknown} context
 * @property {object} resource
 * @property {number} asyncId
 * @property {number} triggerAsyncId
 * @property {boolean} [unobserved] entering it calls no hooks
 *
 * @typedef {object} Observer what async_hooks hears
 * @property {(scope: Scope, type: string) => void} init
 * @property {(scope: Scope) => void} before
 * @property {(scope: Scope) => void} after
 * @property {(scope: Scope) => void} destroy
 * @property {(scope: Scope) => void} destroyWhenCollected
 * @property {(promise: Promise<unknown>) => Scope | undefined} scopeOfPromise
 */

const tracking = {
  active: false,
  /** @type {Observer | undefined} */
  observer: undefined,
  lastId: 1,
  /** The id of code that runs in no scope. */
  outermostId: 1,
  /**
   * The scopes that are running, outermost first.
   * @type {Scope[]}
   */
  stack: [],
};

/**
 * The context that each running scope replaced, at the same index as in the stack.
 * @type {unknown[]}
 */
const outerContexts = [];

const currentScope = () => tracking.stack.at(-1);

/**
 * @param {string} type the resource's name in async_hooks, such as 'TCPWRAP'
 * @param {object} resource
 * @param {number} [triggerAsyncId]
 * @param {boolean} [announce] false leaves calling the init hooks to the caller
 * @returns {Scope | undefined}
 */
function captureScope(type, resource, triggerAsyncId, announce = true) {
  if (!tracking.active) return undefined;
  const scope = {
    context: getAsyncContext(),
    resource,
    asyncId: ++tracking.lastId,
    triggerAsyncId: triggerAsyncId ?? currentScope()?.asyncId ?? tracking.outermostId,
  };
  if (announce) tracking.observer?.init(scope, type);
  return scope;
}

/**
 * The scope to report a promise's rejection in.
 * @param {Promise<unknown>} promise
 * @returns {Scope | undefined}
 */
function scopeOfPromise(promise) {
  if (!tracking.active) return undefined;
  const { asyncId = 0, triggerAsyncId = 0 } = tracking.observer?.scopeOfPromise(promise) ?? {};
  return { context: getAsyncContext(), resource: promise, asyncId, triggerAsyncId, unobserved: true };
}

/**
 * Follow it with exitScope, but not in a `finally`: the handlers of an uncaught exception run in its scope.
 * @param {Scope | undefined} scope
 */
function enterScope(scope) {
  if (scope === undefined) return;
  outerContexts[tracking.stack.length] = getAsyncContext();
  tracking.stack.push(scope);
  setAsyncContext(scope.context);
  tracking.observer?.before(scope);
}

/** @param {Scope | undefined} scope */
function exitScope(scope) {
  if (scope === undefined) {
    // The callback may be the one that began tracking, and its context ends with it.
    if (tracking.active && tracking.stack.length === 0) setAsyncContext(undefined);
    return;
  }
  const depth = scope === currentScope() ? tracking.stack.length - 1 : tracking.stack.lastIndexOf(scope);
  if (depth < 0) return;
  // Scopes above it were cut short by an exception that has since been caught.
  while (tracking.stack.length > depth) {
    tracking.observer?.after(currentScope());
    tracking.stack.pop();
  }
  setAsyncContext(outerContexts[depth]);
  outerContexts[depth] = undefined;
}

/**
 * Says that the resource will run no more callbacks.
 * @param {Scope | undefined} scope
 */
function destroyScope(scope) {
  if (scope !== undefined) tracking.observer?.destroy(scope);
}

/**
 * @param {Scope | undefined} scope
 * @param {Function} callback
 * @param {unknown} receiver
 * @param {...unknown} args
 */
function runInScope(scope, callback, receiver, ...args) {
  enterScope(scope);
  const result = Reflect.apply(callback, receiver, args);
  exitScope(scope);
  return result;
}

/**
 * Returns the callback of a one-shot request, wrapped only if async_hooks is listening.
 * @template {Function} T
 * @param {string} type such as 'FSREQCALLBACK'
 * @param {T} callback
 * @returns {T}
 */
function scopeRequest(type, callback) {
  if (tracking.observer === undefined) return callback;
  const scope = captureScope(type, {});
  return /** @type {any} */ (
    (/** @type {unknown[]} */ ...args) => {
      runInScope(scope, callback, undefined, ...args);
      destroyScope(scope);
    }
  );
}

/** Leaves the scopes that an uncaught exception cut short. */
function unwindScopes() {
  while (tracking.stack.length > 0) exitScope(currentScope());
}

module.exports = {
  captureScope,
  currentScope,
  destroyScope,
  enterScope,
  exitScope,
  getAsyncContext,
  setAsyncContext,
  runInScope,
  scopeOfPromise,
  scopeRequest,
  tracking,
  unwindScopes,
};
