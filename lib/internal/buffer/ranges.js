// Buffer's methods that compare, copy, fill, slice and reorder ranges of bytes.
'use strict';

const { codecFor } = require('internal/buffer/codecs');
const { FastBuffer, bytesOf, isUint8Array } = require('internal/buffer/fast');
const { fromText } = require('internal/buffer/pool');
const {
  ERR_BUFFER_OUT_OF_BOUNDS,
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE,
  ERR_OUT_OF_RANGE,
  defineError,
} = require('internal/errors');
const { validateInteger, validateString } = require('internal/validators');

const { compare: compareNative, copy: copyNative } = native('bytes');
const { copyWithin, fill: fillWithByte, set } = Uint8Array.prototype;

// Up to this many bytes, a loop beats a call to the shim.
const SHORT_RANGE = 32;

const ERR_INVALID_BUFFER_SIZE = defineError(
  'ERR_INVALID_BUFFER_SIZE',
  RangeError,
  (bits) => `Buffer size must be a multiple of ${bits}-bits`,
);

/** @type {(value: unknown, name: string) => void} */
function validateBytes(value, name) {
  if (!isUint8Array(value)) throw ERR_INVALID_ARG_TYPE(name, ['Buffer', 'Uint8Array'], value);
}

/** @type {(value: any, name: string, fallback: number, max?: number) => number} */
function offsetOr(value, name, fallback, max) {
  if (value === undefined) return fallback;
  validateInteger(value, name, 0, max);
  return value;
}

/** @type {(a: Uint8Array, aStart: number, aEnd: number, b: Uint8Array, bStart: number, bEnd: number) => number} */
function compareRanges(a, aStart, aEnd, b, bStart, bEnd) {
  if (a === b && aStart === bStart && aEnd === bEnd) return 0;
  const shared = Math.min(aEnd - aStart, bEnd - bStart);
  if (shared > SHORT_RANGE) return compareNative(a, aStart, aEnd, b, bStart, bEnd);
  for (let i = 0; i < shared; i++) {
    if (a[aStart + i] !== b[bStart + i]) return a[aStart + i] < b[bStart + i] ? -1 : 1;
  }
  return Math.sign(aEnd - aStart - (bEnd - bStart));
}

/** @type {(value: any, name: string, max?: number) => number} */
function copyIndex(value, name, max = Infinity) {
  const number = Math.floor(Number(value));
  const index = Number.isSafeInteger(number) ? number : 0;
  if (index < 0 || index > max) throw ERR_OUT_OF_RANGE(name, max === Infinity ? '>= 0' : `>= 0 && <= ${max}`, index);
  return index;
}

/**
 * What a fill repeats: a byte, or a pattern of them.
 * @type {(value: any, encoding: any) => number | Uint8Array}
 */
function fillerOf(value, encoding) {
  if (typeof value !== 'string') return ArrayBuffer.isView(value) ? bytesOf(value) : value & 0xff;
  if (encoding !== undefined && encoding !== null) validateString(encoding, 'encoding');
  const pattern = fromText(value, codecFor(encoding || undefined), 0);
  return value === '' ? 0 : pattern;
}

/** @type {(bytes: Uint8Array, pattern: Uint8Array, start: number, end: number) => void} */
function repeat(bytes, pattern, start, end) {
  set.call(bytes, pattern.length > end - start ? pattern.subarray(0, end - start) : pattern, start);
  for (let done = pattern.length; start + done < end; done *= 2) {
    copyWithin.call(bytes, start + done, start, start + Math.min(done, end - start - done));
  }
}

/**
 * The three arguments after the value are ([offset[, end]][, encoding]).
 * @type {(bytes: any, value: any, offset?: any, end?: any, encoding?: any) => Buffer}
 */
