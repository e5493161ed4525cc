// Warnings for deprecated and experimental features.
'use strict';

const { validateString } = require('internal/validators');

/** @type {Set<string>} */
const reported = new Set();

/**
 * Whether this is the first time that a code or a feature comes up.
 * @param {string} key
 */
function isFirstReport(key) {
  return !reported.has(key) && Boolean(reported.add(key));
}

/**
 * Emits a deprecation warning, unless one with that code went out before.
 * @param {string} message
 * @param {string} [code]
 * @param {Function} [above] the warning's stack starts at the caller of this function
 */
function warnDeprecated(message, code, above = warnDeprecated) {
  if (code === undefined) process.emitWarning(message, 'DeprecationWarning', above);
  else if (isFirstReport(code)) process.emitWarning(message, 'DeprecationWarning', code, above);
}

/** @param {string} feature */
function warnExperimental(feature) {
  const message = `${feature} is an experimental feature and might change at any time`;
  if (isFirstReport(message)) process.emitWarning(message, 'ExperimentalWarning');
}

/**
 * Wraps a function or a class so that its first use warns.
 * @template {Function} F
 * @param {F} original
 * @param {string} message
 * @param {string} [code]
 * @param {{ modifyPrototype?: boolean }} [options]
 * @returns {F}
 */
function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let pending = true;
  /** @param {any[]} args */
  function deprecated(...args) {
    if (pending && !process.noDeprecation) {
      pending = false;
      warnDeprecated(message, code, deprecated);
    }
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  }
  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, original);
    deprecated.prototype = original.prototype || deprecated.prototype;
    Object.defineProperty(deprecated, 'length', { value: original.length });
  }
  return /** @type {any} */ (deprecated);
}

module.exports = { deprecate, warnDeprecated, warnExperimental };
