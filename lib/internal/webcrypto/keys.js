// Generates, imports and exports the keys of every algorithm.
'use strict';

const { Buffer } = require('buffer');
const { copyOf, toBytes, trimmed } = require('internal/crypto/bytes');
const { lifetime } = require('internal/crypto/job');
const { Material } = require('internal/crypto/material');
const { createKey } = require('internal/webcrypto/crypto_key');
const { dataError, invalidAccess, notSupported, syntaxError } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { algorithmNamed, normalize } = require('internal/webcrypto/registry');
const { bySize, offLoop } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */
/** @typedef {import('./registry').Parameters} Parameters */
/** @typedef {import('./crypto_key').Slots} Slots */
/** @typedef {import('../crypto/material').KeyType} KeyType */
/** @typedef {{ algorithm: Algorithm, parameters: Parameters, extractable: boolean, usages: string[] }} Request */

/** @type {Record<string, KeyType>} */
const TYPE_OF_FORMAT = {
  spki: 'public',
  pkcs8: 'private',
  'raw-public': 'public',
  'raw-seed': 'private',
  'raw-secret': 'secret',
};

const parts = () => require('internal/crypto/key_parts');

/** @type {(identifier: unknown, operation: string, extractable: boolean, usages: string[]) => Request} */
function toRequest(identifier, operation, extractable, usages) {
  const [algorithm, parameters] = normalize(identifier, operation);
  return { algorithm, parameters, extractable, usages };
}

/** @type {(request: Omit<Request, 'parameters'>, ...types: KeyType[]) => void} */
function checkUsages({ algorithm, extractable, usages }, ...types) {
  if (!usages.every((usage) => types.some((type) => algorithm.usages[type]?.includes(usage)))) {
    throw syntaxError(`Unsupported key usage for ${algorithm.unexportable ? 'a ' : ''}${algorithm.name} key`);
  }
  if (algorithm.unexportable && extractable) throw syntaxError(`${algorithm.name} keys are not extractable`);
}

/** @param {Request} request */
async function generateKey(request) {
  const { algorithm, parameters, extractable } = request;
  const { kind } = algorithm;
  const spec = kind ? { type: kind, ...algorithm.keySpec(parameters) } : undefined;
  const bits = kind ? undefined : algorithm.keyLength(parameters);
  checkUsages(request, 'secret', 'private', 'public');
  const usagesOf = (/** @type {KeyType} */ type) =>
    request.usages.filter((usage) => algorithm.usages[type].includes(usage));
  if (usagesOf(kind ? 'private' : 'secret').length === 0)
    throw syntaxError('Usages cannot be empty when creating a key.');
  const keyOf = (/** @type {Material} */ material) =>
    createKey({
      material,
      algorithm: algorithm.describe(parameters, material),
      extractable: extractable || material.type === 'public',
      usages: usagesOf(material.type),
    });
  if (kind) {
    const material = Material.ofResource(await offLoop({ op: 'generateKey', args: [lifetime(), spec] }), true);
    return { publicKey: keyOf(material.publicHalf()), privateKey: keyOf(material) };
  }
  const secret = Buffer.alloc(Math.ceil(bits / 8));
  await bySize(0, { op: 'fillRandom', args: [secret] });
  return keyOf(Material.ofSecret(trimmed(secret, bits)));
}

/** @type {(request: Request, material: Material) => object} */
function finishImport({ algorithm, parameters, extractable, usages }, material) {
  if (material.handle?.kind !== algorithm.kind) throw dataError('Invalid key type');
  if (material.isPrivate && 'raw-seed' in algorithm.rawFormats && !parts().hasSeed(material)) {
    throw notSupported(
      `Importing an ${algorithm.name.replace(/-\d+$/, '')} PKCS#8 key without a seed is not supported`,
    );
  }
  const described = algorithm.describe(parameters, material);
  if (material.type !== 'public' && usages.length === 0)
    throw syntaxError(`Usages cannot be empty when importing a ${material.type} key.`);
  return createKey({ material, algorithm: described, extractable, usages });
}

/** @type {(read: () => Material) => Material} */
function readKeyData(read) {
  try {
    return read();
  } catch (error) {
    throw dataError('Invalid keyData', error);
  }
}

/**
 * The exact format that a name means for an algorithm, or undefined if it has none such.
 * @type {(algorithm: Algorithm, format: string) => string | undefined}
 */
function resolveFormat({ kind, rawFormats, unexportable }, format) {
  if (format === 'jwk') return unexportable ? undefined : format;
  return kind && (format === 'spki' || format === 'pkcs8') ? format : rawFormats[format];
}

