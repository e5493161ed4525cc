// One write to a zlib stream, taken through as many steps as its output needs.
'use strict';

const { Buffer } = require('buffer');
const { scopeRequest } = require('internal/async_scope');
const { setImmediate } = require('timers');
const { constants } = require('internal/zlib/constants');

/** Up to this much input, a step costs less than a trip to the pool. */
const INLINE_INPUT = 8 * 1024;
/** How much output steps on the loop's thread may make before they give way. */
const INLINE_OUTPUT = 256 * 1024;
/** The room that a trip to the pool takes along, so that there are few of them. */
const POOL_ROOM = 128 * 1024;

/**
 * The unused part of the stream's output buffer, which is replaced once less than `wanted` is left.
 * @type {(stream: any, wanted: number) => Buffer}
 */
function roomOf(stream, wanted) {
  if (stream._outBuffer.length - stream._outOffset < wanted) {
    stream._outBuffer = Buffer.allocUnsafeSlow(Math.max(stream._chunkSize, wanted * 2));
    stream._outOffset = 0;
  }
  return stream._outBuffer.subarray(stream._outOffset, stream._outOffset + 2 ** 30);
}

class Job {
  #stream;
  #handle;
  #input;
  #flush;
  #callback;
  #alwaysOnPool;

  /** @param {any} stream @param {Uint8Array} input @param {number} flush @param {Function} callback */
  constructor(stream, input, flush, callback) {
    this.#stream = stream;
    this.#handle = stream._handle;
    this.#input = input;
    this.#flush = flush;
    this.#callback = callback;
    // These save up their input, so that even a small write can be long work.
    this.#alwaysOnPool = stream._mode === constants.BROTLI_ENCODE || stream._mode === constants.ZSTD_COMPRESS;
  }

  /** Takes the next step later, as one on the pool would be. */
  proceed() {
    if (this.#stream.destroyed) return this.#callback();
    if (!this.#alwaysOnPool && this.#input.length <= INLINE_INPUT) return setImmediate(this.#stepInline);
    const stream = this.#stream;
    const free = roomOf(stream, this.#input.length > INLINE_INPUT ? POOL_ROOM / 2 : 1);
    const room = stream.readableFlowing
      ? free
      : free.subarray(0, Math.max(stream.readableHighWaterMark, stream._chunkSize));
    const stepped = (/** @type {Error} */ error) => this.#collect(room, error) && this.proceed();
    this.#handle.stepOnPool(this.#input, room, this.#flush, scopeRequest('ZLIB', stepped));
  }

  #stepInline = () => {
    for (let made = 0; made < INLINE_OUTPUT; ) {
      if (this.#stream.destroyed) return this.#callback();
      const room = roomOf(this.#stream, 1);
      if (!this.#collect(room, this.#handle.step(this.#input, room, this.#flush))) return;
      made += room.length;
    }
    this.proceed();
  };

  /** @type {(output: Uint8Array) => boolean} whether the reader wants more */
  #emit(output) {
    const stream = this.#stream;
    let wanted = true;
    for (let at = 0; at < output.length && !stream.destroyed; at += stream._chunkSize) {
      wanted = stream.push(output.length <= stream._chunkSize ? output : output.subarray(at, at + stream._chunkSize));
    }
    return wanted;
  }

  /** @type {(room: Uint8Array, error: Error | undefined) => boolean} whether another step should follow at once */
  #collect(room, error) {
    const stream = this.#stream;
    const [roomLeft, inputLeft] = this.#handle.left;
    stream.bytesWritten += this.#input.length - inputLeft;
    stream._outOffset += room.length - roomLeft;
    this.#input = this.#input.subarray(this.#input.length - inputLeft);
    const wanted = this.#emit(room.subarray(0, room.length - roomLeft));
    if (error || stream.destroyed) {
      stream.destroy(error);
      this.#callback(error);
    } else if (roomLeft > 0) {
      // Input that the codec leaves beside room is past the end of the data.
      if (inputLeft > 0) stream.push(null);
      this.#callback();
    } else if (wanted) {
      return true;
    } else {
      stream[kHeldJob] = this;
    }
    return false;
  }
}

/** On a stream, the job that waits for its output to be read. */
const kHeldJob = Symbol('heldJob');

module.exports = { Job, kHeldJob, roomOf };
