// Checks zlib's options, and turns them into a plan that a stream or a one-shot call follows.
'use strict';

const { kMaxLength } = /** @type {any} */ (require('buffer'));
const { defineError, ERR_INVALID_ARG_TYPE, ERR_OUT_OF_RANGE } = require('internal/errors');
const { isAnyArrayBuffer } = require('internal/util/types');
const { validateBoolean, validateInteger, validateNumber } = require('internal/validators');
const { constants } = require('internal/zlib/constants');

/**
 * @typedef {object} Plan
 * @property {number} format
 * @property {Family} family
 * @property {Float64Array} settings laid out as internal/binding/zlib reads them
 * @property {ArrayBufferView | ArrayBufferLike | undefined} dictionary
 * @property {number} chunkSize
 * @property {number} flush
 * @property {number} finishFlush
 * @property {number} maxOutputLength
 *
 * @typedef {{ finish: number, fullFlush: number, maxFlush: number, invalidParam?: (key: string) => Error }} Family
 */

const { DEFLATE, GZIP, DEFLATERAW, INFLATE, GUNZIP, UNZIP, BROTLI_DECODE, BROTLI_ENCODE } = constants;
const { ZSTD_COMPRESS, ZSTD_DECOMPRESS } = constants;

const BINARY_KINDS = ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];

/** @type {Family} */
const DEFLATE_FAMILY = { finish: constants.Z_FINISH, fullFlush: constants.Z_FULL_FLUSH, maxFlush: constants.Z_BLOCK };

/** @type {Family} */
const BROTLI_FAMILY = {
  finish: constants.BROTLI_OPERATION_FINISH,
  fullFlush: constants.BROTLI_OPERATION_FLUSH,
  maxFlush: constants.BROTLI_OPERATION_EMIT_METADATA,
  invalidParam: defineError('ERR_BROTLI_INVALID_PARAM', RangeError, (key) => `${key} is not a valid Brotli parameter`),
};

/** @type {Family} */
const ZSTD_FAMILY = {
  finish: constants.ZSTD_e_end,
  fullFlush: constants.ZSTD_e_flush,
  maxFlush: constants.ZSTD_e_end,
  invalidParam: defineError('ERR_ZSTD_INVALID_PARAM', RangeError, (key) => `${key} is not a valid zstd parameter`),
};

/** The highest key that `params` may have. */
const LAST_PARAMS = {
  [BROTLI_DECODE]: constants.BROTLI_PARAM_NDIRECT,
  [BROTLI_ENCODE]: constants.BROTLI_PARAM_NDIRECT,
  [ZSTD_COMPRESS]: constants.ZSTD_c_overlapLog,
  [ZSTD_DECOMPRESS]: constants.ZSTD_d_windowLogMax,
};

/** @param {number} format */
function familyOf(format) {
  if (format <= UNZIP) return DEFLATE_FAMILY;
  return format <= BROTLI_ENCODE ? BROTLI_FAMILY : ZSTD_FAMILY;
}

/** @param {number} format */
const isEncoder = (format) =>
  /** @type {number[]} */ ([DEFLATE, GZIP, DEFLATERAW, BROTLI_ENCODE, ZSTD_COMPRESS]).includes(format);

