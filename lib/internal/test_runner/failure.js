// The error that a test or a hook ends with, wrapped around its cause.
'use strict';

const { defineError } = require('internal/errors');
const { inspect } = require('internal/util/inspect');

const CANCELLATIONS = ['cancelledByParent', 'testAborted', 'testTimeoutFailure'];

/**
 * A thrown value's own way of being inspected may throw too.
 * @type {(value: unknown, options?: object) => string}
 */
function show(value, options) {
  try {
    return inspect(value, options);
  } catch {
    return inspect(value, { ...options, customInspect: false });
  }
}

const ERR_TEST_FAILURE = defineError('ERR_TEST_FAILURE', Error, (/** @type {any} */ cause) => {
  const message = cause?.message ?? cause;
  return typeof message === 'string' ? message : show(message);
});

/** @type {(cause: unknown, failureType: string) => CodedError} */
function failure(cause, failureType) {
  const error = Object.assign(ERR_TEST_FAILURE(cause), { failureType, cause });
  // Where the runner noticed is of no use. The cause has the stack that matters.
  error.stack = `Error [ERR_TEST_FAILURE]: ${error.message}`;
  return error;
}

/** @param {any} error */
const isFailure = (error) => error?.code === 'ERR_TEST_FAILURE' && 'failureType' in error;

/** @type {(error: any, failureType?: string) => CodedError} */
const asFailure = (error, failureType = 'testCodeFailure') => (isFailure(error) ? error : failure(error, failureType));

/** @param {any} error */
const causeOf = (error) => (isFailure(error) ? error.cause : error);

/** @param {any} error */
const isCancellation = (error) => CANCELLATIONS.includes(error?.failureType);

module.exports = { asFailure, causeOf, failure, isCancellation, isFailure, show };
