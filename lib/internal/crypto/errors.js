// The errors of node:crypto.
'use strict';

const { defineError } = require('internal/errors');

/**
 * An error whose message is given where it is thrown.
 * @type {(code: string, Base: ErrorConstructor, usual?: string) => (message?: string) => CodedError}
 */
const worded = (code, Base, usual) => defineError(code, Base, (message = usual) => message);

/**
 * An error that Node raises natively: its text does not show its code.
 * @type {(code: string, Base: ErrorConstructor, usual?: string) => (message?: string) => CodedError}
 */
const bare =
  (code, Base, usual) =>
  (message = usual) =>
    Object.assign(new Base(message), { code });

module.exports = {
  ERR_CRYPTO_ECDH_INVALID_FORMAT: defineError(
    'ERR_CRYPTO_ECDH_INVALID_FORMAT',
    TypeError,
    (format) => `Invalid ECDH format: ${format}`,
  ),
  ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY: defineError(
    'ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY',
    Error,
    'Public key is not valid for specified curve',
  ),
  ERR_CRYPTO_ENGINE_UNKNOWN: defineError('ERR_CRYPTO_ENGINE_UNKNOWN', Error, (id) => `Engine "${id}" was not found`),
  ERR_CRYPTO_HASH_FINALIZED: defineError('ERR_CRYPTO_HASH_FINALIZED', Error, 'Digest already called'),
  ERR_CRYPTO_INCOMPATIBLE_KEY: defineError(
    'ERR_CRYPTO_INCOMPATIBLE_KEY',
    Error,
    (own, peer) => `Incompatible key types for Diffie-Hellman: ${own} and ${peer}`,
  ),
  ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS: defineError(
    'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS',
    Error,
    (problem) => `The selected key encoding ${problem}`,
  ),
  ERR_CRYPTO_INVALID_AUTH_TAG: bare('ERR_CRYPTO_INVALID_AUTH_TAG', TypeError),
  ERR_CRYPTO_INVALID_CURVE: bare('ERR_CRYPTO_INVALID_CURVE', TypeError, 'Invalid EC curve name'),
  ERR_CRYPTO_INVALID_DIGEST: worded('ERR_CRYPTO_INVALID_DIGEST', TypeError, 'Invalid digest'),
  ERR_CRYPTO_INVALID_IV: bare('ERR_CRYPTO_INVALID_IV', TypeError, 'Invalid initialization vector'),
  ERR_CRYPTO_INVALID_JWK: bare('ERR_CRYPTO_INVALID_JWK', TypeError),
  ERR_CRYPTO_INVALID_KEYLEN: bare('ERR_CRYPTO_INVALID_KEYLEN', RangeError, 'Invalid key length'),
  ERR_CRYPTO_INVALID_KEYPAIR: bare('ERR_CRYPTO_INVALID_KEYPAIR', RangeError, 'Invalid key pair'),
  ERR_CRYPTO_INVALID_KEYTYPE: bare(
    'ERR_CRYPTO_INVALID_KEYTYPE',
    RangeError,
    'Private key is not valid for specified curve.',
  ),
  ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE: defineError(
    'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE',
    TypeError,
    (actual, expected) => `Invalid key object type ${actual}, expected ${expected}.`,
  ),
  ERR_CRYPTO_INVALID_MESSAGELEN: bare('ERR_CRYPTO_INVALID_MESSAGELEN', RangeError, 'Invalid message length'),
  ERR_CRYPTO_INVALID_SCRYPT_PARAMS: bare('ERR_CRYPTO_INVALID_SCRYPT_PARAMS', RangeError, 'Invalid scrypt params'),
  ERR_CRYPTO_INVALID_STATE: worded('ERR_CRYPTO_INVALID_STATE', Error, 'Invalid state'),
  ERR_CRYPTO_JWK_UNSUPPORTED_CURVE: defineError(
    'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE',
    Error,
    (curve) => `Unsupported JWK EC curve: ${curve}.`,
  ),
  ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE: bare('ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', Error, 'Unsupported JWK Key Type.'),
  ERR_CRYPTO_OPERATION_FAILED: bare('ERR_CRYPTO_OPERATION_FAILED', Error),
  ERR_CRYPTO_SIGN_KEY_REQUIRED: defineError('ERR_CRYPTO_SIGN_KEY_REQUIRED', Error, 'No key provided to sign'),
  ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH: bare(
    'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
    RangeError,
    'Input buffers must have the same byte length',
  ),
  ERR_CRYPTO_UNKNOWN_CIPHER: bare('ERR_CRYPTO_UNKNOWN_CIPHER', Error, 'Unknown cipher'),
  ERR_CRYPTO_UNKNOWN_DH_GROUP: bare('ERR_CRYPTO_UNKNOWN_DH_GROUP', Error, 'Unknown DH group'),
  ERR_OSSL_BN_BIGNUM_TOO_LONG: bare(
    'ERR_OSSL_BN_BIGNUM_TOO_LONG',
    Error,
    'error:01800072:bignum routines::bignum too long',
  ),
  ERR_OSSL_DH_BAD_GENERATOR: bare(
    'ERR_OSSL_DH_BAD_GENERATOR',
    Error,
    'error:02800065:Diffie-Hellman routines::bad generator',
  ),
  ERR_OSSL_EVP_DECODE_ERROR: bare(
    'ERR_OSSL_EVP_DECODE_ERROR',
    Error,
    'error:03000072:digital envelope routines::decode error',
  ),
  ERR_OSSL_EVP_INVALID_DIGEST: bare('ERR_OSSL_EVP_INVALID_DIGEST', Error, 'Invalid digest used'),
  ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH: bare(
    'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
    Error,
    'error:030000B2:digital envelope routines::not XOF or invalid length',
  ),
  invalidArgumentType: worded('ERR_INVALID_ARG_TYPE', TypeError),
  invalidArgumentValue: worded('ERR_INVALID_ARG_VALUE', TypeError),
  missingArgument: worded('ERR_MISSING_ARGS', TypeError),
  missingOption: worded('ERR_MISSING_OPTION', TypeError),
  outOfRange: worded('ERR_OUT_OF_RANGE', RangeError),
};
