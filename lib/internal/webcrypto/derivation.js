// HKDF, PBKDF2 and Argon2.
'use strict';

const { hashNamed } = require('internal/crypto/digester');
const { notSupported, operationError } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { hash, none } = require('internal/webcrypto/registry');
const { bySize, offLoop } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */
/** @typedef {(parameters: import('./registry').Parameters, secret: Buffer, size: number) => Promise<Buffer>} Derive */

/** @type {Algorithm['checkLength']} */
function checkLength({ iterations }, length) {
  if (iterations === 0) throw operationError('iterations cannot be zero');
  if (length === null) throw operationError('length cannot be null');
  if (length % 8 !== 0) throw operationError('length must be a multiple of 8');
}

/** @type {(name: string, deriveBits: import('./idl').Converter, derive: Derive) => Algorithm} */
const derivation = (name, deriveBits, derive) => ({
  name,
  usages: { secret: ['deriveKey', 'deriveBits'] },
  rawFormats: { ...(!name.startsWith('Argon') && { raw: 'raw-secret' }), 'raw-secret': 'raw-secret' },
  unexportable: true,
  parameters: { importKey: none, keyLength: none, deriveBits },
  describe: () => ({ name }),
  keyLength: () => null,
  checkLength,
  derive: (parameters, key, length) => derive(parameters, key.material.secret, length / 8),
});

const hkdf = derivation(
  'HKDF',
  idl.dictionary('HkdfParams', { hash, salt: idl.bytes, info: idl.bytes }),
  (parameters, secret, size) => {
    const { salt, info } = parameters;
    const args = [hashNamed(parameters.hash.name).index, secret, salt, info, size];
    return bySize(secret.length + salt.length + size * (info.length + 1), { op: 'deriveHkdf', args });
  },
);

const pbkdf2 = derivation(
  'PBKDF2',
  idl.dictionary('Pbkdf2Params', { hash, salt: idl.bytes, iterations: idl.uint32 }),
  (parameters, secret, size) =>
    offLoop({
      op: 'derivePbkdf2',
      args: [hashNamed(parameters.hash.name).index, secret, parameters.salt, parameters.iterations, size],
    }),
);

const argon2Parameters = idl.dictionary(
  'Argon2Params',
  { nonce: idl.bytes, parallelism: idl.uint32, memory: idl.uint32, passes: idl.uint32 },
  { version: idl.octet, secretValue: idl.bytes, associatedData: idl.bytes },
);

/** @type {Derive} */
function deriveArgon2({ name, version = 0x13, secretValue, ...costs }, message, tagLength) {
  if (version !== 0x13) throw operationError(`${version} is not a valid Argon2 version`);
  try {
    const { argon2Job } = require('internal/crypto/derive');
    return offLoop(argon2Job(name.toLowerCase(), { ...costs, message, tagLength, secret: secretValue }));
  } catch (error) {
    throw (error.code === 'ERR_NOT_SUPPORTED' ? notSupported : operationError)(error.message, error);
  }
}

module.exports = {
  algorithms: [
    hkdf,
    pbkdf2,
    ...['Argon2i', 'Argon2id'].map((name) => derivation(name, argon2Parameters, deriveArgon2)),
  ],
};
