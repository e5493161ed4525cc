// The Buffer constructor and its static methods.
'use strict';

const { codecFor, findCodec, utf8 } = require('internal/buffer/codecs');
const { FastBuffer, bytesOf, isAnyArrayBuffer, isTypedArray, isUint8Array } = require('internal/buffer/fast');
const { aligned, fromText, pooled, unpooled } = require('internal/buffer/pool');
const ranges = require('internal/buffer/ranges');
const { normalizeEncoding } = require('internal/encoding/names');
const { ERR_BUFFER_OUT_OF_BOUNDS, ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateArray, validateInteger, validateNumber } = require('internal/validators');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;
const { copy } = native('bytes');
const { fill: fillWithByte, set } = Uint8Array.prototype;

/** @type {any} */
const Buffer = function Buffer(/** @type {any} */ value, /** @type {any} */ second, /** @type {any} */ length) {
  require('internal/util/deprecate_app').warnAppOnce(
    'Buffer() is deprecated due to security and usability issues. Please use the Buffer.alloc(), ' +
      'Buffer.allocUnsafe(), or Buffer.from() methods instead.',
    'DEP0005',
  );
  if (typeof value !== 'number') return statics.from(value, second, length);
  if (typeof second === 'string') throw ERR_INVALID_ARG_TYPE('string', 'string', value);
  return statics.alloc(value);
};

/** @param {unknown} size */
const validateSize = (size) => validateNumber(size, 'size', 0, MAX_LENGTH);

/** @type {(size: number, alignment: any, poolSize: number) => Buffer} */
function allocateAligned(size, alignment, poolSize) {
  validateInteger(alignment, 'alignment', 1, 2 ** 30);
  if (alignment & (alignment - 1)) throw ERR_INVALID_ARG_VALUE('alignment', alignment, 'must be a power of two');
  return aligned(size, alignment, poolSize);
}

/** @type {(text: string, encoding: any) => Buffer} */
function fromString(text, encoding) {
  return fromText(text, typeof encoding === 'string' && encoding !== '' ? codecFor(encoding) : utf8, Buffer.poolSize);
}

/** @param {ArrayLike<any>} elements */
function fromElements(elements) {
  if (!(elements.length >= 1)) return new FastBuffer();
  const buffer = pooled(elements.length, Buffer.poolSize);
  set.call(buffer, elements);
  return buffer;
}

/** @type {(memory: ArrayBufferLike, byteOffset: any, length: any) => Buffer} */
function viewOf(memory, byteOffset, length) {
  const start = +byteOffset || 0;
  if (start > memory.byteLength) throw ERR_BUFFER_OUT_OF_BOUNDS('offset');
  if (length === undefined) return new FastBuffer(memory, start);
  const size = length > 0 ? +length : 0;
  if (size > memory.byteLength - start) throw ERR_BUFFER_OUT_OF_BOUNDS('length');
  return new FastBuffer(memory, start, size);
}

/** @type {(value: any, second: any, length: any) => Buffer | undefined} */
function fromObject(value, second, length) {
  if (isTypedArray(value) || Array.isArray(value)) return fromElements(value);
  if (isAnyArrayBuffer(value)) return viewOf(value, second, length);
  const inner = value.valueOf?.();
  if (inner !== value && inner !== null && (typeof inner === 'string' || typeof inner === 'object')) {
    return Buffer.from(inner, second, length);
  }
  if (typeof value.length === 'number') return fromElements(value);
  if (value.length !== undefined || isAnyArrayBuffer(value.buffer)) return new FastBuffer();
  if (value.type === 'Buffer' && Array.isArray(value.data)) return fromElements(value.data);
  const text = typeof value[Symbol.toPrimitive] === 'function' && value[Symbol.toPrimitive]('string');
  return typeof text === 'string' ? fromString(text, second) : undefined;
}

