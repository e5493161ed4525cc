// Promises that were rejected with no handler, and what --unhandled-rejections does about them.
'use strict';

const { enterScope, exitScope, scopeOfPromise } = require('internal/async_scope');
const { defineError } = require('internal/errors');
const { getOption } = require('internal/options');
const { triggerUncaught } = require('internal/tasks/uncaught');
const { Queue } = require('internal/util/queue');

const HOW_IT_HAPPENED =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

const ERR_UNHANDLED_REJECTION = defineError('ERR_UNHANDLED_REJECTION', Error, function (reason) {
  Object.setPrototypeOf(this, Error.prototype).name = 'UnhandledPromiseRejection';
  return `${HOW_IT_HAPPENED} The promise rejected with the reason "${reason}".`;
});

/** @type {Map<Promise<unknown>, { reason: unknown, id: number, scope: any, domain: any }>} */
const unreported = new Map();
/** @type {WeakMap<Promise<unknown>, number>} */
const reportedIds = new WeakMap();
/** @type {Queue<{ promise: Promise<unknown>, warning: Error }>} */
const handledLate = new Queue();
let lastId = 0;

/**
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 */
function rejected(promise, reason) {
  unreported.set(promise, { reason, id: ++lastId, scope: scopeOfPromise(promise), domain: process.domain });
}

/** @param {Promise<unknown>} promise */
function handled(promise) {
  if (unreported.delete(promise) || !reportedIds.has(promise)) return;
  const id = reportedIds.get(promise);
  const warning = new Error(`Promise rejection was handled asynchronously (rejection id: ${id})`);
  handledLate.push({ promise, warning: Object.assign(warning, { name: 'PromiseRejectionHandledWarning', id }) });
}

/** @param {any} reason */
const hasStack = (reason) => typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');

/**
 * Text for a reason, made without running any of its code.
 * @param {any} reason
 */
function describe(reason) {
  if (typeof reason === 'function') return Function.prototype.toString.call(reason);
  if (typeof reason !== 'object' || reason === null) return String(reason);
  return native('engine').describeSafely(reason);
}

/**
 * @param {any} reason
 * @param {number} id
 */
function warn(reason, id) {
  const name = 'UnhandledPromiseRejectionWarning';
  const advice = new Error(
    `Unhandled promise rejection. ${HOW_IT_HAPPENED} To terminate the node process on unhandled promise rejection, ` +
      'use the CLI flag `--unhandled-rejections=strict` (see ' +
      `https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode). (rejection id: ${id})`,
  );
  advice.name = name;
  try {
    if (hasStack(reason)) advice.stack = reason.stack;
    process.emitWarning(hasStack(reason) ? reason.stack : describe(reason), name);
  } catch {
    process.emitWarning(describe(reason), name);
  }
  process.emitWarning(advice);
}

/** @param {unknown} reason */
function raise(reason) {
  triggerUncaught(hasStack(reason) ? reason : ERR_UNHANDLED_REJECTION(describe(reason)), 'unhandledRejection');
}

/**
 * @param {Promise<unknown>} promise
 * @param {{ reason: unknown, id: number, domain: any }} rejection
 */
function reportOne(promise, { reason, id, domain }) {
  const mode = getOption('--unhandled-rejections', 'throw');
  if (mode === 'strict') raise(reason);
  const heard = domain ? domain.emit('error', reason) : process.emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (heard && mode !== 'warn')) return;
  if (mode === 'throw') raise(reason);
  else warn(reason, id);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

/** Says whether anything was reported, since listeners may have queued ticks. */
function report() {
  if (handledLate.length === 0 && unreported.size === 0) return false;
  while (handledLate.length > 0) {
    const { promise, warning } = handledLate.shift();
    if (!process.emit('rejectionHandled', promise)) process.emitWarning(warning);
  }
  // A promise that a listener rejects gets its own round of ticks first.
  const newest = lastId;
  for (const [promise, rejection] of unreported) {
    if (rejection.id > newest) break;
    unreported.delete(promise);
    reportedIds.set(promise, rejection.id);
    enterScope(rejection.scope);
    reportOne(promise, rejection);
    exitScope(rejection.scope);
  }
  return true;
}

module.exports = { handled, rejected, report };
