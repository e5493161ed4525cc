// Buffer's encodings. Callers have checked that each range lies within its bytes.
'use strict';

const { base64Size, checkTextLength, fromBase64, fromHex, toBase64, toHex } = require('internal/buffer/radix');
const { normalizeEncoding } = require('internal/encoding/names');
const { ERR_UNKNOWN_ENCODING } = require('internal/errors');

const natives = native('bytes');
const { decodeIfAscii, decodeLatin1, decodeUtf16, decodeUtf8 } = natives;
const { encodeLatin1, encodeUtf16, encodeUtf8, utf8Length } = natives;

/** @typedef {(bytes: Uint8Array, start: number, end: number) => string} Decode */
/** @typedef {(bytes: Uint8Array, start: number, room: number, text: string) => number} Encode */
/**
 * `size` is exact, except for malformed base64 and hex, which take less.
 * @typedef {{ decode: Decode, encode: Encode, size: (text: string) => number }} Codec
 */

// Up to this many characters, a loop beats a call to the shim.
const SHORT_TEXT = 24;

/** @type {Codec} */
const utf8 = {
  decode: decodeUtf8,
  encode(bytes, start, room, text) {
    const { length } = text;
    if (length > SHORT_TEXT || length > room) return encodeUtf8(bytes, start, room, text);
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      if (code > 0x7f) return encodeUtf8(bytes, start, room, text);
      bytes[start + i] = code;
    }
    return length;
  },
  size(text) {
    if (text.length > SHORT_TEXT / 2) return utf8Length(text);
    let seen = 0;
    for (let i = 0; i < text.length; i++) seen |= text.charCodeAt(i);
    return seen > 0x7f ? utf8Length(text) : text.length;
  },
};

/** @type {Codec} */
const latin1 = {
  decode: decodeLatin1,
  encode(bytes, start, room, text) {
    const size = Math.min(room, text.length);
    if (size > SHORT_TEXT) return encodeLatin1(bytes, start, room, text);
    for (let i = 0; i < size; i++) bytes[start + i] = text.charCodeAt(i);
    return size;
  },
  size: (text) => text.length,
};

/**
 * Decodes as Latin-1 with the top bit of each byte cleared.
 * @type {Decode}
 */
function decodeAscii(bytes, start, end) {
  checkTextLength(end - start);
  const text = decodeIfAscii(bytes, start, end);
  if (text !== undefined) return text;
  const cleared = new Uint8Array(end - start);
  for (let i = 0; i < cleared.length; i++) cleared[i] = bytes[start + i] & 0x7f;
  return decodeLatin1(cleared, 0, cleared.length);
}

/** @type {Record<string, Codec>} */
const codecs = {
  utf8,
  latin1,
  ascii: { decode: decodeAscii, encode: latin1.encode, size: latin1.size },
  utf16le: { decode: decodeUtf16, encode: encodeUtf16, size: (text) => text.length * 2 },
  hex: { decode: toHex, encode: fromHex, size: (text) => text.length >>> 1 },
  base64: { decode: (bytes, start, end) => toBase64(bytes, start, end, false), encode: fromBase64, size: base64Size },
  base64url: { decode: (bytes, start, end) => toBase64(bytes, start, end, true), encode: fromBase64, size: base64Size },
};

/**
 * @param {any} encoding
 * @returns {Codec | undefined}
 */
function findCodec(encoding) {
  // Named loads, which the compiler folds where the encoding is a literal.
  switch (encoding) {
    case undefined:
    case 'utf8':
    case 'utf-8':
      return utf8;
    case 'latin1':
      return latin1;
    case 'hex':
      return codecs.hex;
    case 'base64':
      return codecs.base64;
    default:
      return encoding === '' ? undefined : codecs[normalizeEncoding(`${encoding}`)];
  }
}

/** @param {any} encoding */
function codecFor(encoding) {
  const codec = findCodec(encoding);
  if (codec === undefined) throw ERR_UNKNOWN_ENCODING(typeof encoding === 'object' ? `${encoding}` : encoding);
  return codec;
}

module.exports = { codecFor, codecs, findCodec, utf8 };
