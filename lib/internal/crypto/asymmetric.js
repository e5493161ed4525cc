// RSA encryption, key agreement and key encapsulation.
'use strict';

const { copyOf, toBytes } = require('internal/crypto/bytes');
const { constants } = require('internal/crypto/constants');
const { findHash } = require('internal/crypto/digester');
const { ERR_CRYPTO_INCOMPATIBLE_KEY, ERR_OSSL_EVP_INVALID_DIGEST } = require('internal/crypto/errors');
const { run, runNow } = require('internal/crypto/job');
const { toAnyKey, toPrivateKey } = require('internal/crypto/key_input');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateFunction, validateObject, validateString } = require('internal/validators');

const AGREEING_KINDS = ['dh', 'ec', 'x25519', 'x448'];

/** @type {(key: any, data: unknown, decrypt: boolean, usePrivate: boolean) => Buffer} */
function rsa(key, data, decrypt, usePrivate) {
  const { padding, oaepHash = 'sha1', oaepLabel = '', encoding } = key ?? {};
  validateString(oaepHash, 'key.oaepHash');
  const label = toBytes(oaepLabel, 'key.oaepLabel', encoding);
  const hash = findHash(oaepHash);
  if (hash === undefined) throw ERR_OSSL_EVP_INVALID_DIGEST();
  const { handle } = usePrivate ? toPrivateKey(key, 'privateKey') : toAnyKey(key);
  const usual = decrypt === usePrivate ? constants.RSA_PKCS1_OAEP_PADDING : constants.RSA_PKCS1_PADDING;
  const args = [handle.id, toBytes(data, 'buffer', encoding), decrypt, usePrivate, padding || usual, hash.index, label];
  return runNow({ op: 'keyCrypt', args });
}

/** @typedef {(key: unknown, data: unknown) => Buffer} RsaOperation */

/** @type {RsaOperation} */
const publicEncrypt = (key, data) => rsa(key, data, false, false);
/** @type {RsaOperation} */
const privateDecrypt = (key, data) => rsa(key, data, true, true);
/** @type {RsaOperation} */
const privateEncrypt = (key, data) => rsa(key, data, false, true);
/** @type {RsaOperation} */
const publicDecrypt = (key, data) => rsa(key, data, true, false);

/** @type {(options: any, callback?: Function) => Buffer | undefined} */
function diffieHellman(options, callback) {
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  const { privateKey, publicKey } = options;
  if (privateKey === undefined) throw ERR_INVALID_ARG_VALUE('options.privateKey', privateKey);
  if (publicKey === undefined) throw ERR_INVALID_ARG_VALUE('options.publicKey', publicKey);
  const own = toPrivateKey(privateKey, 'options.privateKey').handle;
  const peer = toAnyKey(publicKey, 'options.publicKey').handle;
  if (own.kind !== peer.kind || !AGREEING_KINDS.includes(own.kind))
    throw ERR_CRYPTO_INCOMPATIBLE_KEY(own.kind, peer.kind);
  return run({ op: 'keyAgree', args: [own.id, peer.id] }, 'DERIVEBITSREQUEST', callback);
}

/** @type {(key: unknown, callback?: Function) => object | undefined} */
function encapsulate(key, callback) {
  return run({ op: 'keyEncapsulate', args: [toAnyKey(key).handle.id] }, 'DERIVEBITSREQUEST', callback);
}

/** @type {(key: unknown, ciphertext: unknown, callback?: Function) => Buffer | undefined} */
function decapsulate(key, ciphertext, callback) {
  const args = [toPrivateKey(key).handle.id, copyOf(toBytes(ciphertext, 'ciphertext'))];
  return run({ op: 'keyDecapsulate', args }, 'DERIVEBITSREQUEST', callback);
}

module.exports = {
  decapsulate,
  diffieHellman,
  encapsulate,
  privateDecrypt,
  privateEncrypt,
  publicDecrypt,
  publicEncrypt,
};
