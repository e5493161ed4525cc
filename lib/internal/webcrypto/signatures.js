// What the asymmetric signature algorithms share.
'use strict';

const { hashNamed } = require('internal/crypto/digester');
const { signatureArguments } = require('internal/crypto/signing');
const { offLoop } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Parameters} Parameters */

/**
 * The usages and the methods of an algorithm.
 * @param {(parameters: Parameters, keyAlgorithm: Parameters) => Parameters} optionsOf gives crypto.sign's options, and `hash`
 * @returns {Pick<import('./registry').Algorithm, 'usages' | 'sign' | 'verify'>}
 */
function signing(optionsOf) {
  /** @type {(parameters: Parameters, key: import('./crypto_key').Slots) => unknown[]} */
  const lastArguments = (parameters, { algorithm }) => {
    const options = optionsOf(parameters, algorithm);
    return signatureArguments(options.hash && hashNamed(options.hash.name), options);
  };
  return {
    usages: { private: ['sign'], public: ['verify'] },
    sign: (parameters, key, data) =>
      offLoop({ op: 'keySign', args: [key.material.handle.id, data, ...lastArguments(parameters, key)] }),
    verify: (parameters, key, data, signature) =>
      offLoop({ op: 'keyVerify', args: [key.material.handle.id, signature, data, ...lastArguments(parameters, key)] }),
  };
}

module.exports = { signing };
