// The algorithms on elliptic curves, and the lattice ones, whose keys have the same forms.
'use strict';

const { trimmed } = require('internal/crypto/bytes');
const { curveNamed } = require('internal/crypto/material');
const { dataError, invalidAccess, notSupported, operationError } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { hash, none } = require('internal/webcrypto/registry');
const { signing } = require('internal/webcrypto/signatures');
const { offLoop } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */
/** @typedef {Algorithm['parameters']} Operations */

/** Each curve, and the JWK algorithm that signs with it. */
const NIST_CURVES = { __proto__: null, 'P-256': 'ES256', 'P-384': 'ES384', 'P-521': 'ES512' };
const POINT_FORMATS = { raw: 'raw-public', 'raw-public': 'raw-public' };

/** @type {import('./idl').Converter} */
function namedCurve(value, prefix, subject) {
  const name = idl.string(value, prefix, subject);
  if (!(name in NIST_CURVES)) throw notSupported('Unrecognized namedCurve');
  return name;
}

/** @type {(name: string, operations: Operations) => Algorithm} */
const nist = (name, operations) => ({
  name,
  kind: 'ec',
  rawFormats: POINT_FORMATS,
  parameters: {
    generateKey: idl.dictionary('EcKeyGenParams', { namedCurve }),
    importKey: idl.dictionary('EcKeyImportParams', { namedCurve }),
    ...operations,
  },
  describe(parameters, { handle }) {
    if (curveNamed(handle.details.namedCurve).nist !== parameters.namedCurve) throw dataError('Named curve mismatch');
    return { name, namedCurve: parameters.namedCurve };
  },
  checkJwk({ crv, alg }, parameters) {
    if (crv === undefined) throw dataError('Invalid keyData');
    if (crv !== parameters.namedCurve) throw dataError('JWK "crv" does not match the requested algorithm');
    if (name === 'ECDSA' && alg !== undefined && alg !== Reflect.get(NIST_CURVES, crv)) {
      throw dataError('JWK "alg" does not match the requested algorithm');
    }
  },
  keySpec: (parameters) => ({ curve: parameters.namedCurve }),
});

/** @type {(name: string, operations: Operations) => Algorithm} */
const plain = (name, operations) => ({
  name,
  kind: name.toLowerCase(),
  parameters: { generateKey: none, importKey: none, ...operations },
  describe: () => ({ name }),
  keySpec: () => ({}),
});

/** @type {(name: string, operations: Operations) => Algorithm} */
const octet = (name, operations) => ({
  ...plain(name, operations),
  rawFormats: POINT_FORMATS,
  jwkAlgorithm: () => (name.startsWith('Ed') ? name : undefined),
  checkJwk({ crv, alg }) {
    if (crv === undefined) throw dataError('Invalid keyData');
    if (crv !== name) throw dataError('JWK "crv" Parameter and algorithm name mismatch');
    if (name.startsWith('Ed') && ![undefined, name, 'EdDSA'].includes(alg)) {
      throw dataError('JWK "alg" does not match the requested algorithm');
    }
  },
});

/** @type {(name: string, operations: Operations) => Algorithm} */
const lattice = (name, operations) => ({
  ...plain(name, operations),
  rawFormats: { 'raw-public': 'raw-public', 'raw-seed': 'raw-seed' },
  checkJwk({ alg }) {
    if (alg === undefined) throw dataError('Invalid keyData');
    if (alg !== name) throw dataError('JWK "alg" Parameter and algorithm name mismatch');
  },
});

const agreement = { deriveBits: idl.dictionary('EcdhKeyDeriveParams', { public: idl.key }) };

/** @type {Partial<Algorithm>} */
const agreeing = {
  usages: { private: ['deriveKey', 'deriveBits'], public: [] },
  async derive({ name, public: peer }, { algorithm, material }, length) {
    if (peer.material.type !== 'public') throw invalidAccess('algorithm.public must be a public key');
    if (peer.algorithm.name !== name) throw invalidAccess('key algorithm mismatch');
    if (peer.algorithm.namedCurve !== algorithm.namedCurve) throw invalidAccess('Named curve mismatch');
    const secret = await offLoop({ op: 'keyAgree', args: [material.handle.id, peer.material.handle.id] });
    if (length === null) return secret;
    if (length > secret.length * 8) throw operationError('derived bit length is too small');
    return trimmed(secret.subarray(0, Math.ceil(length / 8)), length);
  },
};

/** @param {import('./idl').Converter} read */
const signatures = (read) => ({ sign: read, verify: read });

const inContext = signatures(idl.dictionary('ContextParams', {}, { context: idl.bytes }));

const signingMessages = signing(({ context }) => {
  if (context?.length > 255) throw operationError('ContextParams.context must be at most 255 bytes');
  return { context };
});

/** @type {Algorithm[]} */
const algorithms = [
  {
    ...nist('ECDSA', signatures(idl.dictionary('EcdsaParams', { hash }))),
    ...signing((parameters) => ({ hash: parameters.hash, dsaEncoding: 'ieee-p1363' })),
  },
  { ...nist('ECDH', agreement), ...agreeing },
  { ...octet('Ed25519', signatures(none)), ...signingMessages },
  { ...octet('Ed448', inContext), ...signingMessages },
  ...['X25519', 'X448'].map((name) => ({ ...octet(name, agreement), ...agreeing })),
  ...[44, 65, 87].map((size) => ({ ...lattice(`ML-DSA-${size}`, inContext), ...signingMessages })),
  ...[512, 768, 1024].map((size) => ({
    ...lattice(`ML-KEM-${size}`, { encapsulate: none, decapsulate: none }),
    usages: { private: ['decapsulateKey', 'decapsulateBits'], public: ['encapsulateKey', 'encapsulateBits'] },
  })),
];

module.exports = { algorithms };
