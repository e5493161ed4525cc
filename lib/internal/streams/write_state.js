// The machine behind a stream's writable side. Packages read and set its fields as `_writableState`.
'use strict';

const { Buffer } = require('buffer');
const { ERR_MULTIPLE_CALLBACK } = require('internal/errors');
const { defineAccessors, defineMethods } = require('internal/streams/base');
const errors = require('internal/streams/errors');
const { failStream, recordError } = require('internal/streams/lifecycle');
const side = require('internal/streams/side');
const { nextTick } = require('internal/tasks/ticks');

/** @typedef {(error?: unknown) => void} Callback */
/** @typedef {{ chunk: any, encoding: string, callback: Callback }} Request */
/** @typedef {(stream: any, state: any) => void} Step */

const COMPACT_AFTER = 256;

/** Stands for a write that has no callback. */
function ignore() {}

/**
 * @param {any} options
 * @param {any} stream
 * @param {boolean} [isDuplex]
 */
function WritableState(options, stream, isDuplex) {
  this.objectMode = Boolean(options?.objectMode || (isDuplex && options?.writableObjectMode));
  this.highWaterMark = side.highWaterMarkOf(options, isDuplex ? 'writableHighWaterMark' : undefined, this.objectMode);
  this.defaultEncoding = side.defaultEncodingOf(options);
  this.decodeStrings = options?.decodeStrings !== false;
  this.emitClose = options?.emitClose !== false;
  this.autoDestroy = options?.autoDestroy !== false;

  // The queue is buffered[bufferedIndex] onwards. Its length also counts the write in flight.
  this.buffered = [];
  this.bufferedIndex = this.length = this.corked = 0;
  this.needDrain = this.bufferProcessing = false;

  // The write in flight.
  this.writing = false;
  this.sync = true;
  this.writelen = 0;
  this.writecb = null;
  // A function written straight into a property is born old, and would keep the stream until a full collection.
  const onwrite = (/** @type {unknown} */ error) => /** @type {any} */ (this).written(stream, error);
  this.onwrite = onwrite;

  // Callbacks not yet called, and the run of them that waits for the next tick.
  this.pendingcb = 0;
  this.afterWriteTickInfo = null;
  this.endCallbacks = null;

  this.constructed = true;
  this.ending = this.ended = this.finalCalled = this.prefinished = this.finished = false;
  this.destroyed = this.closed = this.closeEmitted = this.errorEmitted = false;
  this.errored = null;
}

/** @type {(stream: any, run: { callback: Callback, count: number }) => void} */
function acknowledgeRun(stream, run) {
  const state = stream._writableState;
  state.afterWriteTickInfo = null;
  state.acknowledge(stream, run.callback, run.count);
}

/** @type {(stream: any, callback: Callback, error: unknown) => void} */
function reportFailedWrite(stream, callback, error) {
  const state = stream._writableState;
  state.pendingcb--;
  callback(error);
  rejectWaiting(state);
  failStream(stream, error);
}

/** @param {any} state whose queued writes and end() callbacks can no longer succeed */
function rejectWaiting(state) {
  if (state.writing) return;
  for (const { chunk, callback } of state.takeQueue()) {
    state.length -= state.objectMode ? 1 : chunk.length;
    if (callback !== ignore) callback(state.errored ?? errors.ERR_STREAM_DESTROYED('write'));
  }
  if (state.endCallbacks !== null) state.settleEnd(state.errored ?? errors.ERR_STREAM_DESTROYED('end'));
}

/** @type {Step} */
function announceFinish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  state.settleEnd(null);
  stream.emit('finish');
  const input = stream._readableState;
  const otherHalfDone = !input || (input.autoDestroy && (input.endEmitted || input.readable === false));
  if (state.autoDestroy && otherHalfDone) stream.destroy();
}

/** @type {Step} */
function finishIfStillDue(stream, state) {
  if (state.isDrainedAndEnding()) announceFinish(stream, state);
  else state.pendingcb--;
}

/** @type {Step} */
function runFinal(stream, state) {
  let calls = 0;
  const settle = (/** @type {unknown} */ error) => {
    if (++calls > 1) return failStream(stream, error ?? ERR_MULTIPLE_CALLBACK());
    state.pendingcb--;
    if (error) {
      state.settleEnd(error);
      failStream(stream, error, state.sync);
    } else if (state.isDrainedAndEnding()) {
      state.prefinished = true;
      stream.emit('prefinish');
      state.pendingcb++;
      nextTick(announceFinish, stream, state);
    }
  };
  state.pendingcb++;
  state.sync = true;
  try {
    stream._final(settle);
  } catch (error) {
    settle(error);
  }
  state.sync = false;
}

