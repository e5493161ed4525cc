// Random bytes, integers and UUIDs.
'use strict';

const { FastBuffer, bytesOf, isAnyArrayBuffer } = require('internal/buffer/fast');
const { ERR_INVALID_ARG_TYPE, ERR_OUT_OF_RANGE } = require('internal/errors');
const { validateBoolean, validateFunction, validateNumber, validateObject } = require('internal/validators');

const ops = binding('crypto');

const MAX_SIZE = 2 ** 31 - 1;
const MAX_RANGE = 2 ** 48 - 1;
const UUID_LENGTH = 36;
// Up to this size, copying from the reserve beats a crossing.
const SMALL = 64;

const reserve = new Uint8Array(4096);
let reserveUsed = reserve.length;
let uuids = '';
let uuidsUsed = 0;

/**
 * Sets bytes of the reserve aside, and returns where they start.
 * @param {number} size
 */
function draw(size) {
  if (reserveUsed + size > reserve.length) {
    ops.fillRandom(reserve);
    reserveUsed = 0;
  }
  reserveUsed += size;
  return reserveUsed - size;
}

/** @param {Uint8Array} bytes */
function fill(bytes) {
  const { length } = bytes;
  if (length > SMALL) return ops.fillRandom(bytes);
  const start = draw(length);
  for (let i = 0; i < length; i++) {
    bytes[i] = reserve[start + i];
    reserve[start + i] = 0;
  }
}

/** @type {(bytes: Uint8Array, result: unknown, callback: Function) => void} */
function fillLater(bytes, result, callback) {
  const done = require('internal/async_scope').scopeRequest('RANDOMBYTESREQUEST', callback);
  ops.fillRandomAsync(bytes, (error) => (error ? done(error) : done(null, result)));
}

/**
 * Checks a count of elements, and returns it in bytes.
 * @type {(value: number, name: string, elementSize: number, limit: number) => number}
 */
function byteCount(value, name, elementSize, limit) {
  validateNumber(value, name);
  const count = value * elementSize;
  if (!(count >= 0 && count <= limit)) throw ERR_OUT_OF_RANGE(name, `>= 0 && <= ${limit}`, count);
  return count >>> 0;
}

/** @type {(size: number, callback?: Function) => Buffer | undefined} */
function randomBytes(size, callback) {
  const bytes = new FastBuffer(byteCount(size, 'size', 1, MAX_SIZE));
  if (callback === undefined) {
    fill(bytes);
    return bytes;
  }
  validateFunction(callback, 'callback');
  fillLater(bytes, bytes, callback);
}

/** @type {(target: any, offset?: number, size?: number) => Uint8Array} */
function partToFill(target, offset = 0, size = undefined) {
  if (!ArrayBuffer.isView(target) && !isAnyArrayBuffer(target)) {
    throw ERR_INVALID_ARG_TYPE('buf', ['ArrayBuffer', 'ArrayBufferView'], target);
  }
  const bytes = bytesOf(target);
  const elementSize = target.BYTES_PER_ELEMENT ?? 1;
  const start = byteCount(offset, 'offset', elementSize, Math.min(bytes.length, MAX_SIZE));
  const length = size === undefined ? bytes.length - start : byteCount(size, 'size', elementSize, MAX_SIZE);
  if (start + length > bytes.length) throw ERR_OUT_OF_RANGE('size + offset', `<= ${bytes.length}`, start + length);
  return length === bytes.length ? bytes : bytes.subarray(start, start + length);
}

/** @type {<T>(target: T, offset?: number, size?: number) => T} */
function randomFillSync(target, offset, size) {
  fill(partToFill(target, offset, size));
  return target;
}

/** @type {(target: any, offset?: any, size?: any, callback?: Function) => void} */
function randomFill(target, offset, size, callback) {
  if (typeof offset === 'function') return randomFill(target, 0, undefined, offset);
  if (typeof size === 'function') return randomFill(target, offset, undefined, size);
  const bytes = partToFill(target, offset, size);
  validateFunction(callback, 'callback');
  fillLater(bytes, target, callback);
}

/** @param {number} range */
function uniformBelow(range) {
  // Draws at or past the last whole multiple of the range would favour low results.
  const limit = Math.floor(MAX_RANGE / range) * range;
  for (;;) {
    const start = draw(6);
    let value = 0;
    for (let i = 0; i < 6; i++) value = value * 256 + reserve[start + i];
    if (value < limit) return value - Math.floor(value / range) * range;
  }
}

/** @type {(min: any, max?: any, callback?: Function) => number | undefined} */
function randomInt(min, max, callback) {
  const hasMin = max !== undefined && typeof max !== 'function';
  const low = hasMin ? min : 0;
  const high = hasMin ? max : min;
  const done = hasMin ? callback : max;
  if (done !== undefined) validateFunction(done, 'callback');
  if (!Number.isSafeInteger(low)) throw ERR_INVALID_ARG_TYPE('min', 'a safe integer', low);
  if (!Number.isSafeInteger(high)) throw ERR_INVALID_ARG_TYPE('max', 'a safe integer', high);
  if (high <= low) throw ERR_OUT_OF_RANGE('max', `greater than the value of "min" (${low})`, high);
  if (high - low > MAX_RANGE) throw ERR_OUT_OF_RANGE(hasMin ? 'max - min' : 'max', `<= ${MAX_RANGE}`, high - low);
  const value = low + uniformBelow(high - low);
  if (done === undefined) return value;
  process.nextTick(done, undefined, value);
}

/** @param {{ disableEntropyCache?: boolean }} [options] */
function randomUUID(options) {
  if (options !== undefined) {
    validateObject(options, 'options');
    const { disableEntropyCache = false } = options;
    validateBoolean(disableEntropyCache, 'options.disableEntropyCache');
    if (disableEntropyCache) return ops.randomUUIDs(1);
  }
  if (uuidsUsed === uuids.length) {
    // A slice keeps its whole batch alive, so batches are small.
    uuids = ops.randomUUIDs(16);
    uuidsUsed = 0;
  }
  uuidsUsed += UUID_LENGTH;
  return uuids.slice(uuidsUsed - UUID_LENGTH, uuidsUsed);
}

/** @param {{ disableEntropyCache?: boolean }} [options] */
function randomUUIDv7(options) {
  const random = randomUUID(options);
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${random.slice(15)}`;
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 };