/** @type {(jwk: Parameters, request: Request) => void} */
function checkJwkPurpose({ use, key_ops: operations, ext }, { algorithm, extractable, usages }) {
  const expectedUse = algorithm.sign ? 'sig' : 'enc';
  if (usages.length > 0 && use !== undefined && use !== expectedUse) throw dataError('Invalid JWK "use" Parameter');
  if (operations !== undefined) {
    if (new Set(operations).size < operations.length) throw dataError('Duplicate key operation');
    if (!usages.every((usage) => operations.includes(usage))) throw dataError('Key operations and usage mismatch');
  }
  if (ext === false && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
}

/** @type {(jwk: Parameters, request: Request) => Material} */
function readJwk(jwk, request) {
  const { algorithm, parameters } = request;
  const { kind } = algorithm;
  if (!kind) checkUsages(request, 'secret');
  else checkUsages(request, (jwk.d ?? jwk.priv) === undefined ? 'public' : 'private');
  if (jwk.kty === undefined) throw dataError('Invalid keyData');
  if (jwk.kty !== (kind ? parts().ktyOf(kind) : 'oct')) throw dataError('Invalid JWK "kty" Parameter');
  checkJwkPurpose(jwk, request);
  algorithm.checkJwk?.(jwk, parameters);
  const material = readKeyData(() =>
    kind ? parts().fromJwk(jwk) : Material.ofSecret(copyOf(toBytes(jwk.k, 'k', 'base64url'))),
  );
  if (algorithm.checkJwk === undefined && jwk.alg !== undefined) {
    const expected = algorithm.jwkAlgorithm(algorithm.describe(parameters, material));
    if (expected !== undefined && jwk.alg !== expected)
      throw dataError('JWK "alg" does not match the requested algorithm');
  }
  return material;
}

/** @type {(format: string, data: any, request: Request) => object} */
function importKey(format, data, request) {
  const { algorithm, parameters } = request;
  const exact = resolveFormat(algorithm, format);
  if (exact === undefined) throw notSupported(`Unable to import ${algorithm.name} using ${format} format`);
  if (exact === 'jwk') return finishImport(request, readJwk(data, request));
  const type = TYPE_OF_FORMAT[exact];
  checkUsages(request, type);
  const material = readKeyData(() => {
    if (type === 'secret') return Material.ofSecret(trimmed(copyOf(data), parameters.length));
    if (exact.startsWith('raw')) return parts().fromRaw(data, exact, algorithm.kind, parameters.namedCurve);
    return Material.unpack({ type, bytes: data });
  });
  return finishImport(request, material);
}

/**
 * KeyObject's toCryptoKey.
 * @type {(material: Material, identifier: unknown, extractable: unknown, usages: unknown) => object}
 */
function adoptKey(material, identifier, extractable, usages) {
  const prefix = "Failed to execute 'toCryptoKey' on 'KeyObject'";
  const name = idl.identifier(identifier, prefix, '1st argument');
  const request = toRequest(name, 'importKey', Boolean(extractable), idl.usages(usages, prefix, '3rd argument'));
  if (!(material.type in request.algorithm.usages)) throw notSupported('Unrecognized algorithm name');
  checkUsages(request, material.type);
  return finishImport(request, material);
}

/** @type {(key: Slots, algorithm: Algorithm) => Parameters} */
function writeJwk(key, algorithm) {
  const { secret } = key.material;
  const alg = algorithm.jwkAlgorithm?.(key.algorithm);
  const members = secret ? { kty: 'oct', k: secret.toString('base64url') } : parts().toJwk(key.material);
  return { key_ops: [...key.usages], ext: key.extractable, ...(alg && { alg }), ...members };
}

/**
 * Returns a JWK, or bytes.
 * @type {(format: string, key: Slots) => any}
 */
function exportKey(format, key) {
  const { material } = key;
  const algorithm = algorithmNamed(key.algorithm.name);
  if (algorithm.unexportable) throw notSupported(`${algorithm.name} key export is not supported`);
  if (!key.extractable) throw invalidAccess('key is not extractable');
  const exact = resolveFormat(algorithm, format);
  if (exact === undefined)
    throw notSupported(`Unable to export ${algorithm.name} ${material.type} key using ${format} format`);
  if (exact === 'jwk') return writeJwk(key, algorithm);
  if (material.type !== TYPE_OF_FORMAT[exact]) throw invalidAccess(`Key must be a ${TYPE_OF_FORMAT[exact]} key`);
  if (material.secret) return copyOf(material.secret);
  return exact.startsWith('raw') ? parts().toRaw(material, exact) : material.toDer();
}

/** @type {(key: Slots, usages: string[]) => object} */
function publicKeyOf({ material, algorithm }, usages) {
  if (!material.isPrivate) throw (material.secret ? notSupported : invalidAccess)('key must be a private key');
  checkUsages({ algorithm: algorithmNamed(algorithm.name), extractable: true, usages }, 'public');
  return createKey({ material: material.publicHalf(), algorithm, extractable: true, usages });
}

module.exports = { adoptKey, exportKey, generateKey, importKey, publicKeyOf, toRequest };
