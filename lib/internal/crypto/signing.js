// Sign, Verify, and their one-shot forms.
'use strict';

const { copyOf, toBytes, toInput, toOutput } = require('internal/crypto/bytes');
const { Digester, findHash, hashNamed } = require('internal/crypto/digester');
const errors = require('internal/crypto/errors');
const { run, runNow } = require('internal/crypto/job');
const { toAnyKey, toPrivateKey } = require('internal/crypto/key_input');
const { inheritWritable, kStreamOptions } = require('internal/crypto/lazy_stream');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isInt32, validateFunction, validateString } = require('internal/validators');

// The values that internal/binding/crypto/sign.go takes.
const ALREADY_HASHED = 1;
const CONCATENATED = 2;
const DEFAULT_HASH = -1;
const SALT_UNSET = -5;

const kDigester = Symbol('digester');

/**
 * The last arguments of the ops keySign and keyVerify.
 * @param {{ index: number } | undefined} hash
 * @param {any} options
 * @param {number} [flags]
 */
function signatureArguments(hash, options, flags = 0) {
  const {
    padding = 0,
    saltLength = SALT_UNSET,
    dsaEncoding = 'der',
    context,
  } = typeof options === 'object' ? options : /** @type {any} */ ({});
  if (!isInt32(padding)) throw ERR_INVALID_ARG_VALUE('options.padding', padding);
  if (!isInt32(saltLength)) throw ERR_INVALID_ARG_VALUE('options.saltLength', saltLength);
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
    throw ERR_INVALID_ARG_VALUE('options.dsaEncoding', dsaEncoding);
  const contextBytes = context === undefined ? null : copyOf(toBytes(context, 'options.context'));
  if (contextBytes?.length > 255) throw errors.outOfRange('context string must be at most 255 bytes');
  return [
    hash?.index ?? DEFAULT_HASH,
    flags | (dsaEncoding === 'der' ? 0 : CONCATENATED),
    padding,
    saltLength,
    contextBytes,
  ];
}

/** @param {any} algorithm */
function optionalHash(algorithm) {
  if (algorithm === undefined || algorithm === null) return undefined;
  validateString(algorithm, 'algorithm');
  return hashNamed(algorithm);
}

/**
 * Bytes that cannot change while the pool reads them.
 * @type {(value: unknown, name: string, callback: unknown) => string | Uint8Array}
 */
function steady(value, name, callback) {
  if (typeof value === 'string') return value;
  const bytes = toBytes(value, name);
  return callback === undefined ? bytes : copyOf(bytes);
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, callback?: Function) => Buffer | undefined} */
function sign(algorithm, data, key, callback) {
  const hash = optionalHash(algorithm);
  if (callback !== undefined) validateFunction(callback, 'callback');
  const message = steady(data, 'data', callback);
  if (!key) throw errors.ERR_CRYPTO_SIGN_KEY_REQUIRED();
  const args = [toPrivateKey(key).handle.id, message, ...signatureArguments(hash, key)];
  return run({ op: 'keySign', args }, 'SIGNREQUEST', callback);
}

/** @type {(algorithm: unknown, data: unknown, key: unknown, signature: unknown, callback?: Function) => boolean | undefined} */
function verify(algorithm, data, key, signature, callback) {
  const hash = optionalHash(algorithm);
  if (callback !== undefined) validateFunction(callback, 'callback');
  const inputs = [steady(data, 'data', callback), steady(signature, 'signature', callback)];
  const args = [toAnyKey(key).handle.id, inputs[1], inputs[0], ...signatureArguments(hash, key)];
  return run({ op: 'keyVerify', args }, 'SIGNREQUEST', callback);
}

/** @type {(signer: any, algorithm: string, options: unknown) => void} */
function initialize(signer, algorithm, options) {
  validateString(algorithm, 'algorithm');
  const info = findHash(algorithm.toLowerCase() === 'dss1' ? 'sha1' : algorithm);
  if (info === undefined) throw errors.ERR_CRYPTO_INVALID_DIGEST();
  signer[kDigester] = new Digester(info);
  signer[kStreamOptions] = options;
}

/** @type {(signer: any) => Digester} */
function running(signer) {
  if (signer[kDigester] === null) throw errors.ERR_CRYPTO_INVALID_STATE('Not initialised');
  return signer[kDigester];
}

/**
 * Ends the hash, and returns the arguments of an op from the digest on.
 * @type {(signer: any, options: unknown) => unknown[]}
 */
function finish(signer, options) {
  const digester = running(signer);
  const rest = signatureArguments(digester.info, options, ALREADY_HASHED);
  signer[kDigester] = null;
  return [digester.finish(), ...rest];
}

/**
 * @this {any}
 * @param {string} algorithm
 * @param {object} [options]
 * @returns {any}
 */
function Sign(algorithm, options) {
  if (!new.target && !(this instanceof Sign)) return new /** @type {any} */ (Sign)(algorithm, options);
  initialize(this, algorithm, options);
}

/**
 * @this {any}
 * @param {string} algorithm
 * @param {object} [options]
 * @returns {any}
 */
function Verify(algorithm, options) {
  if (!new.target && !(this instanceof Verify)) return new /** @type {any} */ (Verify)(algorithm, options);
  initialize(this, algorithm, options);
}

/** @type {Record<string, (this: any, ...args: any[]) => any>} */
const methods = {
  update(data, encoding) {
    running(this).update(toInput(data, encoding));
    return this;
  },
  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },
  sign(key, encoding) {
    if (!key) throw errors.ERR_CRYPTO_SIGN_KEY_REQUIRED();
    const { handle } = toPrivateKey(key, 'privateKey');
    return toOutput(runNow({ op: 'keySign', args: [handle.id, ...finish(this, key)] }), encoding);
  },
  verify(key, signature, encoding) {
    const bytes = toBytes(signature, 'signature', encoding);
    const { handle } = toAnyKey(key);
    return runNow({ op: 'keyVerify', args: [handle.id, bytes, ...finish(this, key)] });
  },
};

const { update, _write } = methods;
inheritWritable(Sign);
inheritWritable(Verify);
Object.assign(Sign.prototype, { update, _write, sign: methods.sign });
Object.assign(Verify.prototype, { update, _write, verify: methods.verify });

/** @type {(algorithm: string, options?: object) => any} */
const createSign = (algorithm, options) => new /** @type {any} */ (Sign)(algorithm, options);

/** @type {(algorithm: string, options?: object) => any} */
const createVerify = (algorithm, options) => new /** @type {any} */ (Verify)(algorithm, options);

module.exports = { Sign, Verify, createSign, createVerify, sign, signatureArguments, verify };
