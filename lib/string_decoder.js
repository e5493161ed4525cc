// node:string_decoder: decodes bytes that arrive in pieces, holding back a character that is split between two.
'use strict';

const { codecs } = require('internal/buffer/codecs');
const { FastBuffer, bytesOf } = require('internal/buffer/fast');
const { normalizeEncoding } = require('internal/encoding/names');
const { ERR_INVALID_THIS, ERR_UNKNOWN_ENCODING } = require('internal/errors');
const { validateBuffer } = require('internal/validators');

/** @param {number} byte */
const isContinuation = (byte) => (byte & 0xc0) === 0x80;

/** @param {number} highByte */
const isLeadSurrogate = (highByte) => (highByte & 0xfc) === 0xd8;

/**
 * The length of the UTF-8 sequence that a byte begins.
 * @param {number} lead
 */
const sequenceLength = (lead) => (lead < 0xc0 || lead > 0xf7 ? 1 : Math.clz32(~lead << 24));

/** Each returns how many bytes at the end of a range belong to an unfinished character. */
/** @type {Record<string, (bytes: Uint8Array, start: number, end: number) => number>} */
const unfinished = {
  utf8(bytes, start, end) {
    for (let size = 1; size <= 3 && end - size >= start; size++) {
      if (!isContinuation(bytes[end - size])) return sequenceLength(bytes[end - size]) > size ? size : 0;
    }
    return 0;
  },
  utf16le(bytes, start, end) {
    const odd = (end - start) % 2;
    return odd === 0 && end > start && isLeadSurrogate(bytes[end - 1]) ? 2 : odd;
  },
  base64: (_bytes, start, end) => (end - start) % 3,
};
unfinished.base64url = unfinished.base64;

class Pieces {
  held = new FastBuffer(4);
  heldSize = 0;

  /** @param {string} encoding */
  constructor(encoding) {
    this.encoding = encoding;
    this.decode = codecs[encoding].decode;
    this.unfinished = unfinished[encoding];
  }

  /** The size of the character whose first bytes are held. */
  get wanted() {
    if (this.heldSize === 0) return 0;
    if (this.encoding === 'utf8') return sequenceLength(this.held[0]);
    if (this.encoding === 'utf16le') return this.heldSize > 1 && isLeadSurrogate(this.held[1]) ? 4 : 2;
    return 3;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    let start = 0;
    let text = '';
    while (this.heldSize > 0 && start < bytes.length) {
      const interrupted = this.encoding === 'utf8' && !isContinuation(bytes[start]);
      if (!interrupted) this.held[this.heldSize++] = bytes[start++];
      if (interrupted || this.heldSize === this.wanted) text = this.flush();
    }
    const end = bytes.length - (this.unfinished?.(bytes, start, bytes.length) ?? 0);
    for (let at = end; at < bytes.length; at++) this.held[this.heldSize++] = bytes[at];
    return start < end ? text + this.decode(bytes, start, end) : text;
  }

  flush() {
    const size = this.heldSize;
    this.heldSize = 0;
    return size > 0 ? this.decode(this.held, 0, size) : '';
  }
}

const kPieces = Symbol('pieces');

/**
 * @param {any} decoder
 * @returns {Pieces}
 */
function piecesOf(decoder) {
  const pieces = decoder?.[kPieces];
  if (pieces === undefined) throw ERR_INVALID_THIS('StringDecoder');
  return pieces;
}

/**
 * Not a class, as packages call it on objects of their own.
 * @param {string} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = normalizeEncoding(encoding);
  if (this.encoding === undefined) throw ERR_UNKNOWN_ENCODING(encoding);
  this[kPieces] = new Pieces(this.encoding);
}

/** @param {string | ArrayBufferView} chunk */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  validateBuffer(chunk, 'buf');
  return piecesOf(this).write(bytesOf(chunk));
};

/** @param {string | ArrayBufferView} [chunk] */
StringDecoder.prototype.end = function end(chunk) {
  return (chunk === undefined ? '' : this.write(chunk)) + piecesOf(this).flush();
};

/**
 * @param {Buffer} chunk
 * @param {number} offset
 */
StringDecoder.prototype.text = function text(chunk, offset) {
  piecesOf(this).heldSize = 0;
  return this.write(chunk.slice(offset));
};

/** @type {Record<string, (pieces: Pieces) => unknown>} */
const legacyState = {
  lastChar: (pieces) => pieces.held,
  lastNeed: (pieces) => pieces.wanted - pieces.heldSize,
  lastTotal: (pieces) => pieces.wanted,
};
for (const [name, read] of Object.entries(legacyState)) {
  Object.defineProperty(StringDecoder.prototype, name, {
    enumerable: true,
    configurable: true,
    get() {
      return read(piecesOf(this));
    },
  });
}

module.exports = { StringDecoder };
