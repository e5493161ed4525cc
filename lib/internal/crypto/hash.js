// Hash, Hmac and crypto.hash.
'use strict';

const { Buffer } = require('buffer');
const { toInput, toOutput, toSecret } = require('internal/crypto/bytes');
const { Digester, asLatin1, digestOf, findHash, hashNamed, isAscii } = require('internal/crypto/digester');
const { ERR_CRYPTO_HASH_FINALIZED, ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH } = require('internal/crypto/errors');
const { inheritTransform, kStreamOptions } = require('internal/crypto/lazy_stream');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { deprecate, warnDeprecated } = require('internal/util/deprecate');
const { validateString, validateUint32 } = require('internal/validators');

const kDigester = Symbol('digester');
const kFlushed = Symbol('flushed');

/** @typedef {import('./digester').HashInfo} HashInfo */

/** @type {(info: HashInfo, outputLength: unknown, name: string) => number} */
function outputSize(info, outputLength, name) {
  if (outputLength !== undefined) {
    validateUint32(outputLength, name);
    return Number(outputLength);
  }
  if (info.extendable) {
    warnDeprecated('Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.', 'DEP0198');
  }
  return info.size;
}

/** @type {(info: HashInfo, options: any) => number} */
function checkedSize(info, options) {
  const size = outputSize(info, options?.outputLength, 'options.outputLength');
  if (size !== info.size && !info.extendable) throw ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH();
  return size;
}

/** @param {any} hash */
function running(hash) {
  const digester = hash[kDigester];
  if (digester === null) throw ERR_CRYPTO_HASH_FINALIZED();
  return /** @type {Digester} */ (digester);
}

/** @type {(hash: any, encoding?: any) => any} */
function finish(hash, encoding) {
  const digester = running(hash);
  const name = encoding === undefined ? undefined : `${encoding}`;
  hash[kDigester] = null;
  return digester.finish(name);
}

/**
 * @this {any}
 * @param {any} algorithm
 * @param {any} [options]
 * @returns {any}
 */
function Hash(algorithm, options) {
  if (!new.target && !(this instanceof Hash)) return new /** @type {any} */ (Hash)(algorithm, options);
  if (algorithm instanceof Digester) {
    this[kDigester] = algorithm;
  } else {
    validateString(algorithm, 'algorithm');
    const info = findHash(algorithm);
    if (info === undefined) throw new Error('Digest method not supported');
    this[kDigester] = new Digester(info, checkedSize(info, options));
  }
  this[kStreamOptions] = options;
}

/**
 * @this {any}
 * @param {string} algorithm
 * @param {any} key
 * @param {any} [options]
 * @returns {any}
 */
function Hmac(algorithm, key, options) {
  if (!new.target && !(this instanceof Hmac)) return new /** @type {any} */ (Hmac)(algorithm, key, options);
  validateString(algorithm, 'hmac');
  const encoding = options?.encoding ?? undefined;
  if (encoding !== undefined) validateString(encoding, 'options.encoding');
  const isLatin1 = typeof key === 'string' && encoding === undefined && isAscii(key);
  const secret = isLatin1 ? key : asLatin1(toSecret(key, 'key', encoding));
  const info = hashNamed(algorithm);
  this[kDigester] = new Digester(info, info.size, secret);
  this[kStreamOptions] = options;
}

/** @type {Record<string, (this: any, ...args: any[]) => any>} */
const sharedMethods = {
  update(data, encoding) {
    running(this).update(toInput(data, encoding));
    return this;
  },
  _transform(chunk, encoding, callback) {
    this[kDigester]?.update(toInput(chunk, encoding));
    callback();
  },
};

/** @type {typeof sharedMethods} */
const hashMethods = {
  copy(options) {
    const digester = running(this);
    return Hash(digester.copy(checkedSize(digester.info, options)), options);
  },
  digest(encoding) {
    // A digest that was piped on can still be asked for, once.
    const flushed = this[kFlushed];
    if (flushed === undefined) return finish(this, encoding);
    this[kFlushed] = undefined;
    return toOutput(flushed, encoding);
  },
  _flush(callback) {
    if (this[kDigester] !== null) {
      this[kFlushed] = finish(this);
      this.push(Buffer.from(this[kFlushed]));
    }
    callback();
  },
};

/** @type {typeof sharedMethods} */
const hmacMethods = {
  digest(encoding) {
    return this[kDigester] === null ? toOutput(Buffer.alloc(0), encoding) : finish(this, encoding);
  },
  _flush(callback) {
    this.push(this.digest());
    callback();
  },
};

inheritTransform(Hash);
inheritTransform(Hmac);
Object.assign(Hash.prototype, sharedMethods, hashMethods);
Object.assign(Hmac.prototype, sharedMethods, hmacMethods);

/** @type {(algorithm: string, options?: object) => any} */
const createHash = (algorithm, options) => new /** @type {any} */ (Hash)(algorithm, options);

/** @type {(algorithm: string, key: unknown, options?: object) => any} */
const createHmac = (algorithm, key, options) => new /** @type {any} */ (Hmac)(algorithm, key, options);

/** @type {(algorithm: string, input: any, options?: any) => any} */
function hash(algorithm, input, options) {
  validateString(algorithm, 'algorithm');
  if (typeof input !== 'string' && !ArrayBuffer.isView(input)) {
    throw ERR_INVALID_ARG_TYPE('input', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
  }
  const isObject = typeof options === 'object' && options !== null;
  if (!isObject && options !== undefined && typeof options !== 'string') {
    throw ERR_INVALID_ARG_TYPE('options', 'Object', options);
  }
  const encoding = (isObject ? options.outputEncoding : options) ?? 'hex';
  if (encoding !== 'hex') {
    validateString(encoding, 'outputEncoding');
    if (encoding.toLowerCase() !== 'buffer' && !Buffer.isEncoding(encoding)) {
      throw ERR_INVALID_ARG_VALUE('outputEncoding', encoding);
    }
  }
  const info = findHash(algorithm);
  if (info === undefined) throw new Error(`Digest method ${algorithm} is not supported`);
  const size = outputSize(info, isObject ? options.outputLength : undefined, 'outputLength');
  if (size !== info.size && !info.extendable) {
    throw new Error(`Output length ${size} is invalid for ${algorithm}, which does not support XOF`);
  }
  return digestOf(info, toInput(input), size, encoding);
}

module.exports = {
  Hash: deprecate(Hash, 'crypto.Hash constructor is deprecated.', 'DEP0179'),
  Hmac: deprecate(Hmac, 'crypto.Hmac constructor is deprecated.', 'DEP0181'),
  createHash,
  createHmac,
  getHashes: () => binding('crypto').hashNames().sort(),
  hash,
};
