// HMAC and KMAC.
'use strict';

const { copyOf } = require('internal/crypto/bytes');
const { hashNamed } = require('internal/crypto/digester');
const { dataError, notSupported, operationError } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { hash, none } = require('internal/webcrypto/registry');
const { bySize } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */

const usages = { secret: ['sign', 'verify'] };

/**
 * A reader of key parameters, whose length may be absent but not zero.
 * @type {(type: string, required: Record<string, import('./idl').Converter>) => import('./idl').Converter}
 */
function keyParameters(type, required) {
  const read = idl.dictionary(type, required, { length: idl.uint32 });
  return (value, prefix, subject) => {
    const parameters = read(value, prefix, subject);
    if (parameters.length === 0)
      throw (type.includes('Import') ? dataError : operationError)(`${type}.length cannot be 0`);
    return parameters;
  };
}

/** @type {Algorithm['describe']} */
function describe({ name, length, hash: hashAlgorithm }, { secret }) {
  if (secret.length === 0) throw dataError('Zero-length key is not supported');
  if (length !== undefined && Math.ceil(length / 8) !== secret.length) throw dataError('Invalid key length');
  return { name, length: length ?? secret.length * 8, ...(hashAlgorithm && { hash: hashAlgorithm }) };
}

/** @type {(sign: Algorithm['sign']) => Algorithm['verify']} */
const verifyBySigning = (sign) => async (parameters, key, data, signature) => {
  const claimed = copyOf(signature);
  return binding('crypto').equalInConstantTime(await sign(parameters, key, data), claimed);
};

/** @type {Algorithm['sign']} */
function signHmac(_, { algorithm, material }, data) {
  const { index, size } = hashNamed(algorithm.hash.name);
  return bySize(data.length, { op: 'hashLong', args: [index, true, material.secret, data, size] });
}

const hmacImport = keyParameters('HmacImportParams', { hash });

/** @type {Algorithm} */
const hmac = {
  name: 'HMAC',
  usages,
  rawFormats: { raw: 'raw-secret', 'raw-secret': 'raw-secret' },
  parameters: {
    generateKey: keyParameters('HmacKeyGenParams', { hash }),
    importKey: hmacImport,
    keyLength: hmacImport,
    sign: none,
    verify: none,
  },
  describe,
  jwkAlgorithm: (algorithm) =>
    algorithm.hash.name.startsWith('SHA-') ? `HS${algorithm.hash.name.slice(4)}` : undefined,
  keyLength({ length, hash: { name } }) {
    if (length === undefined && name.startsWith('SHA3'))
      throw notSupported('Explicit algorithm length member is required');
    return length ?? hashNamed(name).blockSize * 8;
  },
  sign: signHmac,
  verify: verifyBySigning(signHmac),
};

/** @type {(strength: number) => Algorithm} */
function kmac(strength) {
  const importKey = keyParameters('KmacImportParams', {});
  const parameters = idl.dictionary('KmacParams', { outputLength: idl.uint32 }, { customization: idl.bytes });
  /** @type {Algorithm['sign']} */
  const sign = ({ outputLength, customization }, { material }, data) => {
    if (outputLength % 8 !== 0) throw notSupported('Invalid KmacParams outputLength');
    const size = outputLength / 8;
    return bySize(data.length + size, {
      op: 'kmac',
      args: [strength === 256, material.secret, customization, data, size],
    });
  };
  return {
    name: `KMAC${strength}`,
    usages,
    rawFormats: { 'raw-secret': 'raw-secret' },
    parameters: {
      generateKey: keyParameters('KmacKeyGenParams', {}),
      importKey,
      keyLength: importKey,
      sign: parameters,
      verify: parameters,
    },
    describe,
    jwkAlgorithm: () => `K${strength}`,
    keyLength: ({ length }) => length ?? strength,
    sign,
    verify: verifyBySigning(sign),
  };
}

module.exports = { algorithms: [hmac, kmac(128), kmac(256)] };
