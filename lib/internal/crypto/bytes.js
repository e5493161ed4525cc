// Turns crypto's arguments into bytes, and its results into text.
'use strict';

const { Buffer } = require('buffer');
const { findCodec } = require('internal/buffer/codecs');
const { FastBuffer, bytesOf, isAnyArrayBuffer } = require('internal/buffer/fast');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');

const { isView } = ArrayBuffer;
const BINARY_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];
const KEY_TYPES = ['KeyObject', 'CryptoKey'];

/** @param {unknown} value */
const isBinary = (value) => isView(value) || isAnyArrayBuffer(value);

/** @param {unknown} value */
const isData = (value) => typeof value === 'string' || isBinary(value);

/**
 * Text is copied to memory of its own, since it may be secret and Buffer's pool is open to all.
 * @type {(text: string, encoding?: any) => Buffer}
 */
function encodeText(text, encoding) {
  const known = encoding === 'buffer' ? undefined : encoding;
  const bytes = Buffer.alloc(Buffer.byteLength(text, known));
  const written = bytes.write(text, known ?? 'utf8');
  return written === bytes.length ? bytes : bytes.subarray(0, written);
}

/**
 * The bytes of a string, an ArrayBuffer or a view.
 * @type {(value: any, name: string, encoding?: any) => Uint8Array}
 */
function toBytes(value, name, encoding) {
  if (typeof value === 'string') return encodeText(value, encoding);
  if (isBinary(value)) return bytesOf(value);
  throw ERR_INVALID_ARG_TYPE(name, ['string', ...BINARY_TYPES], value);
}

/**
 * Like toBytes, but takes a secret KeyObject or CryptoKey too.
 * @type {(value: any, name: string, encoding?: any) => Uint8Array}
 */
function toSecret(value, name, encoding) {
  if (isData(value)) return toBytes(value, name, encoding);
  const material = require('internal/crypto/material').materialOf(value);
  if (material === undefined) throw ERR_INVALID_ARG_TYPE(name, ['string', ...BINARY_TYPES, ...KEY_TYPES], value);
  return material.expect('secret').secret;
}

/**
 * The argument of an `update` method, in a form that ops take: bytes, or a string that stands for its UTF-8.
 * @type {(data: any, encoding?: any) => string | Uint8Array}
 */
function toInput(data, encoding) {
  if (typeof data !== 'string') {
    if (isView(data)) return bytesOf(data);
    throw ERR_INVALID_ARG_TYPE('data', ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  if (encoding === undefined || encoding === 'utf8' || !Buffer.isEncoding(encoding)) return data;
  if (data.length % 2 !== 0 && encoding.toLowerCase() === 'hex') {
    throw ERR_INVALID_ARG_VALUE('encoding', encoding, `is invalid for data of length ${data.length}`);
  }
  return encodeText(data, encoding);
}

/**
 * Text in the encoding, or the Buffer itself when that names none.
 * @type {(bytes: Buffer, encoding?: any) => any}
 */
function toOutput(bytes, encoding) {
  return (encoding ? findCodec(encoding)?.decode(bytes, 0, bytes.length) : undefined) ?? bytes;
}

/**
 * The Buffer for an op's binary result, which crosses as Latin-1 when it is short.
 * @type {(result: string | Buffer) => Buffer}
 */
function toBuffer(result) {
  if (typeof result !== 'string') return result;
  const bytes = new FastBuffer(result.length);
  for (let i = 0; i < result.length; i++) bytes[i] = result.charCodeAt(i);
  return bytes;
}

/**
 * A copy in memory of its own.
 * @param {Uint8Array} bytes
 */
function copyOf(bytes) {
  const copy = Buffer.alloc(bytes.length);
  copy.set(bytes);
  return copy;
}

/**
 * The bytes of an op's result, as an ArrayBuffer.
 * @type {(bytes: Uint8Array) => ArrayBuffer}
 */
const toArrayBuffer = (bytes) =>
  /** @type {any} */ (bytes.length === bytes.buffer.byteLength ? bytes : copyOf(bytes)).buffer;

/**
 * A number that is not negative, big-endian and without leading zeros.
 * @param {bigint | number} number
 */
function fromNumber(number) {
  const digits = number.toString(16);
  return encodeText(digits.length % 2 === 0 ? digits : `0${digits}`, 'hex');
}

/** @param {Uint8Array} bytes big-endian */
const toBigInt = (bytes) => BigInt(`0x0${findCodec('hex').decode(bytes, 0, bytes.length)}`);

/** @type {(bytes: Uint8Array) => any} */
function withoutLeadingZeros(bytes) {
  const start = bytes.findIndex((byte) => byte !== 0);
  return start === 0 ? bytes : bytes.subarray(start < 0 ? bytes.length : start);
}

/**
 * Clears the bits past a secret's length, in its last byte.
 * @type {(secret: Buffer, bits: number | undefined) => Buffer}
 */
function trimmed(secret, bits) {
  if (bits % 8 > 0) secret[secret.length - 1] &= 0xff00 >> (bits % 8);
  return secret;
}

module.exports = {
  BINARY_TYPES,
  KEY_TYPES,
  copyOf,
  fromNumber,
  isBinary,
  isData,
  toArrayBuffer,
  toBigInt,
  toBuffer,
  toBytes,
  toInput,
  toOutput,
  toSecret,
  trimmed,
  withoutLeadingZeros,
};
