// CryptoKey.
'use strict';

const { Material, readers } = require('internal/crypto/material');
const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS } = require('internal/errors');
const { keyTests } = require('internal/util/types');
const { kClone } = require('internal/web/cloning');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/**
 * What operations rely on. Programs see only copies.
 * @typedef {object} Slots
 * @property {Material} material
 * @property {Record<string, any>} algorithm
 * @property {boolean} extractable
 * @property {string[]} usages
 */

const PERMIT = Symbol('permit');

/** @type {(value: any) => Slots | undefined} */
let slotsOf;

/** @param {Slots['algorithm']} algorithm */
function copyAlgorithm(algorithm) {
  const { hash, publicExponent } = algorithm;
  return {
    ...algorithm,
    ...(hash && { hash: { ...hash } }),
    ...(publicExponent && { publicExponent: new Uint8Array(publicExponent) }),
  };
}

/** @param {unknown} key */
function own(key) {
  const slots = slotsOf(key);
  if (slots === undefined) throw ERR_INVALID_THIS('CryptoKey');
  return slots;
}

class CryptoKey {
  /** @type {Slots} */
  #slots;
  /** @type {object | undefined} */
  #algorithm;
  /** @type {string[] | undefined} */
  #usages;

  /** @param {any[]} internal */
  constructor(...internal) {
    if (internal[0] !== PERMIT) throw ERR_ILLEGAL_CONSTRUCTOR();
    this.#slots = internal[1];
  }

  static {
    slotsOf = (value) => (typeof value === 'object' && value !== null && #slots in value ? value.#slots : undefined);
  }

  get type() {
    return own(this).material.type;
  }

  get extractable() {
    return own(this).extractable;
  }

  get algorithm() {
    const { algorithm } = own(this);
    this.#algorithm ??= copyAlgorithm(algorithm);
    return this.#algorithm;
  }

  get usages() {
    const { usages } = own(this);
    this.#usages ??= [...usages];
    return this.#usages;
  }

  [kClone]() {
    const slots = own(this);
    return {
      module: 'internal/webcrypto/crypto_key',
      revive: 'revive',
      data: { ...slots, material: slots.material.pack() },
    };
  }

  /** @type {(depth: number, options: object) => string | object} */
  [kInspect](depth, options) {
    if (slotsOf(this) === undefined) return this;
    const { material, extractable, algorithm, usages } = own(this);
    return inspectAs('CryptoKey', { type: material.type, extractable, algorithm, usages }, depth, options);
  }
}
defineInterface(CryptoKey);

/** @param {Slots} slots */
const createKey = (slots) => new CryptoKey(PERMIT, slots);

/** @param {any} data */
const revive = (data) => createKey({ ...data, material: Material.unpack(data.material) });

readers.push((value) => slotsOf(value)?.material);
keyTests.isCryptoKey = (value) => slotsOf(value) !== undefined;

module.exports = { CryptoKey, createKey, revive, slotsOf };
