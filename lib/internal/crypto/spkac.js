// Certificate, which reads signed public keys and challenges.
'use strict';

const { toBytes } = require('internal/crypto/bytes');
const { outOfRange } = require('internal/crypto/errors');

/** @type {(spkac: unknown, encoding?: string) => ReturnType<Bindings['crypto']['parseSpkac']>} */
function parse(spkac, encoding) {
  const bytes = toBytes(spkac, 'spkac', encoding);
  if (bytes.length >= 2 ** 31) throw outOfRange('spkac is too large');
  return binding('crypto').parseSpkac(bytes);
}

/** @type {Record<string, (spkac: unknown, encoding?: string) => unknown>} */
const functions = {
  exportChallenge: (spkac, encoding) => parse(spkac, encoding)?.challenge ?? '',
  exportPublicKey: (spkac, encoding) => parse(spkac, encoding)?.publicKey ?? '',
  verifySpkac: (spkac, encoding) => parse(spkac, encoding)?.valid ?? false,
};

/**
 * @this {any}
 * @returns {any}
 */
function Certificate() {
  if (!(this instanceof Certificate)) return Reflect.construct(Certificate, []);
}

Object.assign(Certificate, functions);
Object.assign(Certificate.prototype, functions);

module.exports = { Certificate };
