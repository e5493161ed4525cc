// The functions of util about error numbers and signals.
'use strict';

const { ERR_NOT_SUPPORTED, ERR_OUT_OF_RANGE } = require('internal/errors');
const { byErrno, errnoDescription, errnoName } = require('internal/errors/errno');
const { addressError, errnoError } = require('internal/errors/system');
const { validateNumber, validateOneOf } = require('internal/validators');

const SIGNAL_EXIT_BASE = 128;

/** @param {number} errno */
function validErrno(errno) {
  validateNumber(errno, 'err');
  if (!Number.isSafeInteger(errno) || errno >= 0) throw ERR_OUT_OF_RANGE('err', 'a negative integer', errno);
  return errno;
}

/** @param {string} signalCode */
function convertProcessSignalToExitCode(signalCode) {
  const { signals } = require('internal/os/constants');
  validateOneOf(signalCode, 'signalCode', Object.keys(signals));
  return SIGNAL_EXIT_BASE + signals[signalCode];
}

/** @param {boolean} enable */
function setTraceSigInt(enable) {
  if (!require('internal/worker/identity').identity.isMainThread) {
    throw require('internal/worker/errors').ERR_WORKER_UNSUPPORTED_OPERATION('Calling util.setTraceSigInt');
  }
  if (enable) throw ERR_NOT_SUPPORTED('printing a stack trace on SIGINT');
}

module.exports = {
  /** @type {typeof errnoError} */
  _errnoException: (errno, ...rest) => errnoError(validErrno(errno), ...rest),
  /** @type {typeof addressError} */
  _exceptionWithHostPort: (errno, ...rest) => addressError(validErrno(errno), ...rest),
  convertProcessSignalToExitCode,
  getSystemErrorMap: () => new Map(Array.from(byErrno, ([errno, entry]) => [errno, [...entry]])),
  getSystemErrorMessage: (/** @type {number} */ errno) => errnoDescription(validErrno(errno)),
  getSystemErrorName: (/** @type {number} */ errno) => errnoName(validErrno(errno)),
  setTraceSigInt,
};
