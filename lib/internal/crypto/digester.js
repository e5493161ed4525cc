// A running hash or HMAC. Short input waits here in strings, so most digests take one crossing and no Go resource.
'use strict';

const { toBuffer, toOutput } = require('internal/crypto/bytes');
const { ERR_CRYPTO_INVALID_DIGEST } = require('internal/crypto/errors');
const { disposeWith } = require('internal/resources');

const ops = binding('crypto');
const { decodeLatin1, utf8Length } = native('bytes');

/** @typedef {{ index: number, name: string, size: number, blockSize: number, extendable: boolean }} HashInfo */

// Past this much input, a resource costs little beside the hashing.
const MOST_HELD = 4096;

/** @type {Map<string, HashInfo>} */
const knownHashes = new Map();

/** @type {string | undefined} */
let lastName;
/** @type {HashInfo | undefined} */
let lastInfo;

/**
 * @param {string} name
 * @returns {HashInfo | undefined}
 */
function findHash(name) {
  if (name === lastName) return lastInfo;
  lastInfo = knownHashes.get(name);
  if (lastInfo === undefined) {
    lastInfo = ops.findHash(name) ?? undefined;
    if (lastInfo !== undefined && knownHashes.size < 256) knownHashes.set(name, lastInfo);
  }
  lastName = name;
  return lastInfo;
}

/** @param {string} name */
function hashNamed(name) {
  const info = findHash(name);
  if (info === undefined) throw ERR_CRYPTO_INVALID_DIGEST(`Invalid digest: ${name}`);
  return info;
}

/**
 * The number of an encoding that Go writes itself, or 0 for a Buffer.
 * @param {unknown} encoding
 */
function formOf(encoding) {
  if (encoding === 'hex') return 1;
  if (encoding === 'base64') return 2;
  return encoding === 'base64url' ? 3 : 0;
}

/**
 * The first argument of the ops for whole input.
 * @type {(info: HashInfo, form: number, keyed: boolean) => number}
 */
const modeOf = (info, form, keyed) => info.index | (form << 8) | (keyed ? 1 << 16 : 0);

/** @param {string} text */
const isAscii = (text) => text === '' || utf8Length(text) === text.length;

/**
 * An immutable copy of some bytes, one to a character.
 * @param {Uint8Array} bytes
 */
const asLatin1 = (bytes) => decodeLatin1(bytes, 0, bytes.length);

/** @type {(info: HashInfo, data: string | Uint8Array, size: number, encoding?: unknown) => any} */
function digestOf(info, data, size, encoding) {
  const form = formOf(encoding);
  const mode = modeOf(info, form, false);
  const result = size === info.size ? ops.hashOnce(mode, data) : ops.hashWhole(mode, null, null, data, size);
  return form === 0 ? toOutput(toBuffer(result), encoding) : result;
}

class Digester {
  /** Input not yet hashed: bytes as Latin-1, followed by `#text` as UTF-8. */
  #bytes = '';
  #text = '';
  #id = 0;
  #key;

  /**
   * @param {HashInfo} info
   * @param {number} [size]
   * @param {string | null} [key] of an HMAC, as Latin-1
   */
  constructor(info, size = info.size, key = null) {
    this.info = info;
    this.size = size;
    this.#key = key;
  }

  /** @param {string | Uint8Array} data */
  update(data) {
    const fits = this.#bytes.length + this.#text.length + data.length <= MOST_HELD;
    if (typeof data === 'string') {
      // The halves of a surrogate pair, given apart, must not join.
      if (this.#text !== '' && (!fits || (data.charCodeAt(0) & 0xfc00) === 0xdc00)) this.#flush();
      this.#text += data;
    } else if (fits && isAscii(this.#text)) {
      this.#bytes += this.#text + asLatin1(data);
      this.#text = '';
    } else {
      if (this.#text !== '') this.#flush();
      this.#flush(data);
    }
  }

  /** @param {string | Uint8Array} [tail] */
  #flush(tail = this.#text) {
    this.#id ||= disposeWith(this, ops.openHasher(this.info.index, this.#key !== null, this.#key));
    ops.hasherUpdate(this.#id, this.#bytes, tail);
    this.#bytes = this.#text = '';
  }

  /** @param {number} size */
  copy(size) {
    const copy = new Digester(this.info, size);
    copy.#bytes = this.#bytes;
    copy.#text = this.#text;
    if (this.#id !== 0) copy.#id = disposeWith(copy, ops.hasherFork(this.#id));
    return copy;
  }

  /**
   * Call it once.
   * @param {string} [encoding]
   */
  finish(encoding) {
    if (this.#id === 0 && this.#key === null && this.#bytes === '')
      return digestOf(this.info, this.#text, this.size, encoding);
    const form = formOf(encoding);
    const result =
      this.#id === 0
        ? ops.hashWhole(modeOf(this.info, form, this.#key !== null), this.#key, this.#bytes, this.#text, this.size)
        : ops.hasherFinish(this.#id, this.#bytes, this.#text, this.size, form);
    return form === 0 ? toOutput(toBuffer(result), encoding) : result;
  }
}

module.exports = { Digester, asLatin1, digestOf, findHash, hashNamed, isAscii };
