// crypto.timingSafeEqual.
'use strict';

const { isBinary } = require('internal/crypto/bytes');
const { ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH, invalidArgumentType } = require('internal/crypto/errors');

const ops = binding('crypto');

/** @type {(value: unknown, name: string) => void} */
function validateBinary(value, name) {
  if (isBinary(value)) return;
  throw invalidArgumentType(
    `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`,
  );
}

/** @type {(a: any, b: any) => boolean} */
function timingSafeEqual(a, b) {
  validateBinary(a, 'buf1');
  validateBinary(b, 'buf2');
  if (a.byteLength !== b.byteLength) throw ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH();
  return ops.equalInConstantTime(a, b);
}

module.exports = { timingSafeEqual };
