// Generates and tests primes.
'use strict';

const {
  BINARY_TYPES,
  copyOf,
  fromNumber,
  isBinary,
  toArrayBuffer,
  toBigInt,
  toBytes,
} = require('internal/crypto/bytes');
const { ERR_OSSL_BN_BIGNUM_TOO_LONG, outOfRange } = require('internal/crypto/errors');
const { lifetime, runLater, runNow } = require('internal/crypto/job');
const { ERR_INVALID_ARG_TYPE, ERR_OUT_OF_RANGE } = require('internal/errors');
const { validateBoolean, validateInt32, validateObject } = require('internal/validators');

/** @typedef {import('./job').Job} Job */

// OpenSSL's limit on a number, in bytes.
const LONGEST = 2 ** 26 - 8;

/** @type {(value: any, name: string) => Uint8Array} */
function numberBytes(value, name) {
  if (typeof value === 'bigint') {
    if (value < 0n) throw ERR_OUT_OF_RANGE(name, '>= 0', value);
    return fromNumber(value);
  }
  if (!isBinary(value)) throw ERR_INVALID_ARG_TYPE(name, ['bigint', ...BINARY_TYPES], value);
  if (value.byteLength > LONGEST) throw ERR_OSSL_BN_BIGNUM_TOO_LONG();
  return copyOf(toBytes(value, name));
}

/** @type {(size: number, options?: any) => Job} */
function generationJob(size, options = {}) {
  validateInt32(size, 'size', 1);
  validateObject(options, 'options');
  const { safe = false, bigint = false, add, rem } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const modulus = add === undefined ? null : numberBytes(add, 'options.add');
  const remainder = rem === undefined ? fromNumber(safe ? 3 : 1) : numberBytes(rem, 'options.rem');
  if (modulus !== null) {
    if (toBigInt(modulus) >> BigInt(size) > 0n) throw outOfRange('invalid options.add');
    if (rem !== undefined && toBigInt(remainder) >= toBigInt(modulus)) throw outOfRange('invalid options.rem');
  }
  return {
    op: 'generatePrime',
    args: [lifetime(), size, safe, modulus, remainder],
    finish: bigint ? toBigInt : toArrayBuffer,
  };
}

/** @type {(candidate: unknown, options?: any) => Job} */
function checkJob(candidate, options = {}) {
  const bytes = numberBytes(candidate, 'candidate');
  validateObject(options, 'options');
  const { checks = 0 } = options;
  validateInt32(checks, 'options.checks', 0);
  return { op: 'checkPrime', args: [bytes, checks] };
}

/** @type {(size: number, options: any, callback?: Function) => void} */
function generatePrime(size, options, callback) {
  if (typeof options === 'function') generatePrime(size, undefined, options);
  else runLater(generationJob(size, options), 'RANDOMPRIMEREQUEST', callback);
}

/** @type {(candidate: unknown, options: any, callback?: Function) => void} */
function checkPrime(candidate, options, callback) {
  if (typeof options === 'function') checkPrime(candidate, undefined, options);
  else runLater(checkJob(candidate, options), 'CHECKPRIMEREQUEST', callback);
}

/** @type {(size: number, options?: object) => ArrayBuffer | bigint} */
const generatePrimeSync = (size, options) => runNow(generationJob(size, options));

/** @type {(candidate: unknown, options?: object) => boolean} */
const checkPrimeSync = (candidate, options) => runNow(checkJob(candidate, options));

module.exports = { checkPrime, checkPrimeSync, generatePrime, generatePrimeSync };
