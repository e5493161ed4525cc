// KeyObject, and the functions that make one.
'use strict';

const { BINARY_TYPES, copyOf, isData, toBytes } = require('internal/crypto/bytes');
const { Material, materialOf, readers } = require('internal/crypto/material');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_INVALID_THIS } = require('internal/errors');
const { keyTests } = require('internal/util/types');
const { validateObject, validateOneOf } = require('internal/validators');
const { kClone } = require('internal/web/cloning');

/** @type {(value: any) => Material | undefined} */
let read;

/** @param {unknown} key */
function own(key) {
  const material = read(key);
  if (material === undefined) throw ERR_INVALID_THIS('KeyObject');
  return material;
}

class KeyObject {
  #material;

  /**
   * @param {string} type
   * @param {Material} handle
   */
  constructor(type, handle) {
    if (type !== 'secret' && type !== 'public' && type !== 'private') throw ERR_INVALID_ARG_VALUE('type', type);
    if (!(handle instanceof Material)) throw ERR_INVALID_ARG_TYPE('handle', 'object', handle);
    this.#material = handle;
  }

  static {
    read = (value) => (typeof value === 'object' && value !== null && #material in value ? value.#material : undefined);
  }

  /** @param {unknown} key */
  static from(key) {
    if (!keyTests.isCryptoKey(key)) throw ERR_INVALID_ARG_TYPE('key', 'CryptoKey', key);
    return toKeyObject(materialOf(key));
  }

  get type() {
    return own(this).type;
  }

  /** @param {unknown} otherKeyObject */
  equals(otherKeyObject) {
    const other = read(otherKeyObject);
    if (other === undefined) throw ERR_INVALID_ARG_TYPE('otherKeyObject', 'KeyObject', otherKeyObject);
    return own(this).equals(other);
  }

  /** @type {(algorithm: unknown, extractable: unknown, keyUsages: unknown) => unknown} */
  toCryptoKey(algorithm, extractable, keyUsages) {
    return require('internal/webcrypto/keys').adoptKey(own(this), algorithm, extractable, keyUsages);
  }

  [kClone]() {
    return { module: 'internal/crypto/key_object', revive: 'revive', data: own(this).pack() };
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return own(this).secret.length;
  }

  /** @param {{ format?: string }} [options] */
  export(options) {
    if (options !== undefined) {
      validateObject(options, 'options');
      validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    }
    const { secret } = own(this);
    return options?.format === 'jwk' ? { kty: 'oct', k: secret.toString('base64url') } : copyOf(secret);
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return own(this).handle.kind;
  }

  get asymmetricKeyDetails() {
    const details = { ...own(this).handle.details };
    if ('publicExponent' in details) details.publicExponent = BigInt(details.publicExponent);
    return details;
  }

  /** @param {object} options */
  export(options) {
    validateObject(options, 'options');
    const material = own(this);
    const { exporterFor } = require('internal/crypto/key_output');
    return exporterFor(options, material.handle.kind, material.isPrivate, 'options')(material);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const classes = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/** @type {(material: Material) => KeyObject} */
const toKeyObject = (material) => new classes[material.type](material.type, material);

/** @type {(key: any, encoding?: string) => KeyObject} */
function createSecretKey(key, encoding) {
  if (!isData(key)) throw ERR_INVALID_ARG_TYPE('key', BINARY_TYPES, key);
  return toKeyObject(Material.ofSecret(copyOf(toBytes(key, 'key', encoding))));
}

/** @param {unknown} key */
function createPublicKey(key) {
  const { onlyPrivate, readKey } = require('internal/crypto/key_input');
  return toKeyObject(readKey(key, false, onlyPrivate).publicHalf());
}

/** @param {unknown} key */
const createPrivateKey = (key) => toKeyObject(require('internal/crypto/key_input').readKey(key, true));

/** @param {any} packed */
const revive = (packed) => toKeyObject(Material.unpack(packed));

readers.push(read);
keyTests.isKeyObject = (value) => read(value) !== undefined;

module.exports = { KeyObject, createPrivateKey, createPublicKey, createSecretKey, revive, toKeyObject };
