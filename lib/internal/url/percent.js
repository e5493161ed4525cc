// Percent-encoding, by the sets of the URL standard, and decoding that never fails.
'use strict';

const { Buffer } = require('buffer');

const ESCAPES = Array.from({ length: 128 }, (_, code) => `%${code.toString(16).toUpperCase().padStart(2, '0')}`);

/**
 * Returns a function that encodes controls, all that is not ASCII, and the given characters.
 * @param {string} characters as they are written in a character class
 * @param {string} [space] what a space becomes, if it is one of them
 * @returns {(text: string) => string}
 */
function percentEncoder(characters, space = '%20') {
  const unsafe = new RegExp(`[\\0-\\x1f\\x7f-\\uffff${characters}]`);
  /** @type {string[] | undefined} */
  let escapes;
  return (text) => {
    if (!unsafe.test(text)) return text;
    escapes ??= ESCAPES.with(0x20, space).map((escaped, code) =>
      unsafe.test(String.fromCharCode(code)) ? escaped : '',
    );
    return encodeWith(escapes, text);
  };
}

/** @type {(escapes: string[], text: string) => string} */
function encodeWith(escapes, text) {
  let encoded = '';
  let done = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x80 && escapes[code] === '') continue;
    encoded += text.slice(done, at);
    done = at + 1;
    if (code < 0x80) {
      encoded += escapes[code];
    } else {
      while (done < text.length && text.charCodeAt(done) >= 0x80) done++;
      encoded += encodeURIComponent(text.slice(at, done).toWellFormed());
      at = done - 1;
    }
  }
  return encoded + text.slice(done);
}

/** @param {number} code */
function hexValue(code) {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : -1;
}

/**
 * Decodes the escapes in some bytes, in place. A percent sign that begins none stays.
 * @param {Buffer} bytes
 * @returns {Buffer}
 */
function percentDecodeBytes(bytes) {
  let size = 0;
  for (let at = 0; at < bytes.length; at++) {
    const escaped = bytes[at] === 0x25 && at + 2 < bytes.length;
    const value = escaped ? (hexValue(bytes[at + 1]) << 4) | hexValue(bytes[at + 2]) : -1;
    bytes[size++] = value < 0 ? bytes[at] : value;
    if (value >= 0) at += 2;
  }
  return bytes.subarray(0, size);
}

/**
 * Bytes that are not UTF-8 become U+FFFD.
 * @param {string} text
 * @returns {string}
 */
function percentDecode(text) {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    return percentDecodeBytes(Buffer.from(text)).toString();
  }
}

module.exports = {
  encodeControls: percentEncoder(''),
  encodePath: percentEncoder(' "#<>?^`{}'),
  encodeUser: percentEncoder(' "#/:-@[-^`{-}'),
  encodeFragment: percentEncoder(' "<>`'),
  encodeQuery: percentEncoder(' "#<>'),
  encodeSpecialQuery: percentEncoder(' "#<>\''),
  percentDecode,
  percentDecodeBytes,
  percentEncoder,
};
