// The planners of reads and writes of whole files. The usual cases are one op each.
'use strict';

const { Buffer } = require('buffer');
const { fromPoolable } = require('internal/buffer/poolable');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, combineErrors } = require('internal/errors');
const {
  bytesOf,
  isUtf8,
  needsBytes,
  throwIfAborted,
  toFd,
  toFlags,
  toOptions,
  toPath,
} = require('internal/fs/arguments');
const { Job, ops } = require('internal/fs/jobs');
const { abortable } = require('internal/fs/operations');
const { validateData } = require('internal/fs/transfer');
const { isInt32, parseFileMode, validateBoolean } = require('internal/validators');

/** @typedef {import('internal/fs/jobs').Steps} Steps */
/** @typedef {import('internal/fs/jobs').Task} Task */

const { isView } = ArrayBuffer;

// The forms in which the ops give a file's contents.
const OWN_BUFFER = 0;
const TEXT = 1;
const POOLABLE = 2;

/** How much is written between two looks at a signal. */
const ABORTABLE_CHUNK_SIZE = 512 << 10;

/**
 * Flushing goes through the public functions, where programs can observe it.
 * @type {import('internal/fs/jobs').Op}
 */
const publicFsync = { sync: (fd) => require('fs').fsyncSync(fd), async: (fd, done) => require('fs').fsync(fd, done) };

/** @type {(data: string | Buffer, encoding: string) => string | Buffer} */
const decode = (data, encoding) => (encoding && typeof data !== 'string' ? data.toString(encoding) : data);

/**
 * Moves a file's bytes to the buffer that the caller gave, or makes for their size.
 * @type {(data: Buffer, options: any) => string | Buffer}
 */
function deliver(data, { buffer, encoding }) {
  const target = typeof buffer === 'function' ? buffer(data.length) : buffer;
  if (!isView(target)) throw ERR_INVALID_ARG_TYPE('options.buffer()', ['Buffer', 'TypedArray', 'DataView'], target);
  if (target.byteLength < data.length) {
    const reason = `is smaller than the file size of ${data.length} bytes`;
    throw ERR_INVALID_ARG_VALUE('options.buffer.byteLength', target.byteLength, reason);
  }
  const bytes = bytesOf(target);
  return decode(bytes.subarray(0, data.copy(bytes)), encoding);
}

/** @type {(data: string | Buffer, encoding: string) => string | Buffer} */
const decodePoolable = (data, encoding) => decode(fromPoolable(data), encoding);

/** @type {(file: any, options: any, mayPool: boolean) => Task} */
function readContents(file, given, mayPool) {
  const options = toOptions(given);
  const { encoding, buffer } = options;
  const hasBuffer = buffer !== undefined;
  if (hasBuffer && typeof buffer !== 'function' && !isView(buffer)) {
    throw ERR_INVALID_ARG_TYPE('options.buffer', ['Buffer', 'TypedArray', 'DataView', 'Function'], buffer);
  }
  let form = OWN_BUFFER;
  if (!hasBuffer && encoding && isUtf8(encoding)) form = TEXT;
  else if (!hasBuffer && mayPool) form = POOLABLE;
  const isFd = isInt32(file);
  const args = isFd ? [toFd(file), form] : [toPath(file), toFlags(options.flag, 'options.flag'), form];
  const op = isFd ? ops.readRest : ops.readFile;
  const job = hasBuffer
    ? new Job(op, args, deliver, options)
    : new Job(op, args, form === POOLABLE ? decodePoolable : decode, encoding);
  return abortable(job, options.signal);
}

/**
 * Programs count on the asynchronous forms for a Buffer that is all of its ArrayBuffer.
 * @type {(file: any, options: any) => Task}
 */
const readFile = (file, options) => readContents(file, options, false);

/** @type {(file: any, options: any) => Task} */
const readFilePooled = (file, options) => readContents(file, options, true);

/** @type {(data: any, encoding: any) => string | ArrayBufferView} */
function encode(data, encoding) {
  return typeof data === 'string' && needsBytes(encoding) ? Buffer.from(data, encoding) : data;
}

/** @type {(fd: number, data: any, options: any) => Steps} */
function* writePiece(fd, data, { encoding, signal }) {
  const bytes = isView(data) ? bytesOf(data) : Buffer.from(data, encoding || 'utf8');
  const step = signal ? ABORTABLE_CHUNK_SIZE : bytes.length;
  for (let start = 0; start < bytes.length; start += step) {
    throwIfAborted(signal);
    yield new Job(ops.writeWhole, [fd, bytes.subarray(start, start + step)]);
  }
}

/** @type {(fd: number, pieces: any, options: any) => Promise<void>} */
async function writePieces(fd, pieces, options) {
  const { runPromised } = require('internal/fs/jobs');
  for await (const piece of pieces) await runPromised(writePiece, fd, piece, options);
}

/** @type {(file: any, data: any, options: any, flags: number, mode: number) => Steps} */
function* writeInSteps(file, data, options, flags, mode) {
  throwIfAborted(options.signal);
  const isFd = typeof file === 'number';
  const fd = isFd ? file : yield new Job(ops.open, [file, flags, mode]);
  let failure;
  try {
    yield typeof data === 'string' || isView(data) ? writePiece(fd, data, options) : writePieces(fd, data, options);
    throwIfAborted(options.signal);
    if (options.flush) yield new Job(publicFsync, [fd]);
  } catch (error) {
    failure = { error };
  }
  try {
    if (!isFd) yield new Job(ops.closeFile, [fd]);
  } catch (error) {
    throw combineErrors(error, failure?.error);
  }
  if (failure) throw failure.error;
}

/** @param {any} data */
const isSequence = (data) =>
  typeof data === 'object' &&
  !isView(data) &&
  typeof (data?.[Symbol.asyncIterator] ?? data?.[Symbol.iterator]) === 'function';

/**
 * @param {string} defaultFlag
 * @param {boolean} takesSequences whether the data may be an iterable or a stream
 * @returns {import('internal/fs/jobs').Planner}
 */
function writer(defaultFlag, takesSequences) {
  return (target, data, given) => {
    const options = toOptions(given);
    validateBoolean(options.flush ?? false, 'options.flush');
    const inPieces = takesSequences && isSequence(data);
    if (!inPieces) validateData(data, 'data');
    const isFd = isInt32(target);
    const file = isFd ? toFd(target) : toPath(target);
    const flags = toFlags(options.flag || defaultFlag);
    const mode = parseFileMode(options.mode, 'mode', 0o666);
    if (inPieces || options.signal || options.flush) return writeInSteps(file, data, options, flags, mode);
    const bytes = encode(data, options.encoding);
    return isFd ? new Job(ops.writeWhole, [file, bytes]) : new Job(ops.writeFile, [file, bytes, flags, mode]);
  };
}

module.exports = {
  appendFile: writer('a', false),
  appendSequence: writer('a', true),
  readFile,
  readFilePooled,
  writeFile: writer('w', false),
  writeSequence: writer('w', true),
};
