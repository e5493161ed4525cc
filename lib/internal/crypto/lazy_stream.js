// Hashes, ciphers and signers are streams, but are seldom used as such: their stream state is made on first use.
'use strict';

const kStreamOptions = Symbol('streamOptions');

/**
 * Makes a constructor inherit from a stream class that it does not call. It stores its options at kStreamOptions.
 * @param {Function} type
 * @param {any} Base
 * @param {string[]} states the properties that Base's constructor makes
 */
function inheritLazily(type, Base, states) {
  Object.setPrototypeOf(type.prototype, Base.prototype);
  Object.setPrototypeOf(type, Base);
  const own = (/** @type {unknown} */ value) => ({ value, writable: true, enumerable: true, configurable: true });
  for (const name of states) {
    Object.defineProperty(type.prototype, name, {
      enumerable: true,
      configurable: true,
      get() {
        if (!(kStreamOptions in this)) return undefined;
        for (const state of states) Object.defineProperty(this, state, own(undefined));
        Base.call(this, this[kStreamOptions]);
        this._writableState.decodeStrings = false;
        return this[name];
      },
      set(value) {
        Object.defineProperty(this, name, own(value));
      },
    });
  }
}

/** @param {Function} type */
const inheritTransform = (type) =>
  inheritLazily(type, require('stream').Transform, ['_readableState', '_writableState']);

/** @param {Function} type */
const inheritWritable = (type) => inheritLazily(type, require('stream').Writable, ['_writableState']);

module.exports = { inheritTransform, inheritWritable, kStreamOptions };
