// The errors of node:crypto.
'use strict';

const { defineError } = require('internal/errors');

/** @param {string} text */
const asGiven = (text) => text;

module.exports = {
  ERR_CRYPTO_HASH_FINALIZED: defineError('ERR_CRYPTO_HASH_FINALIZED', Error, 'Digest already called'),
  ERR_CRYPTO_INVALID_DIGEST: defineError('ERR_CRYPTO_INVALID_DIGEST', TypeError, (name = undefined) =>
    name === undefined ? 'Invalid digest' : `Invalid digest: ${name}`,
  ),
  ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE: defineError(
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    TypeError,
    (actual, expected) => `Invalid key object type ${actual}, expected ${expected}.`,
  ),
  ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH: defineError(
    'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
    RangeError,
    'Input buffers must have the same byte length',
  ),
  ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH: defineError(
    'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
    Error,
    'error:030000B2:digital envelope routines::not XOF or invalid length',
  ),
  invalidArgumentType: defineError('ERR_INVALID_ARG_TYPE', TypeError, asGiven),
};
