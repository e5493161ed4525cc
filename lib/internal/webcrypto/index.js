// The global `crypto`.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { randomFillSync, randomUUID } = require('internal/crypto/random');
const { defineLazyExports } = require('internal/lazy');
const { typedArrayName } = require('internal/util/types');
const { defineInterface } = require('internal/web/interface');

const MOST_RANDOM_BYTES = 65536;

const exceptions = () => require('internal/web/dom_exception');

/** @param {unknown} receiver */
function checkReceiver(receiver) {
  if (receiver !== crypto) throw ERR_INVALID_THIS('Crypto');
}

class Crypto {
  constructor() {
    throw ERR_ILLEGAL_CONSTRUCTOR();
  }

  get subtle() {
    checkReceiver(this);
    return require('internal/webcrypto/subtle').subtle;
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    checkReceiver(this);
    if (arguments.length === 0) throw ERR_MISSING_ARGS('array');
    if (typedArrayName(array)?.startsWith('Float') !== false) {
      const { DOMException } = exceptions();
      throw new DOMException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MOST_RANDOM_BYTES) {
      const { QuotaExceededError } = exceptions();
      throw new QuotaExceededError('The requested length exceeds 65,536 bytes');
    }
    return randomFillSync(array);
  }

  randomUUID() {
    checkReceiver(this);
    return randomUUID();
  }
}
defineInterface(Crypto);

/** @type {Crypto} */
const crypto = Object.create(Crypto.prototype);

module.exports = { Crypto, crypto };
defineLazyExports(module.exports, 'internal/webcrypto/crypto_key', ['CryptoKey']);
defineLazyExports(module.exports, 'internal/webcrypto/subtle', ['SubtleCrypto']);
