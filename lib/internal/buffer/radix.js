// Base64 and hex. V8's own methods do long, well-formed input. The loops here do short input, where they are
// quicker, and malformed input, which V8 refuses and Buffer forgives.
'use strict';

const { defineError } = require('internal/errors');

const MAX_STRING_LENGTH = 2 ** 29 - 24;
const SHORT_TEXT = 64;
const SHORT_HEX = 24;
const SHORT_BYTES = 48;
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
const { decodeLatin1 } = native('bytes');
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
const base64Codes = Bytes.from(`${ALPHANUMERIC}+/${ALPHANUMERIC}-_`, (digit) => digit.charCodeAt(0));
const shortText = new Bytes((SHORT_BYTES / 3) * 4);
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
function toShortBase64(bytes, start, end, urlSafe) {
  const alphabet = urlSafe ? 64 : 0;
  let size = 0;
  let at = start;
  for (; at < end; at += 3, size += 4) {
    const group = (bytes[at] << 16) | (at + 1 < end ? bytes[at + 1] << 8 : 0) | (at + 2 < end ? bytes[at + 2] : 0);
    shortText[size] = base64Codes[alphabet | (group >> 18)];
    shortText[size + 1] = base64Codes[alphabet | ((group >> 12) & 63)];
    shortText[size + 2] = base64Codes[alphabet | ((group >> 6) & 63)];
    shortText[size + 3] = base64Codes[alphabet | (group & 63)];
  }
  const digits = size - (at - end);
  for (let i = digits; i < size; i++) shortText[i] = PADDING;
  return decodeLatin1(shortText, 0, urlSafe ? digits : size);
}

/** @type {(bytes: Uint8Array, start: number, end: number, urlSafe: boolean) => string} */
function toBase64(bytes, start, end, urlSafe) {
  if (end - start <= SHORT_BYTES) return toShortBase64(bytes, start, end, urlSafe);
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
  if (text.length > SHORT_TEXT && room >= base64Size(text)) {
    const options = text.includes('-') || text.includes('_') ? URL_ALPHABET : undefined;
    try {
      return engine.setFromBase64.call(part(bytes, start, start + room), text, options).written;
    } catch {
      // Malformed: the loop takes what it can.
    }
  }
  const end = start + room;
  let at = start;
  let i = 0;
  for (; i + 4 <= text.length && at + 3 <= end; i += 4, at += 3) {
    const a = base64Digits[text.charCodeAt(i) & 0xff];
    const b = base64Digits[text.charCodeAt(i + 1) & 0xff];
    const c = base64Digits[text.charCodeAt(i + 2) & 0xff];
    const d = base64Digits[text.charCodeAt(i + 3) & 0xff];
    if ((a | b | c | d) === NOT_A_DIGIT) break;
    bytes[at] = (a << 2) | (b >> 4);
    bytes[at + 1] = (b << 4) | (c >> 2);
    bytes[at + 2] = (c << 6) | d;
  }
  let held = 0;
  let heldBits = 0;
  for (; i < text.length && at < end; i++) {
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
