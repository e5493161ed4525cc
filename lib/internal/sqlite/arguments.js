// The checks of node:sqlite, whose errors are worded unlike the rest of the library's.
'use strict';

const { Buffer } = require('buffer');
const { ERR_ILLEGAL_CONSTRUCTOR } = require('internal/errors');
const { isAnyArrayBuffer, isUint8Array } = require('internal/util/types');
const { isInt32 } = require('internal/validators');

/** @type {(code: string, Base: ErrorConstructor) => (message: string) => CodedError} */
const worded = (code, Base) => (message) => Object.assign(new Base(message), { code });

const wrongType = worded('ERR_INVALID_ARG_TYPE', TypeError);
const wrongValue = worded('ERR_INVALID_ARG_VALUE', TypeError);
const wrongState = worded('ERR_INVALID_STATE', Error);
const outOfRange = worded('ERR_OUT_OF_RANGE', RangeError);

/** @type {Record<string, (value: any) => boolean>} */
const tests = {
  'a boolean': (value) => typeof value === 'boolean',
  'a function': (value) => typeof value === 'function',
  'a string': (value) => typeof value === 'string',
  'a Uint8Array': isUint8Array,
  'an integer': isInt32,
  'an object': (value) => Object(value) === value,
};

/** @type {(value: any, name: string, kind: string) => any} returns the value */
function expect(value, name, kind) {
  if (!tests[kind](value)) throw wrongType(`The "${name}" argument must be ${kind}.`);
  return value;
}

/** @type {(options: any, name: string, kind: string, fallback?: unknown) => any} */
function option(options, name, kind, fallback) {
  const value = options[name];
  return value === undefined ? fallback : expect(value, `options.${name}`, kind);
}

/** @type {(options: any, name: string, fallback?: boolean) => boolean} */
const flag = (options, name, fallback = false) => option(options, name, 'a boolean', fallback);

/**
 * @param {any} path
 * @returns {string | Uint8Array}
 */
function toLocation(path) {
  const isURL = typeof path?.href === 'string';
  const location = isURL ? path.href : isUint8Array(path) ? Buffer.from(path) : path;
  if ((typeof location !== 'string' && !isUint8Array(location)) || location.includes('\0')) {
    throw wrongType('The "path" argument must be a string, Uint8Array, or URL without null bytes.');
  }
  if (!isURL || location.startsWith('file:')) return location;
  throw worded('ERR_INVALID_URL_SCHEME', TypeError)('The URL must be of scheme file:');
}

/** @param {unknown} value */
const isBytes = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** @param {bigint} value */
const fitsInteger = (value) => BigInt.asIntN(64, value) === value;

/** @param {Uint8Array} buffer */
const toUint8Array = (buffer) => new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.length);

/**
 * Blobs leave Go as Buffers.
 * @param {any} value
 */
const fromSQL = (value) => (typeof value === 'object' && value !== null ? toUint8Array(value) : value);

/** The first argument of a constructor that programs may not call. */
const kConstruct = Symbol('construct');

/** @param {unknown} token */
function checkConstruction(token) {
  if (token !== kConstruct) throw ERR_ILLEGAL_CONSTRUCTOR();
}

module.exports = {
  checkConstruction,
  expect,
  fitsInteger,
  flag,
  fromSQL,
  isBytes,
  kConstruct,
  option,
  outOfRange,
  toLocation,
  toUint8Array,
  worded,
  wrongState,
  wrongType,
  wrongValue,
};
