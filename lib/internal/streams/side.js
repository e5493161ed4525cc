// What the readable and the writable side of a stream have in common: options, limits and kinds of chunk.
'use strict';

const { Buffer } = require('buffer');
const { FastBuffer } = require('internal/buffer/fast');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_UNKNOWN_ENCODING } = require('internal/errors');
const { validateInteger } = require('internal/validators');

const defaultMarks = { bytes: 64 * 1024, objects: 16 };

/** @param {boolean} [objectMode] */
const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaultMarks.objects : defaultMarks.bytes);

/** @type {(objectMode: boolean, value: number) => void} */
function setDefaultHighWaterMark(objectMode, value) {
  validateInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * @param {any} options
 * @param {string | undefined} sideOption the name under which a duplex sets this side's mark
 * @param {boolean} objectMode
 * @returns {number}
 */
function highWaterMarkOf(options, sideOption, objectMode) {
  const shared = options?.highWaterMark;
  const mark = shared ?? (sideOption === undefined ? undefined : options?.[sideOption]);
  if (mark === undefined || mark === null) return getDefaultHighWaterMark(objectMode);
  if (Number.isInteger(mark) && mark >= 0) return mark;
  throw ERR_INVALID_ARG_VALUE(`options.${Object.is(mark, shared) ? 'highWaterMark' : sideOption}`, mark);
}

/** @param {any} encoding */
function checkedEncoding(encoding) {
  if (!Buffer.isEncoding(encoding)) throw ERR_UNKNOWN_ENCODING(encoding);
  return encoding;
}

/** @param {any} options */
function defaultEncodingOf(options) {
  const encoding = options?.defaultEncoding ?? 'utf8';
  return encoding === 'utf8' || encoding === 'utf-8' ? 'utf8' : checkedEncoding(encoding);
}

/** @type {(view: ArrayBufferView) => any} a Buffer over the same memory */
const viewToBuffer = (view) => new FastBuffer(/** @type {any} */ (view.buffer), view.byteOffset, view.byteLength);

/** @param {unknown} chunk */
const invalidChunk = (chunk) => ERR_INVALID_ARG_TYPE('chunk', ['string', 'Buffer', 'TypedArray', 'DataView'], chunk);

module.exports = {
  checkedEncoding,
  defaultEncodingOf,
  getDefaultHighWaterMark,
  highWaterMarkOf,
  invalidChunk,
  setDefaultHighWaterMark,
  viewToBuffer,
};
