// Base64 and hex. V8 and simdutf do well-formed input. The loops here do what they refuse and Buffer forgives.
'use strict';

const { defineError } = require('internal/errors');

const MAX_STRING_LENGTH = 2 ** 29 - 24;
const SHORT_HEX = 24;
const NOT_A_DIGIT = 255;
const PADDING = 0x3d;

const ERR_STRING_TOO_LONG = defineError(
  'ERR_STRING_TOO_LONG',
  Error,
  `Cannot create a string longer than 0x${MAX_STRING_LENGTH.toString(16)} characters`,
);

// Its base64 and hex methods are not there yet while the snapshot is made.
const engine = /** @type {any} */ (Uint8Array.prototype);
const Bytes = Uint8Array;
const { decodeShortBase64, encodeBase64 } = native('bytes');
const URL_ALPHABET = { alphabet: 'base64url', omitPadding: true };

/**
 * Maps a character's low byte to its place in one of the alphabets.
 * @param {string[]} alphabets
 */
function digitTable(...alphabets) {
  const table = new Bytes(256).fill(NOT_A_DIGIT);
  for (const alphabet of alphabets) {
    for (let value = 0; value < alphabet.length; value++) table[alphabet.charCodeAt(value)] = value;
  }
  return table;
}

const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const base64Digits = digitTable(`${ALPHANUMERIC}+/`, `${ALPHANUMERIC}-_`);
const hexDigits = digitTable('0123456789abcdef', '0123456789ABCDEF');

/** @type {(bytes: Uint8Array, start: number, end: number) => Uint8Array} */
function part(bytes, start, end) {
  return start === 0 && end === bytes.length ? bytes : new Bytes(bytes.buffer, bytes.byteOffset + start, end - start);
}

/** @param {number} length */
function checkTextLength(length) {
  if (length > MAX_STRING_LENGTH) throw ERR_STRING_TOO_LONG();
}

/** @type {(bytes: Uint8Array, start: number, end: number, urlSafe: boolean) => string} */
function toBase64(bytes, start, end, urlSafe) {
  const text = decodeShortBase64(bytes, start, end, urlSafe);
  if (text !== undefined) return text;
  checkTextLength(Math.ceil((end - start) / 3) * 4);
  return engine.toBase64.call(part(bytes, start, end), urlSafe ? URL_ALPHABET : undefined);
}

/** @type {(bytes: Uint8Array, start: number, end: number) => string} */
function toHex(bytes, start, end) {
  checkTextLength((end - start) * 2);
  return engine.toHex.call(part(bytes, start, end));
}

/**
 * The most bytes that base64 text can hold.
 * @param {string} text
 */
function base64Size(text) {
  let digits = text.length;
  if (digits > 0 && text.charCodeAt(digits - 1) === PADDING) digits--;
  if (digits > 1 && text.charCodeAt(digits - 1) === PADDING) digits--;
  return (digits * 3) >>> 2;
}

/** @type {import('./codecs').Encode} */
function fromBase64(bytes, start, room, text) {
  return encodeBase64(bytes, start, room, text) ?? fromAnyBase64(bytes, start, room, text);
}

/** @type {import('./codecs').Encode} */
function fromAnyBase64(bytes, start, room, text) {
  const end = start + room;
  let at = start;
  let held = 0;
  let heldBits = 0;
  for (let i = 0; i < text.length && at < end; i++) {
    const code = text.charCodeAt(i);
    const digit = base64Digits[code & 0xff];
    if (code === PADDING) break;
    if (digit === NOT_A_DIGIT) continue;
    held = (held << 6) | digit;
    heldBits += 6;
    if (heldBits >= 8) {
      heldBits -= 8;
      bytes[at++] = held >> heldBits;
    }
  }
  return at - start;
}

/** @type {import('./codecs').Encode} */
function fromHex(bytes, start, room, text) {
  const size = Math.min(room, text.length >>> 1);
  if (text.length > SHORT_HEX && text.length % 2 === 0) {
    try {
      return engine.setFromHex.call(part(bytes, start, start + size), text).written;
    } catch {
      // Malformed: the loop takes what it can.
    }
  }
  for (let i = 0; i < size; i++) {
    const high = text.charCodeAt(2 * i);
    const low = text.charCodeAt(2 * i + 1);
    if ((high | low) > 0xff || (hexDigits[high] | hexDigits[low]) === NOT_A_DIGIT) return i;
    bytes[start + i] = (hexDigits[high] << 4) | hexDigits[low];
  }
  return size;
}

module.exports = { MAX_STRING_LENGTH, base64Size, checkTextLength, fromBase64, fromHex, part, toBase64, toHex };
