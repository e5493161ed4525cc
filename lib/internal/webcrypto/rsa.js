// RSASSA-PKCS1-v1_5, RSA-PSS and RSA-OAEP.
'use strict';

const { fromNumber, toBigInt } = require('internal/crypto/bytes');
const { constants } = require('internal/crypto/constants');
const { hashNamed } = require('internal/crypto/digester');
const { operationError } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { hash, none } = require('internal/webcrypto/registry');
const { signing } = require('internal/webcrypto/signatures');
const { offLoop } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */

/** @type {(name: string, jwkName: (bits: string) => string, operations: Algorithm['parameters']) => Algorithm} */
const rsa = (name, jwkName, operations) => ({
  name,
  kind: 'rsa',
  rawFormats: {},
  parameters: {
    generateKey: idl.dictionary('RsaHashedKeyGenParams', {
      modulusLength: idl.uint32,
      publicExponent: idl.bigInteger,
      hash,
    }),
    importKey: idl.dictionary('RsaHashedImportParams', { hash }),
    ...operations,
  },
  describe(parameters, { handle: { details } }) {
    const publicExponent = new Uint8Array(fromNumber(details.publicExponent));
    return { name, modulusLength: details.modulusLength, publicExponent, hash: parameters.hash };
  },
  jwkAlgorithm: (algorithm) =>
    algorithm.hash.name.startsWith('SHA-') ? jwkName(algorithm.hash.name.slice(4)) : undefined,
  keySpec({ modulusLength, publicExponent }) {
    const exponent = Number(toBigInt(publicExponent));
    if (modulusLength < 512) throw operationError('algorithm.modulusLength must be at least 512');
    if (exponent < 3) throw operationError('algorithm.publicExponent must be at least 3');
    if (exponent >= 2 ** 32) throw operationError('algorithm.publicExponent must fit in an unsigned 32-bit integer');
    return { bits: modulusLength, exponent };
  },
});

const pss = idl.dictionary('RsaPssParams', { saltLength: idl.uint32 });
const oaep = idl.dictionary('RsaOaepParams', {}, { label: idl.bytes });

/** @type {Algorithm[]} */
const algorithms = [
  {
    ...rsa('RSASSA-PKCS1-v1_5', (bits) => `RS${bits}`, { sign: none, verify: none }),
    ...signing((_, algorithm) => ({ hash: algorithm.hash })),
  },
  {
    ...rsa('RSA-PSS', (bits) => `PS${bits}`, { sign: pss, verify: pss }),
    ...signing(({ saltLength }, algorithm) => ({
      hash: algorithm.hash,
      padding: constants.RSA_PKCS1_PSS_PADDING,
      saltLength: Math.min(saltLength, algorithm.modulusLength),
    })),
  },
  {
    ...rsa('RSA-OAEP', (bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`), { encrypt: oaep, decrypt: oaep }),
    usages: { private: ['decrypt', 'unwrapKey'], public: ['encrypt', 'wrapKey'] },
    crypt({ label }, { algorithm, material }, data, decrypt) {
      const { index } = hashNamed(algorithm.hash.name);
      return offLoop({
        op: 'keyCrypt',
        args: [material.handle.id, data, decrypt, decrypt, constants.RSA_PKCS1_OAEP_PADDING, index, label],
      });
    },
  },
];

module.exports = { algorithms };