/** @type {(chunks: any[], index: number) => Uint8Array} */
function chunkAt(chunks, index) {
  const chunk = chunks[index];
  if (!isUint8Array(chunk)) ranges.validateBytes(chunk, `list[${index}]`);
  return chunk;
}

Buffer.poolSize = 64 * 1024;

// Plain functions, not methods: old programs call some of them with `new`.
/** @type {Record<string, (...args: any[]) => unknown>} */
const statics = {
  from: function (value, encodingOrOffset, length) {
    if (typeof value === 'string') return fromString(value, encodingOrOffset);
    const buffer = typeof value === 'object' && value !== null && fromObject(value, encodingOrOffset, length);
    if (buffer) return buffer;
    const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
    throw ERR_INVALID_ARG_TYPE('first argument', expected, value);
  },
  copyBytesFrom: function (view, offset, length) {
    if (!isTypedArray(view)) throw ERR_INVALID_ARG_TYPE('view', ['TypedArray'], view);
    if (view.length === 0) return new FastBuffer();
    const width = view.BYTES_PER_ELEMENT;
    const start = ranges.offsetOr(offset, 'offset', 0);
    if (start >= view.length) return new FastBuffer();
    const end = start + ranges.offsetOr(length, 'length', view.length);
    return fromElements(bytesOf(view).subarray(start * width, end * width));
  },
  of: (...bytes) => new FastBuffer(bytes),
  alloc: function (size, fill, encoding) {
    validateSize(size);
    if (fill === undefined || fill === 0 || size === 0) return new FastBuffer(size);
    return ranges.fill(unpooled(size), fill, 0, undefined, encoding);
  },
  allocUnsafe: function (size, alignment) {
    validateSize(size);
    return alignment === undefined ? pooled(size, Buffer.poolSize) : allocateAligned(size, alignment, Buffer.poolSize);
  },
  allocUnsafeSlow: function (size, alignment) {
    validateSize(size);
    return alignment === undefined ? unpooled(size) : allocateAligned(size, alignment, 0);
  },
  isBuffer: function (value) {
    return value instanceof Buffer;
  },
  compare: function (first, second) {
    ranges.validateBytes(first, 'buf1');
    ranges.validateBytes(second, 'buf2');
    return ranges.compareRanges(first, 0, first.length, second, 0, second.length);
  },
  isEncoding: function (name) {
    return typeof name === 'string' && name !== '' && normalizeEncoding(name) !== undefined;
  },
  concat: function (chunks, totalLength) {
    validateArray(chunks, 'list');
    if (chunks.length === 0) return new FastBuffer();
    let size = ranges.offsetOr(totalLength, 'length', 0);
    for (let i = 0; i < chunks.length; i++) {
      const { byteLength } = chunkAt(chunks, i);
      if (totalLength === undefined) size += byteLength;
    }
    const joined = pooled(size, Buffer.poolSize);
    let at = 0;
    for (let i = 0; i < chunks.length && at < size; i++) {
      const chunk = chunks[i];
      const chunkSize = chunk.byteLength;
      if (at + chunkSize > size) copy(chunk, 0, chunkSize, joined, at);
      else if (chunkSize > 0) set.call(joined, chunk, at);
      at += chunkSize;
    }
    return at < size ? fillWithByte.call(joined, 0, at) : joined;
  },
  byteLength: function (value, encoding) {
    if (typeof value === 'string') return ((encoding && findCodec(encoding)) || utf8).size(value);
    if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return value.byteLength;
    throw ERR_INVALID_ARG_TYPE('string', ['string', 'Buffer', 'ArrayBuffer'], value);
  },
  stringLength: function (input, encoding) {
    return require('internal/buffer/analysis').stringLength(input, encoding);
  },
};

Object.setPrototypeOf(Object.assign(Buffer, statics), Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: FastBuffer, configurable: true });
Buffer.prototype = FastBuffer.prototype;
Buffer.prototype.constructor = Buffer;

module.exports = { Buffer, MAX_LENGTH };
