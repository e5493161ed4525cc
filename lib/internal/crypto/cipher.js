// Cipheriv and Decipheriv.
'use strict';

const { Buffer } = require('buffer');
const { copyOf, toBuffer, toBytes, toInput, toSecret } = require('internal/crypto/bytes');
const { findCipher, takesIv } = require('internal/crypto/cipher_table');
const errors = require('internal/crypto/errors');
const { inheritTransform, kStreamOptions } = require('internal/crypto/lazy_stream');
const { normalizeEncoding } = require('internal/encoding/names');
const { ERR_INVALID_ARG_VALUE, ERR_UNKNOWN_ENCODING } = require('internal/errors');
const { disposeWith } = require('internal/resources');
const { isUint32, validateString } = require('internal/validators');

const ops = binding('crypto');
const kSession = Symbol('session');

/** @param {string} operation */
const badState = (operation) => errors.ERR_CRYPTO_INVALID_STATE(`Invalid state for operation ${operation}`);

const unsupportedState = () => new Error('Trying to add data in unsupported state');

/** @param {number} length */
const badTagLength = (length) => errors.ERR_CRYPTO_INVALID_AUTH_TAG(`Invalid authentication tag length: ${length}`);

/** @type {(options: any, name: string) => number | undefined} */
function lengthOption(options, name) {
  const length = options?.[name] ?? undefined;
  if (length !== undefined && !isUint32(length)) throw ERR_INVALID_ARG_VALUE(`options.${name}`, length);
  return length;
}

/**
 * Most sessions end before the next begins. Only the others need a finalizer, and get it then.
 * @type {Session | undefined}
 */
let newest;

/** One message on its way through a cipher. */
class Session {
  /** @type {Buffer | undefined} */
  tag;
  /** @type {import('string_decoder').StringDecoder | undefined} */
  decoder;
  /** @type {number | undefined} */
  announcedLength;

  /**
   * @param {boolean} decrypt
   * @param {string} name
   * @param {unknown} key
   * @param {unknown} iv
   * @param {any} options
   */
  constructor(decrypt, name, key, iv, options) {
    validateString(name, 'cipher');
    const secret = toSecret(key, 'key', options?.encoding);
    const nonce = iv === null ? Buffer.alloc(0) : toBytes(iv, 'iv');
    const wantedTag = lengthOption(options, 'authTagLength');
    const cipher = findCipher(name);
    if (cipher === undefined) throw errors.ERR_CRYPTO_UNKNOWN_CIPHER();
    if (!takesIv(cipher, nonce.length)) throw errors.ERR_CRYPTO_INVALID_IV();
    const { authentication } = cipher;
    this.tagLength = authentication ? (wantedTag ?? authentication.usualTag) : 0;
    if (this.tagLength === undefined) throw errors.ERR_CRYPTO_INVALID_AUTH_TAG(`authTagLength required for ${name}`);
    if (authentication?.takesTag(this.tagLength) === false) throw badTagLength(this.tagLength);
    if (secret.length !== cipher.keyLength) throw errors.ERR_CRYPTO_INVALID_KEYLEN();
    this.decrypt = decrypt;
    /** CCM spends what its nonce leaves of a block on the length of the message. */
    this.longest = cipher.mode === 'ccm' ? Math.min(256 ** (15 - nonce.length), 2 ** 31) - 1 : undefined;
    /** Zero once the message has ended. */
    this.id = ops.openCipher(cipher.index, decrypt, secret, nonce, this.tagLength);
    if (newest?.id) disposeWith(newest, newest.id);
    newest = this;
  }

  /** @param {string | Uint8Array} data */
  update(data) {
    if (this.longest !== undefined) {
      const length = Buffer.byteLength(data);
      if (length > this.longest) throw errors.ERR_CRYPTO_INVALID_MESSAGELEN();
      if (length !== (this.announcedLength ?? length)) throw unsupportedState();
    }
    if (this.id === 0) throw unsupportedState();
    return toBuffer(ops.cipherUpdate(this.id, data));
  }

  final() {
    const { id } = this;
    if (id === 0) throw errors.ERR_CRYPTO_INVALID_STATE();
    this.id = 0;
    const result = ops.cipherFinal(id);
    if (this.decrypt || this.tagLength === 0) return toBuffer(result);
    this.tag = toBuffer(result.slice(0, this.tagLength));
    return toBuffer(result.slice(this.tagLength));
  }

