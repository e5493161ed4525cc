// util.promisify: from a function that takes a callback to one that returns a promise.
'use strict';

const { isPromise } = require('internal/util/types');
const { validateFunction } = require('internal/validators');

const kPromisifyCustom = Symbol.for('nodejs.util.promisify.custom');

/** On a function, the names of its callback's results. The promise then resolves to an object of them. */
const kPromisifyNames = Symbol('customPromisifyArgs');

/**
 * Makes a function its own promisified form.
 * @param {Function} promisified
 */
function markPromisified(promisified) {
  return Object.defineProperty(promisified, kPromisifyCustom, { value: promisified, configurable: true });
}

/** @type {(names: string[] | undefined, results: unknown[]) => unknown} */
function resolution(names, results) {
  if (names === undefined || results.length < 2) return results[0];
  return Object.fromEntries(names.map((name, i) => [name, results[i]]));
}

/**
 * @param {any} original
 * @returns {any}
 */
function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[kPromisifyCustom];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromisified(custom);
  }
  const names = original[kPromisifyNames];
  /** @param {any[]} args */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      args.push((/** @type {unknown} */ error, /** @type {unknown[]} */ ...results) => {
        if (error) reject(error);
        else resolve(resolution(names, results));
      });
      const returned = Reflect.apply(original, this, args);
      if (returned === undefined || !isPromise(returned)) return;
      const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
      process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
    });
  }
  Object.setPrototypeOf(markPromisified(promisified), Object.getPrototypeOf(original));
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = kPromisifyCustom;

module.exports = { kPromisifyCustom, kPromisifyNames, promisify };
