// Questions about bytes and text that need no conversion.
'use strict';

const { codecFor, codecs } = require('internal/buffer/codecs');
const { bytesOf, isAnyArrayBuffer, isTypedArray } = require('internal/buffer/fast');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateString } = require('internal/validators');

const ops = binding('encoding');
const natives = native('bytes');

/** @param {unknown} input */
function inputBytes(input) {
  if (isTypedArray(input) || isAnyArrayBuffer(input)) return bytesOf(input);
  throw ERR_INVALID_ARG_TYPE('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

/** @param {unknown} input */
const isUtf8 = (input) => natives.isUtf8(inputBytes(input), 0);

/** @param {unknown} input */
const isAscii = (input) => natives.isAscii(inputBytes(input), 0);

/** @param {unknown} input */
function isLatin1(input) {
  validateString(input, 'input');
  return natives.isLatin1(input);
}

/**
 * The length of the string that decoding would give.
 * @param {unknown} input
 * @param {string} [encoding]
 */
function stringLength(input, encoding) {
  const bytes = inputBytes(input);
  switch (codecFor(encoding)) {
    case codecs.utf8:
      return natives.isAscii(bytes, 0) ? bytes.length : ops.utf16Length(bytes);
    case codecs.utf16le:
      return Math.floor(bytes.length / 2);
    case codecs.hex:
      return bytes.length * 2;
    case codecs.base64:
      return Math.ceil(bytes.length / 3) * 4;
    case codecs.base64url:
      return Math.ceil((bytes.length * 4) / 3);
    default:
      return bytes.length;
  }
}

module.exports = { isAscii, isLatin1, isUtf8, stringLength };
