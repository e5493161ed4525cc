// Checks and conversions for the arguments that many file operations share.
'use strict';

const { normalizeEncoding } = require('internal/encoding/names');
const { AbortError, ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require('internal/fs/constants');
const { kEmptyObject } = require('internal/util/functions');
const { isDate, isUint8Array } = require('internal/util/types');
const { validateAbortSignal, validateInt32, validateInteger } = require('internal/validators');

/** @typedef {string | Uint8Array} Path */

/**
 * Turns a file URL into a path, and leaves anything else as it is.
 * @param {any} path
 */
function fromURL(path) {
  if (typeof path !== 'object' || !path?.href) return path;
  const { fileURLToPath, isURL } = require('internal/url/file');
  return isURL(path) ? fileURLToPath(path) : path;
}

/** @type {(value: any, name?: string) => Path} */
function toPath(value, name = 'path') {
  if (typeof value === 'string' && !value.includes('\0')) return value;
  const path = fromURL(value);
  const isString = typeof path === 'string';
  if (!isString && !isUint8Array(path)) throw ERR_INVALID_ARG_TYPE(name, ['string', 'Buffer', 'URL'], path);
  if (!path.includes(isString ? '\0' : 0)) return path;
  throw ERR_INVALID_ARG_VALUE(name, path, 'must be a string, Uint8Array, or URL without null bytes');
}

/**
 * A Buffer over the same memory.
 * @type {(view: ArrayBufferView) => Buffer}
 */
const bytesOf = (view) => require('buffer').Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** @type {(path: Path) => string} */
const pathText = (path) => (typeof path === 'string' ? path : bytesOf(path).toString());

/** @type {(fd: any) => number} */
function toFd(fd) {
  validateInt32(fd, 'fd', 0);
  return fd;
}

const WRITE = O_CREAT | O_TRUNC;
const APPEND = O_CREAT | O_APPEND;
const FLAGS = new Map();
for (const [spellings, flags, direction] of /** @type {[string[], number, number][]} */ ([
  [['r'], 0, O_RDONLY],
  [['rs', 'sr'], O_SYNC, O_RDONLY],
  [['w'], WRITE, O_WRONLY],
  [['wx', 'xw'], WRITE | O_EXCL, O_WRONLY],
  [['a'], APPEND, O_WRONLY],
  [['ax', 'xa'], APPEND | O_EXCL, O_WRONLY],
  [['as', 'sa'], APPEND | O_SYNC, O_WRONLY],
])) {
  for (const spelling of spellings) FLAGS.set(spelling, flags | direction).set(`${spelling}+`, flags | O_RDWR);
}

/** @type {(flags: any, name?: string) => number} */
function toFlags(flags, name = 'flags') {
  if (typeof flags === 'number') {
    validateInt32(flags, name);
    return flags;
  }
  const bits = FLAGS.get(flags ?? 'r');
  if (bits === undefined) throw ERR_INVALID_ARG_VALUE('flags', flags);
  return bits;
}

/**
 * The mode of access or copyFile, which is three bits.
 * @type {(mode: any) => number}
 */
function toModeBits(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number') {
    throw Object.assign(new TypeError('mode must be int32 or null/undefined'), { code: 'ERR_INVALID_ARG_TYPE' });
  }
  if (mode > -1 && mode < 8) return mode | 0;
  const message = `mode is out of range${Number.isFinite(mode) ? ': >= 0 && <= 7' : ''}`;
  throw Object.assign(new RangeError(message), { code: 'ERR_OUT_OF_RANGE' });
}

/**
 * A user or a group, or -1 for no change.
 * @type {(id: any, name: string) => number}
 */
function toOwner(id, name) {
  validateInteger(id, name, -1, 2 ** 32 - 1);
  return id;
}

/** @type {(time: any, name?: string) => number} */
function toSeconds(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (isDate(time)) return time.getTime() / 1000;
  throw ERR_INVALID_ARG_TYPE(name, ['Date', 'Time in seconds'], time);
}

/**
 * Options that may be given as just their encoding.
 * @type {(options: any) => any}
 */
function toOptions(options) {
  if (options === undefined || options === null || typeof options === 'function') return kEmptyObject;
  const given = typeof options === 'string' ? { encoding: options } : options;
  if (typeof given !== 'object') throw ERR_INVALID_ARG_TYPE('options', ['string', 'Object'], options);
  const { encoding, signal } = given;
  if (encoding && encoding !== 'buffer' && (typeof encoding !== 'string' || !normalizeEncoding(encoding))) {
    throw ERR_INVALID_ARG_VALUE('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
  return given;
}

/** @type {(encoding: any) => boolean} */
const isUtf8 = (encoding) => encoding === 'utf8' || normalizeEncoding(encoding) === 'utf8';

/**
 * Whether names in this encoding must come from an op as bytes.
 * @type {(encoding: any) => boolean}
 */
const needsBytes = (encoding) => Boolean(encoding) && !isUtf8(encoding);

/** @type {(name: string | Buffer, encoding: string) => string | Buffer} */
const decodeName = (name, encoding) =>
  typeof name === 'string' || encoding === 'buffer' ? name : name.toString(encoding);

/** @param {any} signal */
const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {any} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw abortError(signal);
}

module.exports = {
  abortError,
  bytesOf,
  decodeName,
  fromURL,
  isUtf8,
  needsBytes,
  pathText,
  throwIfAborted,
  toFd,
  toFlags,
  toModeBits,
  toOptions,
  toOwner,
  toPath,
  toSeconds,
};
