// Finds an algorithm by name, and reads its parameters for an operation.
'use strict';

const { notSupported } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');

/** @typedef {import('../crypto/material').Material} Material */
/** @typedef {import('./crypto_key').Slots} Slots */
/** @typedef {Record<string, any>} Parameters */

/**
 * A method that takes bytes must have used or copied them when it returns.
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {Record<string, import('./idl').Converter>} parameters the reader for each operation that it has
 * @property {Partial<Record<import('../crypto/material').KeyType, string[]>>} [usages]
 * @property {string} [kind] of its asymmetric keys
 * @property {Record<string, string>} [rawFormats] each raw format that it takes, and the exact one that it means
 * @property {boolean} [unexportable]
 * @property {(parameters: Parameters, material: Material) => Parameters} [describe] checks a key, for its `algorithm`
 * @property {(algorithm: Parameters) => string | undefined} [jwkAlgorithm]
 * @property {(jwk: Parameters, parameters: Parameters) => void} [checkJwk]
 * @property {(parameters: Parameters) => object} [keySpec]
 * @property {(parameters: Parameters) => number | null} [keyLength] in bits
 * @property {(parameters: Parameters, data: Uint8Array) => Promise<Buffer>} [digest]
 * @property {(parameters: Parameters, key: Slots, data: Uint8Array, decrypt: boolean) => Promise<Buffer>} [crypt]
 * @property {(parameters: Parameters, key: Slots, data: Uint8Array) => Promise<Buffer>} [sign]
 * @property {(parameters: Parameters, key: Slots, data: Uint8Array, signature: Uint8Array) => Promise<boolean>} [verify]
 * @property {(parameters: Parameters, key: Slots, length: number | null) => Promise<Buffer>} [derive]
 * @property {(parameters: Parameters, length: number | null) => void} [checkLength] of what it would derive
 */

const PREFIX = 'Failed to normalize algorithm';
const SUBJECT = 'passed algorithm';
const FAMILIES = ['digests', 'macs', 'ciphers', 'rsa', 'curves', 'derivation'];

const readName = idl.dictionary('Algorithm', { name: idl.string });

/**
 * By upper-case name. Families load until one has the name.
 * @type {Map<string, Algorithm>}
 */
const algorithms = new Map();
let familiesLoaded = 0;

/** @param {string} name */
function algorithmNamed(name) {
  const folded = /[^ -~]/.test(name) ? name : name.toUpperCase();
  while (!algorithms.has(folded) && familiesLoaded < FAMILIES.length) {
    for (const algorithm of require(`internal/webcrypto/${FAMILIES[familiesLoaded++]}`).algorithms) {
      algorithms.set(algorithm.name.toUpperCase(), algorithm);
    }
  }
  return algorithms.get(folded);
}

/**
 * @param {any} identifier
 * @param {string} operation
 * @param {string} [fallback] another operation that will do
 * @returns {[Algorithm, Parameters]}
 */
function normalize(identifier, operation, fallback) {
  const isName = typeof identifier === 'string';
  const algorithm = algorithmNamed(isName ? identifier : readName(identifier, PREFIX, SUBJECT).name);
  const read = algorithm?.parameters[operation] ?? algorithm?.parameters[fallback];
  if (read === undefined) throw notSupported('Unrecognized algorithm name');
  const parameters = read(isName ? undefined : identifier, PREFIX, SUBJECT);
  parameters.name = algorithm.name;
  return [algorithm, parameters];
}

/** @type {import('./idl').Converter} */
const none = () => ({});

/**
 * Reads the `hash` member, as `{ name }`.
 * @type {import('./idl').Converter}
 */
function hash(value, prefix, subject) {
  const [{ name }] = normalize(idl.identifier(value, prefix, subject), 'digest');
  if (!name.startsWith('SHA')) throw notSupported('Unrecognized algorithm name');
  return { name };
}

module.exports = { algorithmNamed, hash, none, normalize };
