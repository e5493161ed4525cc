// Percent-encoding, by the sets of the URL standard, and decoding that never fails.
'use strict';

const { Buffer } = require('buffer');

/**
 * Returns a function that encodes controls, all that is not ASCII, and the given characters.
 * @param {string} characters as they are written in a character class
 * @returns {(text: string) => string}
 */
function percentEncoder(characters) {
  const any = new RegExp(`[\\0-\\x1f\\x7f-\\uffff${characters}]`);
  const runs = new RegExp(`${any.source}+`, 'g');
  return (text) => (any.test(text) ? text.replace(runs, encodeAll) : text);
}

/** @param {string} run */
function encodeAll(run) {
  const encoded = encodeURIComponent(run.toWellFormed());
  return encoded.replace(/[!'()*~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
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
  encodeFragment: percentEncoder(' "<>`'),
  encodeQuery: percentEncoder(' "#<>'),
  encodeSpecialQuery: percentEncoder(' "#<>\''),
  percentDecode,
  percentDecodeBytes,
  percentEncoder,
};
