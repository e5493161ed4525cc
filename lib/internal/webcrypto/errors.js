// The DOMExceptions of WebCrypto.
'use strict';

/** @type {(name: string) => (message: string, cause?: unknown) => Error} */
const exception = (name) => (message, cause) => {
  const { DOMException } = require('internal/web/dom_exception');
  return new DOMException(message, cause === undefined ? name : { name, cause });
};

const operationError = exception('OperationError');

module.exports = {
  dataError: exception('DataError'),
  invalidAccess: exception('InvalidAccessError'),
  notSupported: exception('NotSupportedError'),
  operationError,
  /** @param {unknown} [cause] */
  operationFailed: (cause) => operationError('The operation failed for an operation-specific reason', cause),
  syntaxError: exception('SyntaxError'),
};
