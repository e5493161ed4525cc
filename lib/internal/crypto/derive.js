// Key derivation: PBKDF2, HKDF, scrypt and Argon2.
'use strict';

const { toArrayBuffer, toBytes, toSecret } = require('internal/crypto/bytes');
const { hashNamed } = require('internal/crypto/digester');
const { ERR_CRYPTO_INVALID_KEYLEN, ERR_CRYPTO_INVALID_SCRYPT_PARAMS } = require('internal/crypto/errors');
const { runLater, runNow } = require('internal/crypto/job');
const { ERR_INCOMPATIBLE_OPTION_PAIR, ERR_NOT_SUPPORTED, ERR_OUT_OF_RANGE } = require('internal/errors');
const check = require('internal/validators');

/** @typedef {import('./job').Job} Job */

/** @type {(password: unknown, salt: unknown, iterations: number, keylen: number, digest: string) => Job} */
function pbkdf2Job(password, salt, iterations, keylen, digest) {
  check.validateString(digest, 'digest');
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  check.validateInt32(iterations, 'iterations', 1);
  check.validateInt32(keylen, 'keylen', 0);
  return { op: 'derivePbkdf2', args: [hashNamed(digest).index, ...inputs, iterations, keylen] };
}

/** @type {(digest: string, ikm: unknown, salt: unknown, info: unknown, length: number) => Job} */
function hkdfJob(digest, ikm, salt, info, length) {
  check.validateString(digest, 'digest');
  const inputs = [toSecret(ikm, 'ikm'), toBytes(salt, 'salt'), toBytes(info, 'info')];
  check.validateInteger(length, 'length', 0);
  if (inputs[2].length > 1024)
    throw ERR_OUT_OF_RANGE('info', 'must not contain more than 1024 bytes', inputs[2].length);
  const hash = hashNamed(digest);
  if (length > 255 * hash.size) throw ERR_CRYPTO_INVALID_KEYLEN();
  return { op: 'deriveHkdf', args: [hash.index, ...inputs, length], finish: toArrayBuffer };
}

/**
 * An option of scrypt, which has two names. Zero means the usual value.
 * @type {(options: any, short: string, long: string, usual: number) => number}
 */
function scryptOption(options, short, long, usual) {
  const given = [short, long].filter((name) => options?.[name] !== undefined);
  if (given.length === 2) throw ERR_INCOMPATIBLE_OPTION_PAIR(short, long);
  if (given.length === 0) return usual;
  const value = options[given[0]];
  check.validateUint32(value, given[0]);
  return value || usual;
}

/** @type {(password: unknown, salt: unknown, keylen: number, options: any) => Job} */
function scryptJob(password, salt, keylen, options) {
  const inputs = [toBytes(password, 'password'), toBytes(salt, 'salt')];
  check.validateInt32(keylen, 'keylen', 0);
  const cost = scryptOption(options, 'N', 'cost', 16384);
  const blockSize = scryptOption(options, 'r', 'blockSize', 8);
  const parallelism = scryptOption(options, 'p', 'parallelization', 1);
  const { maxmem = 0 } = options ?? {};
  check.validateInteger(maxmem, 'maxmem', 0);
  if (cost < 2 || (cost & (cost - 1)) !== 0) throw ERR_CRYPTO_INVALID_SCRYPT_PARAMS();
  const memory = 128 * blockSize * (cost + parallelism + 2);
  if (memory > (maxmem || 32 << 20) || blockSize * parallelism >= 2 ** 30 || cost >= 2 ** (16 * blockSize)) {
    throw ERR_CRYPTO_INVALID_SCRYPT_PARAMS(
      'Invalid scrypt params: error:030000AC:digital envelope routines::memory limit exceeded',
    );
  }
  return { op: 'deriveScrypt', args: [...inputs, cost, blockSize, parallelism, keylen] };
}

/** @type {(algorithm: string, parameters: any) => Job} */
function argon2Job(algorithm, parameters) {
  check.validateString(algorithm, 'algorithm');
  check.validateOneOf(algorithm, 'algorithm', ['argon2d', 'argon2i', 'argon2id']);
  check.validateObject(parameters, 'parameters');
  const { parallelism, tagLength, memory, passes, secret = '', associatedData = '' } = parameters;
  const message = toBytes(parameters.message, 'parameters.message');
  const nonce = toBytes(parameters.nonce, 'parameters.nonce');
  const most = 2 ** 32 - 1;
  check.validateInteger(nonce.length, 'parameters.nonce.byteLength', 8, most);
  check.validateInteger(parallelism, 'parameters.parallelism', 1, 2 ** 24 - 1);
  check.validateInteger(tagLength, 'parameters.tagLength', 4, most);
  check.validateInteger(memory, 'parameters.memory', 8 * parallelism, most);
  check.validateUint32(passes, 'parameters.passes', true);
  if (algorithm === 'argon2d') throw ERR_NOT_SUPPORTED('Argon2d');
  if (parallelism > 255) throw ERR_NOT_SUPPORTED('Argon2 with a parallelism over 255');
  if (toBytes(secret, 'parameters.secret').length + toBytes(associatedData, 'parameters.associatedData').length > 0) {
    throw ERR_NOT_SUPPORTED('Argon2 with a secret or associated data');
  }
  return {
    op: 'deriveArgon2',
    args: [algorithm === 'argon2id', message, nonce, passes, memory, parallelism, tagLength],
  };
}

/** @type {Record<string, (...args: any[]) => any>} */
const api = {
  pbkdf2(password, salt, iterations, keylen, digest, callback) {
    const name = typeof digest === 'function' ? undefined : digest;
    runLater(pbkdf2Job(password, salt, iterations, keylen, name), 'PBKDF2REQUEST', callback);
  },
  pbkdf2Sync: (password, salt, iterations, keylen, digest) =>
    runNow(pbkdf2Job(password, salt, iterations, keylen, digest)),
  hkdf(digest, ikm, salt, info, length, callback) {
    runLater(hkdfJob(digest, ikm, salt, info, length), 'DERIVEBITSREQUEST', callback);
  },
  hkdfSync: (digest, ikm, salt, info, length) => runNow(hkdfJob(digest, ikm, salt, info, length)),
  scrypt(password, salt, keylen, options, callback) {
    const job = scryptJob(password, salt, keylen, callback === undefined ? undefined : options);
    runLater(job, 'SCRYPTREQUEST', callback === undefined ? options : callback);
  },
  scryptSync: (password, salt, keylen, options) => runNow(scryptJob(password, salt, keylen, options)),
  argon2: (algorithm, parameters, callback) => runLater(argon2Job(algorithm, parameters), 'ARGON2REQUEST', callback),
  argon2Sync: (algorithm, parameters) => runNow(argon2Job(algorithm, parameters)),
};

module.exports = { ...api, argon2Job };