  /** @type {(output: Buffer, encoding: any, isLast: boolean) => string | Buffer} */
  encode(output, encoding, isLast) {
    if (!encoding || encoding === 'buffer') return output;
    const name = normalizeEncoding(encoding);
    if (name === undefined) throw ERR_UNKNOWN_ENCODING(encoding);
    this.decoder ??= new (require('string_decoder').StringDecoder)(name);
    const { encoding: first } = /** @type {any} */ (this.decoder);
    if (name !== first) throw ERR_INVALID_ARG_VALUE('outputEncoding', encoding, `cannot be changed from '${first}'`);
    return isLast ? this.decoder.end(output) : this.decoder.write(output);
  }
}

/**
 * @this {any}
 * @param {string} cipher
 * @param {unknown} key
 * @param {unknown} iv
 * @param {object} [options]
 * @returns {any}
 */
function Cipheriv(cipher, key, iv, options) {
  if (!new.target && !(this instanceof Cipheriv)) return new /** @type {any} */ (Cipheriv)(cipher, key, iv, options);
  this[kSession] = new Session(false, cipher, key, iv, options);
  this[kStreamOptions] = options;
}

/**
 * @this {any}
 * @param {string} cipher
 * @param {unknown} key
 * @param {unknown} iv
 * @param {object} [options]
 * @returns {any}
 */
function Decipheriv(cipher, key, iv, options) {
  if (!new.target && !(this instanceof Decipheriv))
    return new /** @type {any} */ (Decipheriv)(cipher, key, iv, options);
  this[kSession] = new Session(true, cipher, key, iv, options);
  this[kStreamOptions] = options;
}

/** @type {(stream: any, produce: () => Buffer, callback: Function) => void} */
function pushResult(stream, produce, callback) {
  let output;
  try {
    output = produce();
  } catch (error) {
    return callback(error);
  }
  stream.push(output);
  callback();
}

/** @type {Record<string, (this: Record<symbol, Session>, ...args: any[]) => any>} */
const methods = {
  update(data, inputEncoding, outputEncoding) {
    const session = this[kSession];
    return session.encode(session.update(toInput(data, inputEncoding)), outputEncoding, false);
  },
  final(outputEncoding) {
    const session = this[kSession];
    return session.encode(session.final(), outputEncoding, true);
  },
  setAutoPadding(padded) {
    const { id } = this[kSession];
    if (id === 0) throw badState('setAutoPadding');
    ops.cipherSetPadding(id, Boolean(padded));
    return this;
  },
  setAAD(data, options) {
    const session = this[kSession];
    const bytes = toBytes(data, 'aadbuf', options?.encoding);
    const length = lengthOption(options, 'plaintextLength');
    if (session.longest !== undefined) {
      if (length === undefined) throw errors.missingArgument('options.plaintextLength required for CCM mode with AAD');
      if (length > session.longest) throw errors.ERR_CRYPTO_INVALID_MESSAGELEN();
      session.announcedLength = length;
    }
    if (session.id === 0 || !ops.cipherAuthenticate(session.id, bytes)) throw badState('setAAD');
    return this;
  },
  _transform(chunk, encoding, callback) {
    pushResult(this, () => this[kSession].update(toInput(chunk, encoding)), callback);
  },
  _flush(callback) {
    pushResult(this, () => this[kSession].final(), callback);
  },
};

/** @type {typeof methods} */
const tagMethods = {
  getAuthTag() {
    const { tag } = this[kSession];
    if (tag === undefined) throw badState('getAuthTag');
    return copyOf(tag);
  },
  setAuthTag(tag, encoding) {
    const session = this[kSession];
    const bytes = toBytes(tag, 'buffer', encoding);
    if (session.id === 0 || session.tagLength === 0 || session.tag !== undefined) throw badState('setAuthTag');
    if (bytes.length !== session.tagLength) throw badTagLength(bytes.length);
    session.tag = copyOf(bytes);
    ops.cipherSetTag(session.id, session.tag);
    return this;
  },
};

inheritTransform(Cipheriv);
inheritTransform(Decipheriv);
Object.assign(Cipheriv.prototype, methods, { getAuthTag: tagMethods.getAuthTag });
Object.assign(Decipheriv.prototype, methods, { setAuthTag: tagMethods.setAuthTag });

/** @typedef {(cipher: string, key: unknown, iv: unknown, options?: object) => any} CreateCipher */

/** @type {CreateCipher} */
const createCipheriv = (cipher, key, iv, options) => new /** @type {any} */ (Cipheriv)(cipher, key, iv, options);

/** @type {CreateCipher} */
const createDecipheriv = (cipher, key, iv, options) => new /** @type {any} */ (Decipheriv)(cipher, key, iv, options);

module.exports = { Cipheriv, Decipheriv, createCipheriv, createDecipheriv };
