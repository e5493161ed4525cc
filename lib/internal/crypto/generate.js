// Generates keys and key pairs.
'use strict';

const { Buffer } = require('buffer');
const { copyOf, toBytes } = require('internal/crypto/bytes');
const { findHash } = require('internal/crypto/digester');
const { ERR_CRYPTO_INVALID_DIGEST } = require('internal/crypto/errors');
const { lifetime, runLater, runNow } = require('internal/crypto/job');
const { toKeyObject } = require('internal/crypto/key_object');
const { exporterFor } = require('internal/crypto/key_output');
const { Material, curveNamed } = require('internal/crypto/material');
const { ERR_INCOMPATIBLE_OPTION_PAIR, ERR_INVALID_ARG_VALUE, ERR_MISSING_OPTION } = require('internal/errors');
const check = require('internal/validators');

const { isGiven } = check;

/** @typedef {import('./job').Job} Job */
/** @typedef {(options: any) => object} SpecReader */

/** @param {string} type */
const unsupported = (type) => ERR_INVALID_ARG_VALUE('type', type, 'must be a supported key type');

/** @type {SpecReader} */
function rsaSpec({ modulusLength, publicExponent }) {
  check.validateUint32(modulusLength, 'options.modulusLength');
  if (isGiven(publicExponent)) check.validateUint32(publicExponent, 'options.publicExponent');
  return { bits: modulusLength, exponent: publicExponent ?? 65537 };
}

/** @type {(name: any, option: string, role: string) => string | undefined} */
function checkedHash(name, option, role) {
  if (name === undefined) return undefined;
  check.validateString(name, `options.${option}`);
  if (!findHash(name)) throw ERR_CRYPTO_INVALID_DIGEST(`Invalid ${role}: ${name}`);
  return name;
}

/** @type {SpecReader} */
function dhSpec(options) {
  const { group, prime, primeLength, generator } = options;
  const exclusive = isGiven(group) ? ['group', 'prime', 'primeLength', 'generator'] : ['prime', 'primeLength'];
  const [first, second] = exclusive.filter((name) => isGiven(options[name]));
  if (second !== undefined) throw ERR_INCOMPATIBLE_OPTION_PAIR(first, second);
  if (first === undefined) throw ERR_MISSING_OPTION('At least one of the group, prime, or primeLength options');
  if (isGiven(generator)) check.validateInt32(generator, 'options.generator', 0);
  const spec = { generator: generator ?? 2 };
  if (first === 'group') {
    check.validateString(group, 'options.group');
    return { ...spec, prime: require('internal/crypto/diffie_hellman').primeOfGroup(group) };
  }
  if (first === 'prime') {
    check.validateBuffer(prime, 'options.prime');
    return { ...spec, prime: copyOf(toBytes(prime, 'options.prime')) };
  }
  check.validateInt32(primeLength, 'options.primeLength', 0);
  return { ...spec, bits: primeLength };
}

/** @type {Record<string, SpecReader>} */
const specReaders = {
  __proto__: null,
  rsa: rsaSpec,
  'rsa-pss'(options) {
    const spec = rsaSpec(options);
    const { hashAlgorithm, mgf1HashAlgorithm, saltLength } = options;
    if (saltLength !== undefined) check.validateInt32(saltLength, 'options.saltLength', 0);
    const hash = checkedHash(hashAlgorithm, 'hashAlgorithm', 'digest');
    return { ...spec, saltLength, hash, maskHash: checkedHash(mgf1HashAlgorithm, 'mgf1HashAlgorithm', 'MGF1 digest') };
  },
  dsa({ modulusLength, divisorLength }) {
    check.validateUint32(modulusLength, 'options.modulusLength');
    if (isGiven(divisorLength)) check.validateInt32(divisorLength, 'options.divisorLength', 0);
    return { bits: modulusLength, divisorBits: divisorLength };
  },
  ec({ namedCurve, paramEncoding }) {
    check.validateString(namedCurve, 'options.namedCurve');
    if (isGiven(paramEncoding) && paramEncoding !== 'named' && paramEncoding !== 'explicit') {
      throw ERR_INVALID_ARG_VALUE('options.paramEncoding', paramEncoding);
    }
    return { curve: curveNamed(namedCurve).name, explicit: paramEncoding === 'explicit' };
  },
  dh: dhSpec,
};

/** @type {(encoding: unknown, type: string, isPrivate: boolean) => import('./key_output').Exporter} */
function outputFor(encoding, type, isPrivate) {
  const path = `options.${isPrivate ? 'private' : 'public'}KeyEncoding`;
  if (!isGiven(encoding)) return toKeyObject;
  if (typeof encoding !== 'object') throw ERR_INVALID_ARG_VALUE(path, encoding);
  return exporterFor(encoding, type, isPrivate, path);
}

/** @type {(type: string, options: any) => Job} */
function keyPairJob(type, options) {
  check.validateString(type, 'type');
  const readSpec = specReaders[type];
  if (options !== undefined || readSpec) check.validateObject(options, 'options');
  const outputPublic = outputFor(options?.publicKeyEncoding, type, false);
  const outputPrivate = outputFor(options?.privateKeyEncoding, type, true);
  if (!readSpec && !binding('crypto').keyTypes().includes(type)) throw unsupported(type);
  return {
    op: 'generateKey',
    args: [lifetime(), { type, ...readSpec?.(options) }],
    finish(id) {
      const material = Material.ofResource(id, true);
      return { publicKey: outputPublic(material.publicHalf()), privateKey: outputPrivate(material) };
    },
  };
}

/** @type {(type: string, options?: object) => object} */
const generateKeyPairSync = (type, options) => runNow(keyPairJob(type, options));

/** @type {(type: string, options: any, callback?: Function) => void} */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') return generateKeyPair(type, undefined, options);
  check.validateFunction(callback, 'callback');
  runLater(keyPairJob(type, options), 'KEYPAIRGENREQUEST', (/** @type {unknown} */ error, /** @type {any} */ pair) =>
    error ? callback(error) : callback(null, pair.publicKey, pair.privateKey),
  );
}

/** @type {(type: string, options: any) => Job} */
function secretKeyJob(type, options) {
  check.validateString(type, 'type');
  check.validateObject(options, 'options');
  const { length } = options;
  if (type === 'hmac') check.validateInt32(length, 'options.length', 8);
  else if (type === 'aes') check.validateOneOf(length, 'options.length', [128, 192, 256]);
  else throw unsupported(type);
  const secret = Buffer.alloc(length >>> 3);
  return { op: 'fillRandom', args: [secret], finish: () => toKeyObject(Material.ofSecret(secret)) };
}

/** @type {(type: string, options: object) => object} */
const generateKeySync = (type, options) => runNow(secretKeyJob(type, options));

/** @type {(type: string, options: object, callback: Function) => void} */
const generateKey = (type, options, callback) => runLater(secretKeyJob(type, options), 'KEYGENREQUEST', callback);

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
