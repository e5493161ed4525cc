// node:crypto. Each part loads when it is first used.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');

/** The functions that each module under internal/crypto has. */
const functions = {
  compare: ['timingSafeEqual'],
  hash: ['createHash', 'createHmac', 'getHashes', 'hash'],
  random: ['randomBytes', 'randomFill', 'randomFillSync', 'randomInt', 'randomUUID', 'randomUUIDv7'],
};

const values = {
  constants: ['constants'],
  hash: ['Hash', 'Hmac'],
};

/**
 * A plain function rather than a getter, so that test libraries can replace it.
 * @type {(id: string, name: string) => Function}
 */
function forwarder(id, name) {
  /** @type {Function} */
  let target;
  return {
    /** @param {unknown[]} args */
    [name](...args) {
      target ??= require(id)[name];
      return target(...args);
    },
  }[name];
}

/** @type {Record<string, any>} */
const crypto = {
  getFips: () => 0,
  /** @param {ArrayBufferView} array */
  getRandomValues: (array) => crypto.webcrypto.getRandomValues(array),
};

for (const [part, names] of Object.entries(functions)) {
  for (const name of names) crypto[name] = forwarder(`internal/crypto/${part}`, name);
}
for (const [part, names] of Object.entries(values)) defineLazyExports(crypto, `internal/crypto/${part}`, names);
defineLazy(crypto, 'webcrypto', () => require('internal/webcrypto/index').crypto);

module.exports = crypto;
