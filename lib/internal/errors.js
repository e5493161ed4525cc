// The errors that several families of modules throw. Each function makes one, and is called without `new`.
'use strict';

const { defineError } = require('internal/errors/define');

const describe = () => require('internal/errors/describe');

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** @param {string} text */
const asGiven = (text) => text;

/** @type {(name: string, value: unknown, reason?: string) => string} */
function invalidValue(name, value, reason = 'is invalid') {
  const shown = describe().inspect(value);
  return `The ${roleOf(name)} '${name}' ${reason}. Received ${shown.length > 128 ? `${shown.slice(0, 128)}...` : shown}`;
}

/** @type {(name: string, expected: string | readonly string[], actual: unknown) => string} */
function invalidType(name, expected, actual) {
  const { describeExpected, describeReceived } = describe();
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  return `The ${subject} must be ${describeExpected(expected)}. Received ${describeReceived(actual)}`;
}

/** @type {(expected: string, name: string, value: unknown) => string} */
function invalidReturn(expected, name, value) {
  const received = describe().describeReceived(value);
  return `Expected ${expected} to be returned from the "${name}" function but got ${received}.`;
}

/** @type {(...names: (string | string[])[]) => string} */
function missingArguments(...names) {
  const quoted = names.map((name) => (Array.isArray(name) ? `"${name.join('" or "')}"` : `"${name}"`));
  return `The ${describe().formatList(quoted)} argument${names.length > 1 ? 's' : ''} must be specified`;
}

/** @type {(name: string, range: string, value: unknown, nameIsSentence?: boolean) => string} */
function outOfRange(name, range, value, nameIsSentence = false) {
  const opening = nameIsSentence ? name : `The value of "${name}" is out of range.`;
  return `${opening} It must be ${range}. Received ${describe().describeNumber(value)}`;
}

/** @param {string} reason */
const invalidState = (reason) => `Invalid state: ${reason}`;

/** What an operation ends with when its signal aborts. */
class AbortError extends Error {
  /**
   * @param {string} [message]
   * @param {ErrorOptions} [options]
   */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/**
 * Joins an error to one that happened while it was being handled. Either may be absent.
 * @param {any} later
 * @param {any} original
 */
function combineErrors(later, original) {
  if (!later || !original || later === original) return later || original;
  if (Array.isArray(original.errors)) {
    original.errors.push(later);
    return original;
  }
  return Object.assign(new AggregateError([original, later], original.message), { code: original.code });
}

/**
 * Returns a function that stands in for a feature, and throws.
 * @param {string} feature
 */
const unsupported = (feature) => () => {
  throw module.exports.ERR_NOT_SUPPORTED(feature);
};

module.exports = {
  unsupported,
  AbortError,
  combineErrors,
  defineError,
  ERR_BUFFER_OUT_OF_BOUNDS: defineError('ERR_BUFFER_OUT_OF_BOUNDS', RangeError, (name = '') =>
    name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds',
  ),
  ERR_BUFFER_TOO_LARGE: defineError(
    'ERR_BUFFER_TOO_LARGE',
    RangeError,
    (limit) => `Cannot create a Buffer larger than ${limit} bytes`,
  ),
  ERR_CONSTRUCT_CALL_REQUIRED: defineError(
    'ERR_CONSTRUCT_CALL_REQUIRED',
    TypeError,
    (name) => `Class constructor ${name} cannot be invoked without \`new\``,
  ),
  ERR_FEATURE_UNAVAILABLE_ON_PLATFORM: defineError(
    'ERR_FEATURE_UNAVAILABLE_ON_PLATFORM',
    TypeError,
    (feature) => `The feature ${feature} is unavailable on the current platform, which is being used to run Node.js`,
  ),
  ERR_ILLEGAL_CONSTRUCTOR: defineError('ERR_ILLEGAL_CONSTRUCTOR', TypeError, 'Illegal constructor'),
  ERR_INCOMPATIBLE_OPTION_PAIR: defineError(
    'ERR_INCOMPATIBLE_OPTION_PAIR',
    TypeError,
    (first, second) => `Option "${first}" cannot be used in combination with option "${second}"`,
  ),
  ERR_INTERNAL_ASSERTION: defineError('ERR_INTERNAL_ASSERTION', Error, asGiven),
  ERR_INVALID_ARG_TYPE: defineError('ERR_INVALID_ARG_TYPE', TypeError, invalidType),
  ERR_INVALID_ARG_VALUE: defineError('ERR_INVALID_ARG_VALUE', TypeError, invalidValue),
  ERR_INVALID_ARG_VALUE_RANGE: defineError('ERR_INVALID_ARG_VALUE', RangeError, invalidValue),
  ERR_INVALID_FD: defineError('ERR_INVALID_FD', RangeError, (fd) => `"fd" must be a positive integer: ${fd}`),
  ERR_INVALID_RETURN_VALUE: defineError('ERR_INVALID_RETURN_VALUE', TypeError, invalidReturn),
  ERR_INVALID_STATE: defineError('ERR_INVALID_STATE', Error, invalidState),
  ERR_INVALID_STATE_RANGE: defineError('ERR_INVALID_STATE', RangeError, invalidState),
  ERR_INVALID_STATE_TYPE: defineError('ERR_INVALID_STATE', TypeError, invalidState),
  ERR_INVALID_THIS: defineError('ERR_INVALID_THIS', TypeError, (type) => `Value of "this" must be of type ${type}`),
  ERR_METHOD_NOT_IMPLEMENTED: defineError(
    'ERR_METHOD_NOT_IMPLEMENTED',
    Error,
    (name) => `The ${name} method is not implemented`,
  ),
  ERR_MISSING_ARGS: defineError('ERR_MISSING_ARGS', TypeError, missingArguments),
  ERR_MISSING_OPTION: defineError('ERR_MISSING_OPTION', TypeError, (name) => `${name} is required`),
  ERR_MULTIPLE_CALLBACK: defineError('ERR_MULTIPLE_CALLBACK', Error, 'Callback called multiple times'),
  ERR_NOT_SUPPORTED: defineError('ERR_NOT_SUPPORTED', Error, (feature) => `nodus does not support ${feature}`),
  ERR_OPERATION_FAILED: defineError('ERR_OPERATION_FAILED', Error, (reason) => `Operation failed: ${reason}`),
  ERR_OUT_OF_RANGE: defineError('ERR_OUT_OF_RANGE', RangeError, outOfRange),
  ERR_SOCKET_BAD_PORT: defineError(
    'ERR_SOCKET_BAD_PORT',
    RangeError,
    (name, port, allowZero = true) =>
      `${name} should be ${allowZero ? '>=' : '>'} 0 and < 65536. Received ${describe().describeReceived(port)}.`,
  ),
  ERR_UNKNOWN_ENCODING: defineError(
    'ERR_UNKNOWN_ENCODING',
    TypeError,
    (encoding) => `Unknown encoding: ${typeof encoding === 'string' ? encoding : describe().inspect(encoding)}`,
  ),
  ERR_UNKNOWN_SIGNAL: defineError('ERR_UNKNOWN_SIGNAL', TypeError, (signal) => `Unknown signal: ${signal}`),
  ERR_USE_AFTER_CLOSE: defineError('ERR_USE_AFTER_CLOSE', Error, (name) => `${name} was closed`),
};
