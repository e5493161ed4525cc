// Errors with stable codes. A family of modules declares its own in its errors.js.
'use strict';

const { captureStackTrace } = Error;

/** Marks the errors whose stack begins with their code. */
const kCoded = Symbol('coded');

/** @type {Map<ErrorConstructor, ErrorConstructor>} */
const codedClasses = new Map();

/**
 * The subclass behind coded errors of one type. It passes for the type itself.
 * @param {ErrorConstructor} Base
 */
function codedClass(Base) {
  if (!codedClasses.has(Base)) {
    const Coded = class extends Base {
      toString() {
        return `${this.name} [${/** @type {any} */ (this).code}]: ${this.message}`;
      }
    };
    Object.defineProperties(Coded.prototype, {
      constructor: { value: Base, writable: true, configurable: true },
      [kCoded]: { value: true },
    });
    codedClasses.set(Base, /** @type {any} */ (Coded));
  }
  return codedClasses.get(Base);
}

/**
 * Returns a function that makes the error; call it without `new`. A message function may set
 * further properties on `this`, the error.
 * @template {any[]} Args
 * @param {string} code
 * @param {any} Base such as TypeError
 * @param {string | ((this: any, ...args: Args) => string)} message
 * @returns {(...args: Args) => CodedError}
 */
function defineError(code, Base, message) {
  const Coded = codedClass(Base);
  return function makeError(...args) {
    const error = /** @type {CodedError} */ (withoutStack(Coded));
    error.code = code;
    error.message = typeof message === 'string' ? message : message.apply(error, args);
    captureStackTrace(error, makeError);
    return error;
  };
}

/** @param {ErrorConstructor} Type */
function withoutStack(Type) {
  const limit = Error.stackTraceLimit;
  const lowered = Reflect.set(Error, 'stackTraceLimit', 0);
  const error = new Type('');
  if (lowered) Error.stackTraceLimit = limit;
  return error;
}

module.exports = { defineError, kCoded, withoutStack };
