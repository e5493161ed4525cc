// The planners of reads and writes on a descriptor. Each result is a count of bytes.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_OUT_OF_RANGE } = require('internal/errors');
const { bytesOf, needsBytes, toFd } = require('internal/fs/arguments');
const { Job, ops, settled } = require('internal/fs/jobs');
const { kEmptyObject } = require('internal/util/functions');
const { validateBuffer, validateInt32, validateInteger, validateObject } = require('internal/validators');

const { isView } = ArrayBuffer;
const CURRENT = -1;
const DEFAULT_READ_SIZE = 16384;
/** Buffers of a vector are joined into writes of about this size. */
const BATCH_SIZE = 4 << 20;

/** @type {(position: any, length: number) => number | bigint} */
function readPosition(position, length) {
  if (position === undefined || position === null) return CURRENT;
  if (typeof position === 'number') validateInteger(position, 'position', -1);
  else if (typeof position !== 'bigint') throw ERR_INVALID_ARG_TYPE('position', ['integer', 'bigint'], position);
  else {
    const last = 2n ** 63n - 1n - BigInt(length);
    if (position < -1n || position > last) throw ERR_OUT_OF_RANGE('position', `>= -1 && <= ${last}`, position);
  }
  return position;
}

/** @type {(position: any) => number | bigint} */
const writePosition = (position) =>
  Number.isSafeInteger(position) || typeof position === 'bigint' ? position : CURRENT;

/** @type {(fd: any, buffer: any, offset: any, length: any, position: any) => Job} */
function read(fd, buffer, offset, length, position) {
  toFd(fd);
  validateBuffer(buffer);
  const start = offset ?? 0;
  validateInteger(start, 'offset', 0);
  const room = buffer.byteLength - start;
  const size = length === undefined ? Math.min(room, 2 ** 31 - 1) : length | 0;
  const at = readPosition(position, size);
  if (size === 0) return settled(0);
  if (buffer.byteLength === 0) throw ERR_INVALID_ARG_VALUE('buffer', buffer, 'is empty and cannot be written');
  if (size < 0) throw ERR_OUT_OF_RANGE('length', '>= 0', size);
  if (size > room) throw ERR_OUT_OF_RANGE('length', `<= ${room}`, size);
  return new Job(ops.read, [fd, buffer, start, size, at]);
}

/** @type {(fd: any, buffer: any, options: any) => Job} */
function readWithOptions(fd, buffer, options) {
  if (options !== undefined) validateObject(options, 'options', { nullable: true });
  const { offset, length, position } = options ?? kEmptyObject;
  return read(fd, buffer, offset, length, position);
}

/**
 * The buffer of a read that was given options in place of one.
 * @param {any} options
 */
function bufferOfOptions(options) {
  if (options !== undefined) validateObject(options, 'options', { nullable: true });
  return options?.buffer === undefined ? Buffer.alloc(DEFAULT_READ_SIZE) : options.buffer;
}

/** @type {(data: any, name: string) => void} */
function validateData(data, name) {
  if (typeof data === 'string' || isView(data)) return;
  throw ERR_INVALID_ARG_TYPE(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
}

/** @type {(fd: number, text: string, position: any, encoding: any) => Job} */
function writeText(fd, text, position, encoding) {
  const isEncoded = Buffer.isEncoding(encoding) && needsBytes(encoding);
  if (isEncoded && encoding.toLowerCase() === 'hex' && text.length % 2 !== 0) {
    throw ERR_INVALID_ARG_VALUE('encoding', encoding, `is invalid for data of length ${text.length}`);
  }
  return new Job(ops.write, [fd, isEncoded ? Buffer.from(text, encoding) : text, 0, -1, writePosition(position)]);
}

/**
 * After a string come a position and an encoding; after a buffer, an offset, a length and a position, or options.
 * @type {(fd: any, data: any, offset?: any, length?: any, position?: any) => Job}
 */
function write(fd, data, offset, length, position) {
  toFd(fd);
  validateData(data, 'buffer');
  if (typeof data === 'string') return writeText(fd, data, offset, length);
  if (typeof offset === 'object') ({ offset, length, position } = offset ?? { length, position });
  const start = offset ?? 0;
  validateInteger(start, 'offset', 0);
  const room = data.byteLength - start;
  const size = typeof length === 'number' ? length : room;
  if (room < 0) throw ERR_OUT_OF_RANGE('offset', `<= ${data.byteLength}`, start);
  if (size > room) throw ERR_OUT_OF_RANGE('length', `<= ${room}`, size);
  if (size < 0) throw ERR_OUT_OF_RANGE('length', '>= 0', size);
  validateInt32(size, 'length', 0);
  return new Job(ops.write, [fd, data, start, size, writePosition(position)]);
}

/** @type {(fd: any, buffers: any) => Buffer[]} */
function toVector(fd, buffers) {
  toFd(fd);
  if (Array.isArray(buffers) && Array.from(buffers).every(isView)) return buffers.map(bytesOf);
  throw ERR_INVALID_ARG_TYPE('buffers', 'ArrayBufferView[]', buffers);
}

/** @type {(fd: any, buffers: any, position: any) => Job} */
function readv(fd, buffers, position) {
  const vector = toVector(fd, buffers);
  const joined = Buffer.allocUnsafe(vector.reduce((size, part) => size + part.length, 0));
  return new Job(ops.read, [fd, joined, 0, joined.length, writePosition(position)], (count) => {
    let copied = 0;
    for (const part of vector) copied += joined.copy(part, 0, copied, count);
    return count;
  });
}

/** @type {(fd: number, vector: Buffer[], position: number | bigint) => import('internal/fs/jobs').Steps} */
function* writeBatches(fd, vector, position) {
  let total = 0;
  for (let first = 0, end = 0; first < vector.length; first = end) {
    let size = vector[end++].length;
    while (end < vector.length && size + vector[end].length <= BATCH_SIZE) size += vector[end++].length;
    const data = end - first === 1 ? vector[first] : Buffer.concat(vector.slice(first, end), size);
    let count = 0;
    try {
      count = yield new Job(ops.write, [fd, data, 0, -1, position < 0 ? CURRENT : BigInt(position) + BigInt(total)]);
    } catch (error) {
      if (total === 0) throw error;
    }
    total += count;
    if (count < size) break;
  }
  return total;
}

/** @type {import('internal/fs/jobs').Planner} */
const writev = (fd, buffers, position) => writeBatches(fd, toVector(fd, buffers), writePosition(position));

module.exports = { bufferOfOptions, read, readWithOptions, readv, validateData, write, writev };
