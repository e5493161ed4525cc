// The classes of node:zlib: a Transform around a codec.
'use strict';

const { Buffer } = require('buffer');
const { ERR_BUFFER_TOO_LARGE, ERR_INTERNAL_ASSERTION } = require('internal/errors');
const { defineAccessors, defineMethods, inherit } = require('internal/streams/base');
const { Transform } = require('internal/streams/transform');
const { nextTick } = require('internal/tasks/ticks');
const { constants } = require('internal/zlib/constants');
const { Handle } = require('internal/zlib/handle');
const { Job, kHeldJob, roomOf } = require('internal/zlib/job');
const { checkedLevel, checkedStrategy, numberIn, planFor } = require('internal/zlib/options');

/** @typedef {(error?: unknown) => void} Callback */

/** On an empty chunk, which stands in the queue of writes for a flush: its kind, and what to do after it. */
const kFlush = Symbol('flush');
const kFamily = Symbol('family');
const NO_INPUT = Buffer.alloc(0);

/**
 * @this {any}
 * @param {any} options
 * @param {number} format
 */
function ZlibBase(options, format) {
  const plan = planFor(format, options);
  const handle = new Handle(plan);
  Transform.call(this, options && { ...options, encoding: null, objectMode: false, writableObjectMode: false });
  const fail = (/** @type {Error} */ error) => this.destroy(error);
  handle.onerror = fail;
  this[kFamily] = plan.family;
  this[kHeldJob] = null;
  this.bytesWritten = 0;
  this._handle = handle;
  this._writeState = handle.left;
  this._outBuffer = Buffer.allocUnsafeSlow(plan.chunkSize);
  this._outOffset = 0;
  this._chunkSize = plan.chunkSize;
  this._defaultFlushFlag = plan.flush;
  this._finishFlushFlag = plan.finishFlush;
  this._maxOutputLength = plan.maxOutputLength;
  this._mode = format;
  this._level = plan.settings[1];
  this._strategy = plan.settings[4];
}

/** @param {any} stream */
function handleOf(stream) {
  if (stream._handle) return stream._handle;
  throw ERR_INTERNAL_ASSERTION('zlib binding closed');
}

/** @type {(stream: any, callback: Callback) => unknown} */
const whenFinished = (stream, callback) => require('internal/streams/finished').finished(stream, callback);

/** @type {(stream: any, kind: number, callback: Callback | undefined, after?: () => void) => void} */
function queueFlush(stream, kind, callback, after) {
  if (!stream.writableEnded) stream.write(Object.assign(Buffer.alloc(0), { [kFlush]: { kind, after } }), callback);
  else if (callback && stream.writableFinished) nextTick(callback);
  else if (callback) stream.once('end', callback);
}

/** @type {(stream: any, chunk: Uint8Array, flush: number) => Buffer[]} */
function convertChunk(stream, chunk, flush) {
  const handle = handleOf(stream);
  const { left } = handle;
  const pieces = [];
  let input = chunk;
  let total = 0;
  do {
    const room = roomOf(stream, 1);
    const error = handle.step(input, room, flush);
    if (error) throw error;
    const piece = room.subarray(0, room.length - left[0]);
    if (piece.length > 0) pieces.push(piece);
    stream._outOffset += piece.length;
    total += piece.length;
    if (total > stream._maxOutputLength) throw ERR_BUFFER_TOO_LARGE(stream._maxOutputLength);
    input = input.subarray(input.length - left[1]);
  } while (left[0] === 0);
  stream.bytesWritten = chunk.length - input.length;
  return pieces;
}

/** @param {any} stream */
function closeHandle(stream) {
  stream._handle?.close();
  stream._handle = null;
}

const basePrototype = inherit(ZlibBase, Transform);

defineAccessors(basePrototype, {
  get _closed() {
    return !this._handle;
  },
});

defineMethods(basePrototype, {
  reset() {
    handleOf(this).reset();
  },

  /** @type {(kind?: any, callback?: Callback) => void} */
  flush(kind, callback) {
    const { fullFlush, maxFlush } = this[kFamily];
    if (typeof kind === 'function') queueFlush(this, fullFlush, kind);
    else queueFlush(this, numberIn(kind, 'kind', 0, maxFlush, fullFlush), callback);
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) whenFinished(this, callback);
    this.destroy();
  },

  /** @type {(chunk: any, encoding: string, callback: Callback) => void} */
  _transform(chunk, _encoding, callback) {
    const marker = chunk[kFlush];
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const flush = isLast ? this._finishFlushFlag : (marker?.kind ?? this._defaultFlushFlag);
    if (marker?.after === undefined || isLast) return this._processChunk(chunk, flush, callback);
    this._processChunk(chunk, flush, (/** @type {unknown} */ error) => {
      if (!this.destroyed) marker.after();
      callback(error);
    });
  },

  /** @param {Callback} callback 'finish' does not wait for the last output to be read */
  _final(callback) {
    callback();
  },

  /** @param {Callback} callback */
  _flush(callback) {
    this._transform(NO_INPUT, 'buffer', callback);
  },

  /** @param {number} size */
  _read(size) {
    const job = this[kHeldJob];
    this[kHeldJob] = null;
    if (job) job.proceed();
    else Transform.prototype._read.call(this, size);
  },

  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    closeHandle(this);
    const job = this[kHeldJob];
    this[kHeldJob] = null;
    if (job) nextTick(() => job.proceed());
    callback(error);
  },

  /**
   * Without a callback, this converts the chunk at once and closes the handle.
   * @type {(chunk: Uint8Array, flush: number, callback?: Callback) => Buffer | undefined}
   */
  _processChunk(chunk, flush, callback) {
    if (typeof callback === 'function') {
      if (this._handle) new Job(this, chunk, flush, callback).proceed();
      else nextTick(callback);
      return undefined;
    }
    try {
      const pieces = convertChunk(this, chunk, flush);
      return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
    } finally {
      closeHandle(this);
    }
  },
});

/** The parent of the deflate family's classes. */
function Zlib() {}

defineMethods(inherit(Zlib, ZlibBase), {
  /** @type {(level: number, strategy: number, callback?: Callback) => void} */
  params(givenLevel, givenStrategy, callback) {
    const level = checkedLevel(givenLevel, 'level');
    const strategy = checkedStrategy(givenStrategy, 'strategy');
    if (level === this._level && strategy === this._strategy) return nextTick(callback);
    queueFlush(this, constants.Z_SYNC_FLUSH, callback, () => {
      this._handle.params(level, strategy);
      this._level = level;
      this._strategy = strategy;
    });
  },
});

/** @type {(name: string, format: number) => any} */
function makeClass(name, format) {
  /** @param {any} [options] */
  function construct(options) {
    if (!(this instanceof construct)) {
      const message = `Instantiating ${name} without the 'new' keyword has been deprecated.`;
      require('internal/util/deprecate').warnDeprecated(message, 'DEP0184');
      return new /** @type {any} */ (construct)(options);
    }
    ZlibBase.call(this, options, format);
  }
  inherit(construct, format <= constants.UNZIP ? Zlib : ZlibBase);
  return Object.defineProperty(construct, 'name', { value: name });
}

module.exports = { makeClass };