/** @type {(value: any, name: string, min: number, max: number, fallback?: number) => number} */
function numberIn(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw ERR_OUT_OF_RANGE(name, 'a finite number', value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw ERR_OUT_OF_RANGE(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/** @type {(value: unknown, name: string) => number} */
const checkedLevel = (value, name) =>
  numberIn(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, constants.Z_DEFAULT_COMPRESSION);

/** @type {(value: unknown, name: string) => number} */
const checkedStrategy = (value, name) =>
  numberIn(value, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, constants.Z_DEFAULT_STRATEGY);

/** @type {(format: number, given: unknown) => number} */
function windowBitsOf(format, given) {
  // Zero takes the window's size from the data's header.
  if ((format === INFLATE || format === GUNZIP || format === UNZIP) && (given ?? 0) === 0) return 0;
  const min = constants.Z_MIN_WINDOWBITS + (format === GZIP ? 1 : 0);
  const bits = numberIn(given, 'options.windowBits', min, constants.Z_MAX_WINDOWBITS, constants.Z_DEFAULT_WINDOWBITS);
  // Without a header to record the change in, the library will not widen its smallest window by itself.
  return format === DEFLATERAW ? Math.max(bits, 9) : bits;
}

/** @type {(format: number, options: any) => number[]} */
function deflateSettings(format, options) {
  const windowBits = windowBitsOf(format, options.windowBits);
  const level = checkedLevel(options.level, 'options.level');
  const { Z_MIN_MEMLEVEL, Z_MAX_MEMLEVEL, Z_DEFAULT_MEMLEVEL } = constants;
  const memLevel = numberIn(options.memLevel, 'options.memLevel', Z_MIN_MEMLEVEL, Z_MAX_MEMLEVEL, Z_DEFAULT_MEMLEVEL);
  return [level, windowBits, memLevel, checkedStrategy(options.strategy, 'options.strategy')];
}

/** @type {(format: number, params: object | undefined) => number[]} keys and values in turn */
function flattenParams(format, params) {
  const seen = new Set();
  return Object.entries(params ?? {}).flatMap(([name, value]) => {
    const key = Number(name);
    if (!(key >= 0 && key <= LAST_PARAMS[format]) || seen.has(key)) throw familyOf(format).invalidParam(name);
    seen.add(key);
    if (typeof value === 'number' || typeof value === 'boolean') return [key, Number(value)];
    throw ERR_INVALID_ARG_TYPE('options.params[key]', 'number', value);
  });
}

/** @type {(format: number, options: any) => Float64Array} */
function settingsOf(format, options) {
  const { rejectGarbageAfterEnd = false } = options;
  validateBoolean(rejectGarbageAfterEnd, 'options.rejectGarbageAfterEnd');
  const rejectsJunk = Number(rejectGarbageAfterEnd);
  if (format <= UNZIP) return Float64Array.of(format, ...deflateSettings(format, options), rejectsJunk, -1);
  const pledged = format === ZSTD_COMPRESS ? options.pledgedSrcSize : undefined;
  if (pledged !== undefined) validateInteger(pledged, 'options.pledgedSrcSize', 0);
  return Float64Array.of(format, 0, 0, 0, 0, rejectsJunk, pledged ?? -1, ...flattenParams(format, options.params));
}

/** @type {(format: number, options: any) => Plan} */
function makePlan(format, options) {
  const family = familyOf(format);
  const settings = settingsOf(format, options);
  const { dictionary } = options;
  if (dictionary !== undefined && !ArrayBuffer.isView(dictionary) && !isAnyArrayBuffer(dictionary)) {
    throw ERR_INVALID_ARG_TYPE('options.dictionary', BINARY_KINDS, dictionary);
  }
  const { Z_MIN_CHUNK, Z_MAX_CHUNK, Z_DEFAULT_CHUNK } = constants;
  return {
    format,
    family,
    settings,
    dictionary,
    chunkSize: numberIn(options.chunkSize, 'options.chunkSize', Z_MIN_CHUNK, Z_MAX_CHUNK, Z_DEFAULT_CHUNK),
    flush: numberIn(options.flush, 'options.flush', 0, family.maxFlush, 0),
    finishFlush: numberIn(options.finishFlush, 'options.finishFlush', 0, family.maxFlush, family.finish),
    maxOutputLength: numberIn(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength),
  };
}

/** @type {Plan[]} by format */
const defaultPlans = [];

/** @type {(format: number, options: any) => Plan} */
function planFor(format, options) {
  if (options) return makePlan(format, options);
  defaultPlans[format] ??= makePlan(format, {});
  return defaultPlans[format];
}

module.exports = { BINARY_KINDS, checkedLevel, checkedStrategy, isEncoder, numberIn, planFor };
