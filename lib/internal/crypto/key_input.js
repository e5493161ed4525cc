// Reads the many forms in which a function may be given an asymmetric key.
'use strict';

const { BINARY_TYPES, KEY_TYPES, isBinary, isData, toBytes } = require('internal/crypto/bytes');
const { ERR_CRYPTO_INVALID_JWK } = require('internal/crypto/errors');
const { Material, materialOf } = require('internal/crypto/material');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isGiven, validateObject, validateString } = require('internal/validators');

const ops = binding('crypto');

const RAW_FORMATS = ['raw-public', 'raw-private', 'raw-seed'];
const PUBLIC_STRUCTURES = ['spki', 'pkcs1'];
const PRIVATE_STRUCTURES = ['pkcs1', 'pkcs8', 'sec1'];

/**
 * Programs pass the same PEM text for every token, and checking a key costs more than using it.
 * @type {{ text: string, material: Material }[]}
 */
const recent = [];
const MOST_RECENT = 8;
const LONGEST_REMEMBERED = 16384;

/** @type {(pem: string, needPrivate: boolean) => Material} */
function fromPem(pem, needPrivate) {
  const known = recent.find(({ text, material }) => material.isPrivate === needPrivate && text === pem);
  if (known) return known.material;
  const material = Material.ofResource(ops.parseKey(pem, '', needPrivate, false, null), needPrivate);
  if (pem.length <= LONGEST_REMEMBERED && recent.unshift({ text: pem, material }) > MOST_RECENT) recent.pop();
  return material;
}

/** @type {(options: any, key: Uint8Array, needPrivate: boolean, name: string) => Material} */
function fromEncoded({ format = 'pem', type, passphrase, encoding }, key, needPrivate, name) {
  if (format !== 'pem' && format !== 'der') throw ERR_INVALID_ARG_VALUE(`${name}.format`, format);
  const isKnown = PRIVATE_STRUCTURES.includes(type) || (!needPrivate && PUBLIC_STRUCTURES.includes(type));
  if (!isKnown && (format === 'der' || type !== undefined)) throw ERR_INVALID_ARG_VALUE(`${name}.type`, type);
  const hasPassphrase = isGiven(passphrase);
  if (hasPassphrase && !isData(passphrase)) throw ERR_INVALID_ARG_VALUE(`${name}.passphrase`, passphrase);
  if (format === 'pem' && !hasPassphrase) return fromPem(textOf(key), needPrivate);
  const secret = hasPassphrase ? toBytes(passphrase, `${name}.passphrase`, encoding) : null;
  return Material.ofResource(
    ops.parseKey(key, format === 'der' ? type : '', needPrivate, hasPassphrase, secret),
    needPrivate,
  );
}

/** @param {Uint8Array} bytes */
const textOf = (bytes) => require('internal/buffer/codecs').utf8.decode(bytes, 0, bytes.length);

/** @type {(options: any, key: any, needPrivate: boolean, name: string) => Material} */
function fromParts({ format, asymmetricKeyType, namedCurve }, key, needPrivate, name) {
  const { fromJwk, fromRaw } = require('internal/crypto/key_parts');
  if (format === 'jwk') {
    validateObject(key, `${name}.key`);
    const material = fromJwk(key);
    if (needPrivate && !material.isPrivate) throw ERR_CRYPTO_INVALID_JWK('JWK does not contain private key material');
    return material;
  }
  if (needPrivate && format === 'raw-public') throw ERR_INVALID_ARG_VALUE(`${name}.format`, format);
  if (!isBinary(key)) throw ERR_INVALID_ARG_TYPE(`${name}.key`, BINARY_TYPES, key);
  validateString(asymmetricKeyType, `${name}.asymmetricKeyType`);
  if (asymmetricKeyType === 'ec') validateString(namedCurve, `${name}.namedCurve`);
  return fromRaw(toBytes(key, name), format, asymmetricKeyType, namedCurve);
}

/**
 * @param {any} input a key, or options with one under `key`
 * @param {boolean} needPrivate otherwise the result may be either public or private
 * @param {(material: Material) => Material} [admit] checks a KeyObject or a CryptoKey. Without it they are refused.
 * @param {string} [name]
 * @returns {Material}
 */
function readKey(input, needPrivate, admit, name = 'key') {
  if (typeof input === 'string') return fromPem(input, needPrivate);
  if (isBinary(input)) return fromPem(textOf(toBytes(input, name)), needPrivate);
  /** @type {(label: string, value: unknown) => Error} */
  const wrongType = (label, value) =>
    ERR_INVALID_ARG_TYPE(label, ['string', ...BINARY_TYPES, ...(admit ? KEY_TYPES : [])], value);
  if (typeof input !== 'object' || input === null) throw wrongType(name, input);
  const direct = materialOf(input);
  const key = direct ? input : input.key;
  const material = direct ?? materialOf(key);
  if (material) {
    if (admit) return admit(material);
    throw wrongType(direct ? name : `${name}.key`, key);
  }
  if (input.format === 'jwk' || RAW_FORMATS.includes(input.format)) return fromParts(input, key, needPrivate, name);
  if (!isData(key)) throw wrongType(`${name}.key`, key);
  return fromEncoded(input, toBytes(key, name, input.encoding), needPrivate, name);
}

/** @param {Material} material */
const onlyPrivate = (material) => material.expect('private');

/** @param {Material} material */
const onlyAsymmetric = (material) => material.expect('private', 'public');

/** @type {(input: unknown, name?: string) => Material} */
const toPrivateKey = (input, name) => readKey(input, true, onlyPrivate, name);

/** @type {(input: unknown, name?: string) => Material} */
const toAnyKey = (input, name) => readKey(input, false, onlyAsymmetric, name);

module.exports = {
  PRIVATE_STRUCTURES,
  PUBLIC_STRUCTURES,
  onlyPrivate,
  readKey,
  toAnyKey,
  toPrivateKey,
};
