// util.callbackify: from a function that returns a promise to one that takes a callback.
'use strict';

const { defineError } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const ERR_FALSY_VALUE_REJECTION = defineError('ERR_FALSY_VALUE_REJECTION', Error, function (reason) {
  Object.assign(this, { reason });
  return 'Promise was rejected with falsy value';
});

/**
 * A callback would take a falsy reason for success.
 * @type {(callback: Function, reason: unknown) => void}
 */
function reportRejection(callback, reason) {
  if (reason) return callback(reason);
  const error = ERR_FALSY_VALUE_REJECTION(reason);
  Error.captureStackTrace(error, reportRejection);
  callback(error);
}

/** @param {Function} original */
function callbackify(original) {
  validateFunction(original, 'original');
  /** @param {any[]} args */
  function callbackified(...args) {
    validateFunction(args.at(-1), 'last argument');
    const callback = args.pop().bind(this);
    // From a tick, what the callback throws is an uncaught exception and not a rejection.
    Reflect.apply(original, this, args).then(
      (/** @type {unknown} */ value) => process.nextTick(callback, null, value),
      (/** @type {unknown} */ reason) => process.nextTick(reportRejection, callback, reason),
    );
  }
  const own = Object.getOwnPropertyDescriptors(original);
  if (typeof own.length?.value === 'number') own.length.value += 1;
  if (typeof own.name?.value === 'string') own.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, own);
}

module.exports = { callbackify };
