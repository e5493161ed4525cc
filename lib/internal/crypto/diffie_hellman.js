// DiffieHellman and DiffieHellmanGroup.
'use strict';

const { Buffer } = require('buffer');
const {
  BINARY_TYPES,
  copyOf,
  fromNumber,
  isData,
  toBigInt,
  toBytes,
  toOutput,
  withoutLeadingZeros,
} = require('internal/crypto/bytes');
const errors = require('internal/crypto/errors');
const { lifetime } = require('internal/crypto/job');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateInt32, validateString } = require('internal/validators');

const ops = binding('crypto');
const kNumbers = Symbol('numbers');

/** @typedef {{ prime: Buffer, generator: Buffer, publicKey?: Buffer, privateKey?: Buffer, problems?: number }} Numbers */

/** @type {(value: unknown, name: string, encoding?: string) => Buffer} */
const toNumber = (value, name, encoding) => copyOf(withoutLeadingZeros(toBytes(value, name, encoding)));

/**
 * Copies a key over the one that it replaces if that is as long, which leaves no old key for the collector.
 * @type {(old: Buffer | undefined, key: Uint8Array) => Buffer}
 */
function replaceKey(old, key) {
  if (old?.length !== key.length) return copyOf(key);
  old.set(key);
  return old;
}

/** @param {string} name */
function primeOfGroup(name) {
  const prime = ops.groupNamed(name.toLowerCase());
  if (!prime?.length) throw errors.ERR_CRYPTO_UNKNOWN_DH_GROUP();
  return prime;
}

/** @type {(value: any, name: string) => void} */
function validateNumberOrData(value, name) {
  if (typeof value === 'number') validateInt32(value, name);
  else if (!isData(value)) throw ERR_INVALID_ARG_TYPE(name, ['number', 'string', ...BINARY_TYPES], value);
}

/**
 * @this {any}
 * @param {any} sizeOrKey
 * @param {any} [keyEncoding]
 * @param {any} [generator]
 * @param {any} [generatorEncoding]
 * @returns {any}
 */
function DiffieHellman(sizeOrKey, keyEncoding, generator, generatorEncoding) {
  if (!(this instanceof DiffieHellman))
    return new /** @type {any} */ (DiffieHellman)(sizeOrKey, keyEncoding, generator, generatorEncoding);
  validateNumberOrData(sizeOrKey, 'sizeOrKey');
  const hasEncoding = !keyEncoding || keyEncoding === 'buffer' || Buffer.isEncoding(keyEncoding);
  const [encoding, given, givenEncoding] = hasEncoding
    ? [keyEncoding || undefined, generator, generatorEncoding]
    : [undefined, keyEncoding, generator];
  const base = given || 2;
  validateNumberOrData(base, 'generator');
  const baseBytes =
    typeof base === 'number' ? fromNumber(Math.max(base, 0)) : toNumber(base, 'generator', givenEncoding);
  if (toBigInt(baseBytes) < 2n) throw errors.ERR_OSSL_DH_BAD_GENERATOR();
  this[kNumbers] =
    typeof sizeOrKey === 'number'
      ? { prime: ops.generateGroup(lifetime(), sizeOrKey, toBigInt(baseBytes)), generator: baseBytes, problems: 0 }
      : { prime: toNumber(sizeOrKey, 'sizeOrKey', encoding), generator: baseBytes };
}

/**
 * @this {any}
 * @param {string} name
 * @returns {any}
 */
function DiffieHellmanGroup(name) {
  if (!(this instanceof DiffieHellmanGroup)) return new /** @type {any} */ (DiffieHellmanGroup)(name);
  validateString(name, 'name');
  this[kNumbers] = { prime: primeOfGroup(name), generator: fromNumber(2), problems: 0 };
}

/** @type {(number: Buffer | undefined, role: string, encoding?: string) => string | Buffer} */
function outputKey(number, role, encoding) {
  if (number === undefined) throw errors.ERR_CRYPTO_INVALID_STATE(`No ${role} key - did you forget to generate one?`);
  return toOutput(copyOf(number), encoding);
}

/** @type {Record<string, (this: Record<symbol, Numbers>, ...args: any[]) => any>} */
const methods = {
  generateKeys(encoding) {
    const numbers = this[kNumbers];
    numbers.privateKey ??= ops.groupPrivate(numbers.prime);
    numbers.publicKey = ops.groupPower(numbers.prime, numbers.generator, numbers.privateKey);
    return outputKey(numbers.publicKey, 'public', encoding);
  },
  computeSecret(key, inputEncoding, outputEncoding) {
    const peer = toNumber(key, 'key', inputEncoding);
    const { prime, privateKey } = this[kNumbers];
    if (privateKey === undefined) throw errors.ERR_CRYPTO_OPERATION_FAILED('Failed to compute shared secret');
    return toOutput(ops.groupPower(prime, peer, privateKey), outputEncoding);
  },
  getPrime(encoding) {
    return toOutput(copyOf(this[kNumbers].prime), encoding);
  },
  getGenerator(encoding) {
    return toOutput(copyOf(this[kNumbers].generator), encoding);
  },
  getPublicKey(encoding) {
    return outputKey(this[kNumbers].publicKey, 'public', encoding);
  },
  getPrivateKey(encoding) {
    return outputKey(this[kNumbers].privateKey, 'private', encoding);
  },
};

/** @type {typeof methods} */
const setters = {
  setPublicKey(key, encoding) {
    const numbers = this[kNumbers];
    numbers.publicKey = replaceKey(numbers.publicKey, toBytes(key, 'key', encoding));
    return this;
  },
  setPrivateKey(key, encoding) {
    const numbers = this[kNumbers];
    numbers.privateKey = replaceKey(numbers.privateKey, withoutLeadingZeros(toBytes(key, 'key', encoding)));
    return this;
  },
};

Object.assign(DiffieHellman.prototype, methods, setters);
Object.assign(DiffieHellmanGroup.prototype, methods);
for (const { prototype } of [DiffieHellman, DiffieHellmanGroup]) {
  // Testing a prime is slow, so it waits to be asked for.
  Object.defineProperty(prototype, 'verifyError', {
    enumerable: true,
    get() {
      const numbers = this[kNumbers];
      numbers.problems ??= ops.groupProblems(numbers.prime, numbers.generator);
      return numbers.problems;
    },
  });
}

/** @param {any[]} args */
const createDiffieHellman = (...args) => Reflect.construct(DiffieHellman, args);

/** @param {string} name */
const createDiffieHellmanGroup = (name) => Reflect.construct(DiffieHellmanGroup, [name]);

module.exports = {
  DiffieHellman,
  DiffieHellmanGroup,
  createDiffieHellman,
  createDiffieHellmanGroup,
  getDiffieHellman: createDiffieHellmanGroup,
  primeOfGroup,
};
