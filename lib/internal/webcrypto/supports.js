// SubtleCrypto.supports.
'use strict';

const { algorithmNamed, normalize } = require('internal/webcrypto/registry');

/** @type {(identifier: unknown, length: number | null) => void} */
function checkDerivation(identifier, length) {
  const [algorithm, parameters] = normalize(identifier, 'deriveBits');
  algorithm.checkLength?.(parameters, length);
}

/** @param {any} identifier */
const named = (identifier) => algorithmNamed(`${identifier?.name ?? identifier}`);

/**
 * Each throws or returns false for what is unsupported.
 * @type {Record<string, (identifier: unknown, extra: any) => unknown>}
 */
const checks = {
  __proto__: null,
  generateKey(identifier) {
    const [algorithm, parameters] = normalize(identifier, 'generateKey');
    return (algorithm.keySpec ?? algorithm.keyLength)(parameters);
  },
  exportKey: (identifier) => 'importKey' in named(identifier).parameters && !named(identifier).unexportable,
  getPublicKey: (identifier) => named(identifier).kind !== undefined,
  deriveBits: (identifier, length) => checkDerivation(identifier, typeof length === 'number' ? length : null),
  deriveKey(identifier, derivedType) {
    const [derived, parameters] = normalize(derivedType, 'keyLength');
    checkDerivation(identifier, derived.keyLength(parameters));
  },
  wrapKey: (identifier, keyType) => normalize(identifier, 'wrapKey', 'encrypt') && checks.exportKey(keyType, undefined),
  unwrapKey: (identifier, keyType) => normalize(identifier, 'unwrapKey', 'decrypt') && normalize(keyType, 'importKey'),
};

for (const operation of ['encrypt', 'decrypt', 'sign', 'verify', 'digest', 'importKey']) {
  checks[operation] = (identifier) => normalize(identifier, operation);
}

for (const operation of ['encapsulate', 'decapsulate']) {
  checks[`${operation}Bits`] = (identifier) => normalize(identifier, operation);
  checks[`${operation}Key`] = (identifier, sharedType) => {
    const [shared, { length = 256 }] = normalize(sharedType, 'importKey');
    return normalize(identifier, operation) && shared.kind === undefined && length === 256;
  };
}

/** @type {(operation: string, identifier: unknown, extra: unknown) => boolean} */
function supports(operation, identifier, extra) {
  try {
    return checks[operation](identifier, extra) !== false;
  } catch {
    return false;
  }
}

module.exports = { supports };
