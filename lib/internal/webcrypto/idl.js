// Web IDL's conversions, for the types that WebCrypto uses.
'use strict';

const { bytesOf } = require('internal/buffer/fast');
const { invalidArgumentType, invalidArgumentValue, missingOption } = require('internal/crypto/errors');
const { defineError } = require('internal/errors');
const { isArrayBuffer, isSharedArrayBuffer, isUint8Array } = require('internal/util/types');
const { isObject } = require('internal/validators');
const { slotsOf } = require('internal/webcrypto/crypto_key');

/**
 * Errors read "PREFIX: SUBJECT is not ...".
 * @typedef {(value: any, prefix: string, subject: string) => any} Converter
 */

/** In the order in which a key lists them. */
const USAGES = [
  ...['encrypt', 'decrypt', 'sign', 'verify', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'],
  ...['encapsulateKey', 'encapsulateBits', 'decapsulateKey', 'decapsulateBits'],
];
const FORMATS = ['raw', 'raw-public', 'raw-seed', 'raw-secret', 'raw-private', 'pkcs8', 'spki', 'jwk'];

const outsideRange = defineError('ERR_OUT_OF_RANGE', TypeError, (message) => message);

/** @type {Converter} */
function string(value, prefix, subject) {
  if (typeof value === 'symbol')
    throw invalidArgumentType(`${prefix}: ${subject} is a Symbol and cannot be converted to a string.`);
  return `${value}`;
}

/** @type {Converter} */
const boolean = (value) => Boolean(value);

/** @type {(bits: number) => Converter} */
const unsigned = (bits) => (value, prefix, subject) => {
  const number = Math.trunc(+value);
  if (!Number.isFinite(number)) throw invalidArgumentType(`${prefix}: ${subject} is not a finite number.`);
  if (number >= 0 && number < 2 ** bits) return number + 0;
  throw outsideRange(`${prefix}: ${subject} is outside the expected range of 0 to ${2 ** bits - 1}.`);
};

/**
 * The result shares the argument's memory.
 * @type {Converter}
 */
function bytes(value, prefix, subject) {
  if (!ArrayBuffer.isView(value) && !isArrayBuffer(value)) {
    throw invalidArgumentType(`${prefix}: ${subject} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
  }
  if (isSharedArrayBuffer(value.buffer)) {
    throw invalidArgumentType(`${prefix}: ${subject} is a view on a SharedArrayBuffer, which is not allowed.`);
  }
  const view = bytesOf(value);
  // That of another realm would not pass for a Uint8Array.
  return view instanceof Uint8Array ? view : new Uint8Array(view);
}

/** @type {Converter} */
function bigInteger(value, prefix, subject) {
  if (!isUint8Array(value)) throw invalidArgumentType(`${prefix}: ${subject} is not an Uint8Array object.`);
  return bytes(value, prefix, subject);
}

/**
 * The result is the key's slots.
 * @type {Converter}
 */
function key(value, prefix, subject) {
  const slots = slotsOf(value);
  if (slots === undefined) throw invalidArgumentType(`${prefix}: ${subject} is not of type CryptoKey.`);
  return slots;
}

/** @type {Converter} */
const identifier = (value, prefix, subject) => (isObject(value) ? value : string(value, prefix, subject));

/** @type {(type: string, values: string[]) => Converter} */
const enumeration = (type, values) => (value, prefix, subject) => {
  const text = string(value, prefix, subject);
  if (values.includes(text)) return text;
  throw invalidArgumentValue(`${prefix}: ${subject} '${text}' is not a valid enum value of type ${type}.`);
};

/** @type {(convert: Converter) => Converter} */
const sequence = (convert) => (value, prefix, subject) => {
  if (!isObject(value) || typeof value[Symbol.iterator] !== 'function') {
    throw invalidArgumentType(`${prefix}: ${subject} cannot be converted to sequence.`);
  }
  return Array.from(value, (element, index) => convert(element, prefix, `${subject}[${index}]`));
};

/** @type {(type: string, required: Record<string, Converter>, optional?: Record<string, Converter>) => Converter} */
function dictionary(type, required, optional = {}) {
  const members = Object.entries({ ...required, ...optional }).sort(([a], [b]) => (a < b ? -1 : 1));
  return (value, prefix, subject) => {
    if (value !== undefined && value !== null && !isObject(value)) {
      throw invalidArgumentType(`${prefix}: ${subject} cannot be converted to a dictionary`);
    }
    /** @type {Record<string, unknown>} */
    const result = {};
    for (const [name, convert] of members) {
      const member = value?.[name];
      if (member === undefined && name in required) {
        throw missingOption(
          `${prefix}: ${subject} cannot be converted to '${type}' because '${name}' is required in '${type}'.`,
        );
      }
      result[name] = member === undefined ? undefined : convert(member, prefix, `${name} in ${subject}`);
    }
    return result;
  };
}

const usageList = sequence(enumeration('KeyUsage', USAGES));

/** @type {Converter} */
function usages(value, prefix, subject) {
  const given = usageList(value, prefix, subject);
  return USAGES.filter((usage) => given.includes(usage));
}

const jwkStrings = 'kty use alg crv x y d n e p q dp dq qi k pub priv'.split(' ').map((name) => [name, string]);

module.exports = {
  bigInteger,
  boolean,
  bytes,
  dictionary,
  format: enumeration('KeyFormat', FORMATS),
  identifier,
  jwk: dictionary('JsonWebKey', {}, { ...Object.fromEntries(jwkStrings), key_ops: sequence(string), ext: boolean }),
  key,
  octet: unsigned(8),
  string,
  uint16: unsigned(16),
  uint32: unsigned(32),
  usages,
};
