// Small helpers for functions and their options.
'use strict';

/**
 * The default for an options argument.
 * @type {any}
 */
const kEmptyObject = Object.freeze({ __proto__: null });

function noop() {}

/**
 * Returns a function that passes on only its first call.
 * @param {Function} callback
 */
function once(callback) {
  let called = false;
  return function (/** @type {any[]} */ ...args) {
    if (called) return;
    called = true;
    return Reflect.apply(callback, this, args);
  };
}

module.exports = { kEmptyObject, noop, once };