/** @type {(requests: Request[]) => Callback} */
function callbackForAll(requests) {
  const callbacks = requests.map((request) => request.callback).filter((callback) => callback !== ignore);
  if (callbacks.length === 0) return ignore;
  return (error) => {
    for (const callback of callbacks) callback(error);
  };
}

defineAccessors(WritableState.prototype, {
  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  },
});

defineMethods(WritableState.prototype, {
  /** @param {any} stream whose _construct has ended */
  start(stream) {
    if (!this.writing) this.flush(stream);
    if (this.ending) this.tryFinish(stream, false);
  },

  revive() {
    this.constructed = true;
    this.errored = null;
    this.finalCalled = this.prefinished = this.destroyed = this.closed = this.closeEmitted = this.errorEmitted = false;
    this.ending = this.ended = this.finished = this.writable === false;
  },

  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  },

  /** @returns {Request[]} */
  takeQueue() {
    const requests = this.bufferedIndex === 0 ? this.buffered : this.getBuffer();
    this.buffered = [];
    this.bufferedIndex = 0;
    return requests;
  },

  /** Called as the stream is destroyed. */
  abandon() {
    if (!this.destroyed && (this.bufferedRequestCount > 0 || this.endCallbacks !== null)) nextTick(rejectWaiting, this);
  },

  /**
   * Checks and converts a chunk, and writes or queues it.
   * @type {(stream: any, given: any, givenEncoding: any, callback: Callback) => boolean | Error}
   */
  accept(stream, given, givenEncoding, callback) {
    if (given === null) throw errors.ERR_STREAM_NULL_VALUES();
    if (this.objectMode) return this.submit(stream, given, givenEncoding, callback, 1);
    let encoding = givenEncoding || this.defaultEncoding;
    if (givenEncoding && encoding !== 'buffer' && encoding !== 'utf8') side.checkedEncoding(encoding);
    let chunk = given;
    if (typeof given !== 'string') {
      if (!(given instanceof Buffer)) {
        if (!ArrayBuffer.isView(given)) throw side.invalidChunk(given);
        chunk = side.viewToBuffer(given);
      }
      encoding = 'buffer';
    } else if (this.decodeStrings) {
      chunk = Buffer.from(given, encoding);
      encoding = 'buffer';
    } else if (encoding === 'buffer') {
      side.checkedEncoding(encoding);
    }
    return this.submit(stream, chunk, encoding, callback, chunk.length);
  },

  /** @type {(stream: any, chunk: any, encoding: string, callback: Callback, size: number) => boolean | Error} */
  submit(stream, chunk, encoding, callback, size) {
    if (this.ending || this.destroyed) return this.refuse(stream, callback);
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked > 0 || this.errored || !this.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.beginWrite(size, callback);
      stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    }
    if (this.length < this.highWaterMark || this.length === 0) return !this.errored && !this.destroyed;
    this.needDrain = true;
    return false;
  },

  /** @type {(stream: any, callback: Callback) => Error} */
  refuse(stream, callback) {
    const error = this.ending ? errors.ERR_STREAM_WRITE_AFTER_END() : errors.ERR_STREAM_DESTROYED('write');
    nextTick(callback, error);
    failStream(stream, error, true);
    return error;
  },

  /** @type {(size: number, callback: Callback) => void} */
  beginWrite(size, callback) {
    this.writelen = size;
    this.writecb = callback;
    this.writing = this.sync = true;
  },

  /** @type {(stream: any, error: any) => void} what _write and _writev call back */
  written(stream, error) {
    const { writecb: callback, sync } = this;
    if (callback === null) return failStream(stream, ERR_MULTIPLE_CALLBACK());
    this.writing = false;
    this.writecb = null;
    this.length -= this.writelen;
    this.writelen = 0;
    if (error) {
      recordError(stream, error);
      if (sync) nextTick(reportFailedWrite, stream, callback, error);
      else reportFailedWrite(stream, callback, error);
      return;
    }
    if (this.buffered.length > 0) this.flush(stream);
    if (!sync) return this.acknowledge(stream, callback, 1);
    // Consecutive writes with one callback share a tick.
    const run = this.afterWriteTickInfo;
    if (run !== null && run.callback === callback) {
      run.count++;
    } else if (callback !== ignore || this.objectMode || this.destroyed || (this.needDrain && this.length === 0)) {
      this.afterWriteTickInfo = { callback, count: 1 };
      nextTick(acknowledgeRun, stream, this.afterWriteTickInfo);
    } else {
      this.pendingcb--;
      if (this.ending) this.tryFinish(stream, true);
    }
  },

  /** @type {(stream: any, callback: Callback, count: number) => void} */
  acknowledge(stream, callback, count) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      stream.emit('drain');
    }
    if (callback === ignore) this.pendingcb -= count;
    else
      for (let left = count; left > 0; left--) {
        this.pendingcb--;
        callback(null);
      }
    if (this.destroyed) rejectWaiting(this);
    if (this.ending) this.tryFinish(stream, true);
  },

  /** @param {any} stream that has no write in flight */
  flush(stream) {
    if (this.corked > 0 || this.bufferProcessing || this.destroyed || !this.constructed) return;
    const count = this.bufferedRequestCount;
    if (count === 0) return;
    this.bufferProcessing = true;
    if (count > 1 && stream._writev) this.flushTogether(stream);
    else this.flushSingly(stream);
    this.bufferProcessing = false;
  },

  /** @param {any} stream */
  flushTogether(stream) {
    const requests = this.takeQueue();
    requests.allBuffers = requests.every((/** @type {Request} */ request) => request.encoding === 'buffer');
    this.pendingcb -= requests.length - 1;
    this.beginWrite(this.length, callbackForAll(requests));
    stream._writev(requests, this.onwrite);
    this.sync = false;
  },

  /** @param {any} stream */
  flushSingly(stream) {
    const queue = this.buffered;
    do {
      const { chunk, encoding, callback } = queue[this.bufferedIndex];
      queue[this.bufferedIndex++] = null;
      this.beginWrite(this.objectMode ? 1 : chunk.length, callback);
      if (this.destroyed) this.onwrite(errors.ERR_STREAM_DESTROYED('write'));
      else stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    } while (this.bufferedIndex < queue.length && !this.writing && !this.errored);
    const taken = this.bufferedIndex;
    if (taken === queue.length || (taken > COMPACT_AFTER && taken * 2 > queue.length)) {
      this.buffered = queue.slice(taken);
      this.bufferedIndex = 0;
    }
  },

  /** @type {(stream: any, refusal: Error | undefined, callback: Callback | undefined) => void} */
  close(stream, refusal, callback) {
    if (this.corked > 0) {
      this.corked = 1;
      stream.uncork();
    }
    let error = refusal;
    if (error === undefined && !this.ending && !this.errored && !this.destroyed) {
      this.ending = true;
      this.tryFinish(stream, true);
      this.ended = true;
    } else if (callback !== undefined && error === undefined) {
      if (this.finished) error = errors.ERR_STREAM_ALREADY_FINISHED('end');
      else if (this.destroyed) error = errors.ERR_STREAM_DESTROYED('end');
    }
    if (callback === undefined) return;
    error ??= this.errored;
    if (error || this.finished) nextTick(callback, error);
    else if (this.endCallbacks === null) this.endCallbacks = [callback];
    else this.endCallbacks.push(callback);
  },

  /** @param {unknown} outcome what the callbacks given to end() hear */
  settleEnd(outcome) {
    const callbacks = this.endCallbacks;
    this.endCallbacks = null;
    if (callbacks !== null) for (const callback of callbacks) callback(outcome);
  },

  isDrainedAndEnding() {
    if (!this.ending || !this.constructed || this.finished) return false;
    if (this.writing || this.length > 0 || this.buffered.length > 0) return false;
    return !(this.destroyed || this.errored || this.errorEmitted || this.closeEmitted);
  },

  /** @type {(stream: any, later: boolean) => void} */
  tryFinish(stream, later) {
    if (!this.isDrainedAndEnding()) return;
    if (!this.finalCalled && !this.prefinished) {
      this.finalCalled = true;
      if (typeof stream._final === 'function') {
        runFinal(stream, this);
      } else {
        this.prefinished = true;
        stream.emit('prefinish');
      }
    }
    if (this.pendingcb !== 0) return;
    this.pendingcb++;
    if (later) nextTick(finishIfStillDue, stream, this);
    else finishIfStillDue(stream, this);
  },
});

module.exports = { WritableState: /** @type {any} */ (WritableState), ignore };
