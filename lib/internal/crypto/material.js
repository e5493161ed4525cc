// What a KeyObject or a CryptoKey holds: a secret's bytes, or a handle on an asymmetric key in Go.
'use strict';

const { ERR_CRYPTO_INVALID_CURVE, ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE } = require('internal/crypto/errors');
const { disposeWith } = require('internal/resources');

const ops = binding('crypto');

/** @typedef {'secret' | 'public' | 'private'} KeyType */
/** @typedef {{ name: string, nist?: string, bits: number }} Curve */

/** A private key and its public half share one. */
class Handle {
  /** @type {string | undefined} */
  #kind;
  /** @type {Record<string, any> | undefined} */
  #details;

  /** @param {number} id */
  constructor(id) {
    this.id = disposeWith(this, id);
  }

  get kind() {
    this.#kind ??= ops.keyKind(this.id);
    return this.#kind;
  }

  get details() {
    this.#details ??= ops.keyDetails(this.id);
    return this.#details;
  }
}

class Material {
  /**
   * @param {KeyType} type
   * @param {Buffer | undefined} secret
   * @param {Handle | undefined} handle
   */
  constructor(type, secret, handle) {
    this.type = type;
    this.secret = secret;
    this.handle = handle;
  }

  /** @param {Buffer} bytes which nothing else may hold */
  static ofSecret(bytes) {
    return new Material('secret', bytes, undefined);
  }

  /** @type {(id: number, isPrivate: boolean) => Material} */
  static ofResource(id, isPrivate) {
    return new Material(isPrivate ? 'private' : 'public', undefined, new Handle(id));
  }

  /** @param {{ type: KeyType, bytes: Uint8Array }} packed */
  static unpack({ type, bytes }) {
    if (type === 'secret') return Material.ofSecret(require('internal/crypto/bytes').copyOf(bytes));
    const isPrivate = type === 'private';
    return Material.ofResource(ops.parseKey(bytes, isPrivate ? 'pkcs8' : 'spki', isPrivate, false, null), isPrivate);
  }

  get isPrivate() {
    return this.type === 'private';
  }

  publicHalf() {
    return new Material('public', undefined, this.handle);
  }

  /** @param {...KeyType} types */
  expect(...types) {
    if (!types.includes(this.type)) throw ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE(this.type, types.join(' or '));
    return this;
  }

  /** SPKI or PKCS #8. */
  toDer() {
    return ops.keyEncode(this.handle.id, this.isPrivate, this.isPrivate ? 'pkcs8' : 'spki', false, '', null);
  }

  /** A form that can cross to another thread. */
  pack() {
    return { type: this.type, bytes: this.secret ?? this.toDer() };
  }

  /** @param {Material} other */
  equals(other) {
    if (this.type !== other.type) return false;
    return this.secret
      ? ops.equalInConstantTime(this.secret, other.secret)
      : ops.keyEquals(this.handle.id, other.handle.id);
  }
}

/**
 * Each class of key adds its reader as it loads.
 * @type {((value: any) => Material | undefined)[]}
 */
const readers = [];

/**
 * The material of a KeyObject or a CryptoKey.
 * @param {unknown} value
 */
function materialOf(value) {
  for (const read of readers) {
    const material = read(value);
    if (material !== undefined) return material;
  }
}

/** @type {Curve[] | undefined} */
let curves;

function allCurves() {
  curves ??= ops.curves();
  return curves;
}

/** @param {string} name OpenSSL's or NIST's */
function curveNamed(name) {
  const curve = allCurves().find((known) => known.name === name || known.nist === name);
  if (curve === undefined) throw ERR_CRYPTO_INVALID_CURVE();
  return curve;
}

module.exports = { Material, allCurves, curveNamed, materialOf, readers };
