// Percent-encoding, by the sets of the URL standard, and decoding that never fails.
'use strict';

const { Buffer } = require('buffer');

const { percentEncode } = binding('url');

/**
 * Whether the text is a few letters, digits and marks that no encoding changes. Most names and values are,
 * and a loop sees it sooner than any call.
 * @param {string} text
 */
function isShortWord(text) {
  if (text.length > 24) return false;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const lower = code | 0x20;
    if (!((lower >= 0x61 && lower <= 0x7a) || (code >= 0x2d && code <= 0x39 && code !== 0x2f) || code === 0x5f))
      return false;
  }
  return true;
}

// In the order of internal/weburl/percent.go.
const [encodeControls, encodeFragment, encodeQuery, encodeSpecialQuery, , encodeUser, encodeForm] = Array.from(
  { length: 7 },
  (_, set) => (/** @type {string} */ text) => (isShortWord(text) ? text : percentEncode(text, set)),
);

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
  encodeControls,
  encodeForm,
  encodeFragment,
  encodeQuery,
  encodeSpecialQuery,
  encodeUser,
  isShortWord,
  percentDecode,
  percentDecodeBytes,
};