function fill(bytes, value, offset, end, encoding) {
  if (typeof value === 'string') {
    if (offset === undefined || typeof offset === 'string') return fill(bytes, value, 0, undefined, offset);
    if (typeof end === 'string') return fill(bytes, value, offset, undefined, end);
  }
  const filler = fillerOf(value, encoding);
  const start = offsetOr(offset, 'offset', 0);
  const stop = offset === undefined ? bytes.length : offsetOr(end, 'end', bytes.length, bytes.length);
  if (start >= stop) return bytes;
  if (stop > bytes.byteLength) throw ERR_BUFFER_OUT_OF_BOUNDS();
  if (typeof filler === 'number') return fillWithByte.call(bytes, filler, start, stop);
  if (filler.length === 0) throw ERR_INVALID_ARG_VALUE('value', value);
  repeat(bytes, filler, start, stop);
  return bytes;
}

/**
 * An index as slice takes it: a negative one counts from the end.
 * @type {(value: any, length: number) => number}
 */
function relativeIndex(value, length) {
  const index = Math.trunc(value) || 0;
  return index < 0 ? Math.max(index + length, 0) : Math.min(index, length);
}

/** @type {(bytes: any, start: any, end: any) => Buffer} */
function view(bytes, start, end) {
  const { length } = bytes;
  const from = relativeIndex(start, length);
  const to = end === undefined ? length : relativeIndex(end, length);
  return new FastBuffer(bytes.buffer, bytes.byteOffset + from, to > from ? to - from : 0);
}

/** @type {(bytes: any, width: number) => Buffer} */
function reverseEach(bytes, width) {
  const { length } = bytes;
  if (length % width !== 0) throw ERR_INVALID_BUFFER_SIZE(width * 8);
  if (length > SHORT_RANGE * 4) {
    const words = new DataView(bytes.buffer, bytes.byteOffset, length);
    if (width === 2) for (let at = 0; at < length; at += 2) words.setInt16(at, words.getInt16(at), true);
    else if (width === 4) for (let at = 0; at < length; at += 4) words.setInt32(at, words.getInt32(at), true);
    else for (let at = 0; at < length; at += 8) words.setBigInt64(at, words.getBigInt64(at), true);
    return bytes;
  }
  for (let at = 0; at < length; at += width) {
    for (let low = at, high = at + width - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
  return bytes;
}

/** @type {Record<string, (this: any, ...args: any[]) => unknown>} */
const methods = {
  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(this)) validateBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) validateBytes(target, 'target');
    const to = targetStart === undefined ? 0 : copyIndex(targetStart, 'targetStart');
    const start = sourceStart === undefined ? 0 : copyIndex(sourceStart, 'sourceStart', this.byteLength);
    const end = sourceEnd === undefined ? this.byteLength : copyIndex(sourceEnd, 'sourceEnd');
    const size = Math.min(Math.min(end, this.byteLength) - start, target.byteLength - to);
    if (size <= 0) return 0;
    if (!isUint8Array(this) || !isUint8Array(target)) return copyNative(this, start, end, target, to);
    if (size !== this.length) return copyNative(this, start, end, target, to);
    set.call(target, this, to);
    return size;
  },
  equals(other) {
    validateBytes(other, 'otherBuffer');
    const size = this.byteLength;
    return size === other.byteLength && compareRanges(this, 0, size, other, 0, size) === 0;
  },
  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    validateBytes(target, 'target');
    const otherStart = offsetOr(targetStart, 'targetStart', 0);
    const otherEnd = offsetOr(targetEnd, 'targetEnd', target.length, target.length);
    const start = offsetOr(sourceStart, 'sourceStart', 0);
    const end = offsetOr(sourceEnd, 'sourceEnd', this.length, this.length);
    return compareRanges(this, Math.min(start, end), end, target, Math.min(otherStart, otherEnd), otherEnd);
  },
  fill(value, offset, end, encoding) {
    return fill(this, value, offset, end, encoding);
  },
  subarray(start, end) {
    return view(this, start, end);
  },
  slice(start, end) {
    return this.subarray(start, end);
  },
  swap16() {
    return reverseEach(this, 2);
  },
  swap32() {
    return reverseEach(this, 4);
  },
  swap64() {
    return reverseEach(this, 8);
  },
};

module.exports = { compareRanges, fill, methods, offsetOr, validateBytes };
