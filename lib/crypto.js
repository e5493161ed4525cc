// node:crypto. Each part loads when it is first used.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { kPromisifyNames } = require('internal/util/promisify');

/** The functions that each module under internal/crypto has. */
const functions = {
  asymmetric: [
    'decapsulate',
    'diffieHellman',
    'encapsulate',
    'privateDecrypt',
    'privateEncrypt',
    'publicDecrypt',
    'publicEncrypt',
  ],
  cipher: ['createCipheriv', 'createDecipheriv'],
  cipher_table: ['getCipherInfo', 'getCiphers'],
  compare: ['timingSafeEqual'],
  derive: ['argon2', 'argon2Sync', 'hkdf', 'hkdfSync', 'pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync'],
  diffie_hellman: ['createDiffieHellman', 'createDiffieHellmanGroup', 'getDiffieHellman'],
  ecdh: ['createECDH', 'getCurves'],
  generate: ['generateKey', 'generateKeyPair', 'generateKeyPairSync', 'generateKeySync'],
  hash: ['createHash', 'createHmac', 'getHashes', 'hash'],
  key_object: ['createPrivateKey', 'createPublicKey', 'createSecretKey'],
  pkcs12: ['parsePKCS12'],
  primes: ['checkPrime', 'checkPrimeSync', 'generatePrime', 'generatePrimeSync'],
  provider: ['createMac', 'getMacs', 'secureHeapUsed', 'setEngine', 'setFips'],
  random: ['randomBytes', 'randomFill', 'randomFillSync', 'randomInt', 'randomUUID', 'randomUUIDv7'],
  signing: ['createSign', 'createVerify', 'sign', 'verify'],
};

const values = {
  cipher: ['Cipheriv', 'Decipheriv'],
  constants: ['constants'],
  diffie_hellman: ['DiffieHellman', 'DiffieHellmanGroup'],
  ecdh: ['ECDH'],
  hash: ['Hash', 'Hmac'],
  key_object: ['KeyObject'],
  signing: ['Sign', 'Verify'],
  spkac: ['Certificate'],
  x509: ['X509Certificate'],
};

/**
 * A plain function rather than a getter, so that test libraries can replace it.
 * No function takes more than six arguments, and naming them is faster than spreading.
 * @type {(id: string, name: string) => Function}
 */
function forwarder(id, name) {
  /** @type {Function} */
  let target;
  return {
    /** @type {(...args: unknown[]) => unknown} */
    [name](a, b, c, d, e, f) {
      target ??= require(id)[name];
      return target(a, b, c, d, e, f);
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
defineLazy(crypto, 'subtle', () => require('internal/webcrypto/index').crypto.subtle);

Object.defineProperty(crypto.generateKeyPair, kPromisifyNames, { value: ['publicKey', 'privateKey'] });
Object.defineProperty(crypto, 'fips', { get: crypto.getFips, set: crypto.setFips });

for (const name of ['prng', 'pseudoRandomBytes', 'rng']) {
  const make = () => {
    if (!require('internal/options').getOption('--pending-deprecation')) return crypto.randomBytes;
    return require('internal/util/deprecate').deprecate(crypto.randomBytes, `crypto.${name} is deprecated.`, 'DEP0115');
  };
  defineLazy(crypto, name, make, false);
}

module.exports = crypto;
