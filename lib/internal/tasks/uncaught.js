// What happens to an exception that nothing caught: its handlers, or the end of the program.
'use strict';

const { unwindScopes } = require('internal/async_scope');
const { defineError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { getOption } = require('internal/options');

/** @typedef {[file: string, line: number, column: number, endColumn: number, source: string]} Location */

const ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET = defineError(
  'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET',
  Error,
  '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active',
);

const STATUS_UNCAUGHT = 1;
const STATUS_NO_HANDLER_FUNCTION = 6;
const STATUS_HANDLER_FAILED = 7;

/** @type {((error: unknown) => void) | null} */
let captureCallback = null;

/**
 * Tried newest first when no capture callback is set; one that returns true has handled the error.
 * @type {((error: unknown) => unknown)[]}
 */
const extraCaptures = [];

/** @type {(error: unknown, location: Location | undefined) => void} */
let reportFatal = (error, location) => require('internal/tasks/fatal_report').printFatal(error, location);

let isWorker = false;

const abortsOnUncaught = () => !isWorker && getOption('--abort-on-uncaught-exception');

/**
 * Where each unhandled 'error' event was emitted.
 * @type {WeakMap<object, { emitter: object, stack?: string }>}
 */
const emissions = new WeakMap();

/**
 * @param {Error} error
 * @param {object} emitter
 * @param {Function} emit the frames above it are left out
 */
function noteEmitted(error, emitter, emit) {
  const emission = { emitter };
  Error.captureStackTrace(emission, emit);
  emissions.set(error, emission);
}

/**
 * Returns whether the program handled the error.
 * @param {unknown} error
 * @param {boolean} [fromPromise]
 */
function offerToHandlers(error, fromPromise) {
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (captureCallback !== null) {
    captureCallback(error);
    return true;
  }
  if (extraCaptures.findLast((capture) => capture(error) === true) !== undefined) return true;
  return !abortsOnUncaught() && process.emit('uncaughtException', error, origin);
}

/**
 * @param {unknown} error
 * @param {Location | undefined} location
 * @param {number} status
 */
function die(error, location, status) {
  try {
    if (!isWorker || status !== STATUS_NO_HANDLER_FUNCTION) reportFatal(error, location);
  } finally {
    if (abortsOnUncaught()) process.abort();
    if (status === STATUS_UNCAUGHT) require('internal/process/exit').exitAfterError(status);
    binding('core').exit(status);
    for (;;);
  }
}

/**
 * Treats an error as uncaught. Returns only if the program handles it.
 * @param {unknown} error
 * @param {'uncaughtException' | 'unhandledRejection'} [origin]
 * @param {Location} [location] where it was thrown
 */
function triggerUncaught(error, origin, location) {
  if (typeof process._fatalException !== 'function') die(error, location, STATUS_NO_HANDLER_FUNCTION);
  let handled = false;
  try {
    handled = process._fatalException(error, origin === 'unhandledRejection');
  } catch (handlerError) {
    die(handlerError, undefined, isWorker ? STATUS_UNCAUGHT : STATUS_HANDLER_FAILED);
  }
  if (!handled) die(error, location, STATUS_UNCAUGHT);
}

/**
 * Replaces the printing of a fatal error, as workers and embedded runtimes do. The runtime exits when it returns.
 * @param {typeof reportFatal} report
 * @param {boolean} [inWorker] a handler that throws is then one more uncaught error
 */
function setFatalReporter(report, inWorker = false) {
  isWorker = inWorker;
  reportFatal = report;
}

hooks.uncaught = (/** @type {unknown} */ error, /** @type {Location | undefined} */ location) => {
  triggerUncaught(error, 'uncaughtException', location);
  unwindScopes();
  // Ticks that an exception interrupts wait for the next callback, so there must be one.
  if (hooks.ticksPending[0] !== 0) require('timers').setImmediate(() => {});
};

process._fatalException = offerToHandlers;

/** @param {((error: unknown) => void) | null} callback */
process.setUncaughtExceptionCaptureCallback = function setUncaughtExceptionCaptureCallback(callback) {
  if (callback !== null && typeof callback !== 'function')
    throw ERR_INVALID_ARG_TYPE('fn', ['Function', 'null'], callback);
  if (callback !== null && captureCallback !== null) throw ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET();
  captureCallback = callback;
};

/** @param {(error: unknown) => unknown} callback */
process.addUncaughtExceptionCaptureCallback = function addUncaughtExceptionCaptureCallback(callback) {
  if (typeof callback !== 'function') throw ERR_INVALID_ARG_TYPE('fn', 'Function', callback);
  extraCaptures.push(callback);
};

process.hasUncaughtExceptionCaptureCallback = function hasUncaughtExceptionCaptureCallback() {
  return captureCallback !== null;
};

module.exports = { emissions, noteEmitted, setFatalReporter, triggerUncaught };
