// ECDH.
'use strict';

const { toBytes, toOutput, withoutLeadingZeros } = require('internal/crypto/bytes');
const errors = require('internal/crypto/errors');
const { lifetime } = require('internal/crypto/job');
const { fromRaw, toRaw } = require('internal/crypto/key_parts');
const { Material, allCurves } = require('internal/crypto/material');
const { deprecate } = require('internal/util/deprecate');
const { validateString } = require('internal/validators');

const ops = binding('crypto');
const kState = Symbol('state');
const { ERR_CRYPTO_OPERATION_FAILED } = errors;

/** @typedef {{ curve: string, privateKey?: Material, publicKey?: Material }} State */

const getCurves = () => allCurves().map(({ name }) => name);

/** @param {string} curve */
function validateCurve(curve) {
  validateString(curve, 'curve');
  if (!getCurves().includes(curve)) throw errors.ERR_CRYPTO_INVALID_CURVE();
}

/** @type {(bytes: Uint8Array, format: string, curve: string, failure: () => Error) => Material} */
function readRaw(bytes, format, curve, failure) {
  try {
    return fromRaw(bytes, format, 'ec', curve);
  } catch {
    throw failure();
  }
}

const notAPoint = () => ERR_CRYPTO_OPERATION_FAILED('Failed to convert Buffer to EC_POINT');

/** @type {(key: Material, encoding?: string, format?: string) => any} */
function writePoint(key, encoding, format) {
  if (format && !['compressed', 'uncompressed', 'hybrid'].includes(format))
    throw errors.ERR_CRYPTO_ECDH_INVALID_FORMAT(format);
  return toOutput(toRaw(key, 'raw-public', format), encoding);
}

/**
 * @this {any}
 * @param {string} curve
 * @returns {any}
 */
function ECDH(curve) {
  if (!(this instanceof ECDH)) return new /** @type {any} */ (ECDH)(curve);
  validateCurve(curve);
  this[kState] = { curve };
}

/** @type {(key: unknown, curve: string, inputEncoding?: string, outputEncoding?: string, format?: string) => any} */
ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  const bytes = toBytes(key, 'key', inputEncoding);
  validateCurve(curve);
  return writePoint(readRaw(bytes, 'raw-public', curve, notAPoint), outputEncoding, format);
};

/** @type {Record<string, (this: Record<symbol, State>, ...args: any[]) => any>} */
const methods = {
  generateKeys(encoding, format) {
    const state = this[kState];
    state.privateKey = Material.ofResource(ops.generateKey(lifetime(), { type: 'ec', curve: state.curve }), true);
    state.publicKey = state.privateKey;
    return writePoint(state.publicKey, encoding, format);
  },
  computeSecret(key, inputEncoding, outputEncoding) {
    const { curve, privateKey, publicKey } = this[kState];
    const peer = readRaw(
      toBytes(key, 'key', inputEncoding),
      'raw-public',
      curve,
      errors.ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY,
    );
    if (privateKey === undefined) throw ERR_CRYPTO_OPERATION_FAILED('Failed to compute ECDH key');
    if (!ops.keyEquals(privateKey.handle.id, publicKey.handle.id)) throw errors.ERR_CRYPTO_INVALID_KEYPAIR();
    return toOutput(ops.keyAgree(privateKey.handle.id, peer.handle.id), outputEncoding);
  },
  getPublicKey(encoding, format) {
    const { publicKey } = this[kState];
    if (publicKey === undefined) throw ERR_CRYPTO_OPERATION_FAILED('Failed to get ECDH public key');
    return writePoint(publicKey, encoding, format);
  },
  getPrivateKey(encoding) {
    const { privateKey } = this[kState];
    if (privateKey === undefined) throw ERR_CRYPTO_OPERATION_FAILED('Failed to get ECDH private key');
    return toOutput(withoutLeadingZeros(toRaw(privateKey, 'raw-private')), encoding);
  },
  setPrivateKey(key, encoding) {
    const state = this[kState];
    state.privateKey = readRaw(
      toBytes(key, 'key', encoding),
      'raw-private',
      state.curve,
      errors.ERR_CRYPTO_INVALID_KEYTYPE,
    );
    state.publicKey = state.privateKey;
    return this;
  },
  setPublicKey(key, encoding) {
    const state = this[kState];
    state.publicKey = readRaw(toBytes(key, 'key', encoding), 'raw-public', state.curve, notAPoint);
    return this;
  },
};

Object.assign(ECDH.prototype, methods, {
  setPublicKey: deprecate(methods.setPublicKey, 'ecdh.setPublicKey() is deprecated.', 'DEP0031'),
});

/** @param {string} curve */
const createECDH = (curve) => Reflect.construct(ECDH, [curve]);

module.exports = { ECDH, createECDH, getCurves };
