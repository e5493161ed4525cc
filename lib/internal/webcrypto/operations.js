// SubtleCrypto's methods, once their arguments are converted. A key is its slots.
'use strict';

const { toArrayBuffer, toBytes } = require('internal/crypto/bytes');
const { dataError, invalidAccess } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { normalize } = require('internal/webcrypto/registry');
const { offLoop } = require('internal/webcrypto/work');

/** @typedef {import('./crypto_key').Slots} Slots */
/** @typedef {import('./registry').Algorithm} Algorithm */
/** @typedef {import('./registry').Parameters} Parameters */

const keys = () => require('internal/webcrypto/keys');

/**
 * Reads an algorithm, and checks that the key is for it and for this use.
 * @type {(identifier: unknown, key: Slots, usage: string, operation?: string) => [Algorithm, Parameters]}
 */
function authorize(identifier, key, usage, operation) {
  const normalized = normalize(identifier, usage, operation);
  const isAllowed = key.usages.includes(usage);
  if (!isAllowed && usage.startsWith('derive')) throw invalidAccess(`baseKey does not have ${usage} usage`);
  if (key.algorithm.name !== normalized[0].name) throw invalidAccess('Key algorithm mismatch');
  if (!isAllowed) throw invalidAccess(`Unable to use this key to ${usage}`);
  return normalized;
}

/** @type {(normalized: [Algorithm, Parameters], key: Slots, length: number | null) => Promise<Buffer>} */
function derive([algorithm, parameters], key, length) {
  algorithm.checkLength?.(parameters, length);
  return algorithm.derive(parameters, key, length);
}

/** @type {(identifier: unknown, key: Slots, usage: string) => Promise<{ sharedKey: Buffer, ciphertext: Buffer }>} */
function encapsulate(identifier, key, usage) {
  authorize(identifier, key, usage, 'encapsulate');
  return offLoop({ op: 'keyEncapsulate', args: [key.material.handle.id] });
}

/** @type {(identifier: unknown, key: Slots, ciphertext: Uint8Array, usage: string) => Promise<Buffer>} */
function decapsulate(identifier, key, ciphertext, usage) {
  authorize(identifier, key, usage, 'decapsulate');
  return offLoop({ op: 'keyDecapsulate', args: [key.material.handle.id, ciphertext] });
}

/** @type {(format: string, data: unknown, prefix: string) => unknown} */
const toKeyData = (format, data, prefix) => (format === 'jwk' ? idl.jwk : idl.bytes)(data, prefix, '2nd argument');

/** @param {Buffer} text */
function parseJwk(text) {
  try {
    return JSON.parse(text.toString());
  } catch (error) {
    throw dataError('Invalid wrapped JWK key', error);
  }
}

/** @type {Record<string, (...args: any[]) => any>} */
module.exports = {
  encrypt(identifier, key, data) {
    const [algorithm, parameters] = authorize(identifier, key, 'encrypt');
    return algorithm.crypt(parameters, key, data, false).then(toArrayBuffer);
  },
  decrypt(identifier, key, data) {
    const [algorithm, parameters] = authorize(identifier, key, 'decrypt');
    return algorithm.crypt(parameters, key, data, true).then(toArrayBuffer);
  },
  sign(identifier, key, data) {
    const [algorithm, parameters] = authorize(identifier, key, 'sign');
    return algorithm.sign(parameters, key, data).then(toArrayBuffer);
  },
  verify(identifier, key, signature, data) {
    const [algorithm, parameters] = authorize(identifier, key, 'verify');
    return algorithm.verify(parameters, key, data, signature);
  },
  digest(identifier, data) {
    const [algorithm, parameters] = normalize(identifier, 'digest');
    return algorithm.digest(parameters, data).then(toArrayBuffer);
  },
  generateKey: (identifier, extractable, usages) =>
    keys().generateKey(keys().toRequest(identifier, 'generateKey', extractable, usages)),
  async deriveKey(identifier, key, derivedType, extractable, usages) {
    const request = keys().toRequest(derivedType, 'importKey', extractable, usages);
    const [derived, lengthParameters] = normalize(derivedType, 'keyLength');
    const normalized = authorize(identifier, key, 'deriveKey', 'deriveBits');
    return keys().importKey('raw-secret', await derive(normalized, key, derived.keyLength(lengthParameters)), request);
  },
  deriveBits(identifier, key, length = null) {
    const bits =
      length === null ? null : idl.uint32(length, "Failed to execute 'deriveBits' on 'SubtleCrypto'", '3rd argument');
    return derive(authorize(identifier, key, 'deriveBits'), key, bits).then(toArrayBuffer);
  },
  importKey(format, given, identifier, extractable, usages) {
    const data = toKeyData(format, given, "Failed to execute 'importKey' on 'SubtleCrypto'");
    return keys().importKey(format, data, keys().toRequest(identifier, 'importKey', extractable, usages));
  },
  exportKey(format, key) {
    const exported = keys().exportKey(format, key);
    return format === 'jwk' ? exported : toArrayBuffer(exported);
  },
  wrapKey(format, key, wrappingKey, identifier) {
    const [algorithm, parameters] = authorize(identifier, wrappingKey, 'wrapKey', 'encrypt');
    let exported = keys().exportKey(format, key);
    if (format === 'jwk') {
      // AES-KW takes only whole halves of a block, and JSON may end in spaces.
      const text = JSON.stringify(exported);
      exported = toBytes(algorithm.name === 'AES-KW' ? text.padEnd((text.length + 7) & ~7) : text, 'key');
    }
    return algorithm.crypt(parameters, wrappingKey, exported, false).then(toArrayBuffer);
  },
  async unwrapKey(format, wrapped, unwrappingKey, identifier, keyType, extractable, usages) {
    const request = keys().toRequest(keyType, 'importKey', extractable, usages);
    const [algorithm, parameters] = authorize(identifier, unwrappingKey, 'unwrapKey', 'decrypt');
    const bytes = await algorithm.crypt(parameters, unwrappingKey, wrapped, true);
    const data = toKeyData(
      format,
      format === 'jwk' ? parseJwk(bytes) : bytes,
      "Failed to execute 'unwrapKey' on 'SubtleCrypto'",
    );
    return keys().importKey(format, data, request);
  },
  getPublicKey: (key, usages) => keys().publicKeyOf(key, usages),
  async encapsulateBits(identifier, key) {
    const { sharedKey, ciphertext } = await encapsulate(identifier, key, 'encapsulateBits');
    return { sharedKey: toArrayBuffer(sharedKey), ciphertext: toArrayBuffer(ciphertext) };
  },
  async encapsulateKey(identifier, key, sharedType, extractable, usages) {
    const request = keys().toRequest(sharedType, 'importKey', extractable, usages);
    const { sharedKey, ciphertext } = await encapsulate(identifier, key, 'encapsulateKey');
    return { sharedKey: keys().importKey('raw-secret', sharedKey, request), ciphertext: toArrayBuffer(ciphertext) };
  },
  decapsulateBits: (identifier, key, ciphertext) =>
    decapsulate(identifier, key, ciphertext, 'decapsulateBits').then(toArrayBuffer),
  async decapsulateKey(identifier, key, ciphertext, sharedType, extractable, usages) {
    const request = keys().toRequest(sharedType, 'importKey', extractable, usages);
    return keys().importKey('raw-secret', await decapsulate(identifier, key, ciphertext, 'decapsulateKey'), request);
  },
};
