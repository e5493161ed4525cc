// SubtleCrypto: it converts arguments as Web IDL does, and leaves the rest to operations.js.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS } = require('internal/errors');
const { defineInterface } = require('internal/web/interface');

const ORDINALS = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th'].map((ordinal) => `${ordinal} argument`);

/** The converter in idl.js of each required argument. The operation itself converts an `any`. */
const SIGNATURES = {
  encrypt: 'identifier key bytes',
  decrypt: 'identifier key bytes',
  sign: 'identifier key bytes',
  verify: 'identifier key bytes bytes',
  digest: 'identifier bytes',
  generateKey: 'identifier boolean usages',
  deriveKey: 'identifier key identifier boolean usages',
  deriveBits: 'identifier key',
  importKey: 'format any identifier boolean usages',
  exportKey: 'format key',
  wrapKey: 'format key key identifier',
  unwrapKey: 'format bytes key identifier identifier boolean usages',
  getPublicKey: 'key usages',
  encapsulateBits: 'identifier key',
  encapsulateKey: 'identifier key identifier boolean usages',
  decapsulateBits: 'identifier key bytes',
  decapsulateKey: 'identifier key bytes identifier boolean usages',
};

/** @type {Record<string, any> | undefined} */
let idl;
/** @type {Record<string, Function> | undefined} */
let operations;

/** @type {(prefix: string, types: string[], args: unknown[]) => any[]} */
function convert(prefix, types, args) {
  if (args.length < types.length) {
    const { missingArgument } = require('internal/crypto/errors');
    throw missingArgument(`${prefix}: ${types.length} arguments required, but only ${args.length} present.`);
  }
  idl ??= require('internal/webcrypto/idl');
  for (let i = 0; i < types.length; i++) {
    if (types[i] !== 'any') args[i] = idl[types[i]](args[i], prefix, ORDINALS[i]);
  }
  return args;
}

/** @param {string} name */
const prefixFor = (name) => `Failed to execute '${name}' on 'SubtleCrypto'`;

class SubtleCrypto {
  constructor() {
    throw ERR_ILLEGAL_CONSTRUCTOR();
  }

  /** @param {unknown[]} args */
  static supports(...args) {
    const [operation, identifier, extra] = convert(prefixFor('supports'), ['string', 'identifier'], args);
    return require('internal/webcrypto/supports').supports(operation, identifier, extra);
  }
}

for (const [name, signature] of Object.entries(SIGNATURES)) {
  const types = signature.split(' ');
  const prefix = prefixFor(name);
  const { [name]: method } = {
    /** @param {unknown[]} args */
    [name](...args) {
      try {
        if (this !== subtle) throw ERR_INVALID_THIS('SubtleCrypto');
        operations ??= require('internal/webcrypto/operations');
        return Promise.resolve(operations[name](...convert(prefix, types, args)));
      } catch (error) {
        return Promise.reject(error);
      }
    },
  };
  Object.defineProperty(method, 'length', { value: types.length });
  Reflect.set(SubtleCrypto.prototype, name, method);
}
defineInterface(SubtleCrypto);

const subtle = Object.create(SubtleCrypto.prototype);

module.exports = { SubtleCrypto, subtle };
