// The state of a WritableStream, which its controller, writers and pipes all act on.
'use strict';

const { ERR_INVALID_STATE_TYPE } = require('internal/errors');
const { Queue } = require('internal/util/queue');
const { measure } = require('internal/webstreams/arguments');
const { Outcome } = require('internal/webstreams/outcome');
const { attempt, follow, followStart, withPipes } = require('internal/webstreams/scheduling');

/** @typedef {{ resolve(): void, reject(error: unknown): void }} WriteRequest */

/**
 * The methods are called on `self`; start() and write() are given the controller.
 * @typedef {{ self?: unknown, start?: Function, write?: Function, close?: Function, abort?: Function }} Sink
 */

/** The exclusive right to write to a stream. */
class WriteLock {
  ready = new Outcome();
  closed = new Outcome();
  /** @type {(() => void) | undefined} how a pipe hears that backpressure has ended, in place of `ready` */
  onReady;

  /** @param {WritableCore} core */
  constructor(core) {
    core.requireUnlocked();
    /** @type {WritableCore | undefined} undefined once released */
    this.core = core;
    core.lock = this;
    this.closed.mirror(core);
    if (core.isFailing) this.ready.reject(() => core.error);
    else if (!core.isOpen || !core.backpressure) this.ready.resolve();
  }

  release() {
    if (this.core === undefined) return;
    let error;
    const released = () => {
      error ??= ERR_INVALID_STATE_TYPE('Writer has been released');
      return error;
    };
    this.ready.reject(released);
    this.closed.reject(released);
    this.core.lock = undefined;
    this.core = undefined;
  }
}

class WritableCore {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  /** @type {unknown} */
  error;
  /** Whether it takes writes. */
  isOpen = true;
  backpressure = false;
  /** @type {WriteLock | undefined} */
  lock;
  /** @type {any} the WritableStream */
  stream;

  #sink;
  #highWaterMark;
  #size;
  /** @type {unknown} */
  #controller;
  /** @type {Queue<{ chunk: unknown, size: number, request: WriteRequest }>} */
  #waiting = new Queue();
  /** Of the waiting writes and the one under way. */
  #queuedSize = 0;
  /** Whether the sink is starting, writing or closing. */
  #busy = true;
  /** @type {WriteRequest | undefined} */
  #writing;
  #writingSize = 0;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #closing;
  /** @type {PromiseWithResolvers<void> & { wasErroring: boolean } | undefined} */
  #aborting;
  /** @type {any} */
  #abortController;
  /** @type {{ reason: unknown } | undefined} */
  #aborted;
  /** @type {Outcome | undefined} */
  #closed;

  /** @param {Sink} sink @param {import('internal/webstreams/arguments').Strategy} strategy */
  constructor(sink, { highWaterMark, size }) {
    this.#sink = sink;
    this.#highWaterMark = highWaterMark;
    this.#size = size;
    this.backpressure = highWaterMark <= 0;
  }

  /** @param {unknown} [controller] */
  start(controller) {
    this.#controller = controller;
    const { start, self } = this.#sink;
    const started = () => {
      this.#busy = false;
      this.#advance();
    };
    followStart(start?.call(self, controller), started, this.#sinkFailed);
    return this;
  }

  get isFailing() {
    return this.state === 'erroring' || this.state === 'errored';
  }

  get isClosingOrClosed() {
    return this.#closing !== undefined || this.state === 'closed';
  }

  get desiredSize() {
    if (this.isFailing) return null;
    return this.state === 'closed' ? 0 : this.#highWaterMark - this.#queuedSize;
  }

  get signal() {
    if (this.#abortController === undefined) {
      this.#abortController = new (require('internal/web/abort').AbortController)();
      if (this.#aborted !== undefined) this.#abortController.abort(this.#aborted.reason);
    }
    return this.#abortController.signal;
  }

  get closed() {
    this.#closed ??= new Outcome().mirror(this);
    return this.#closed;
  }

  #reportEnd() {
    this.#closed?.mirror(this);
    this.lock?.closed.mirror(this);
  }

  requireUnlocked() {
    if (this.lock !== undefined) throw ERR_INVALID_STATE_TYPE('WritableStream is locked');
  }

  /** @param {unknown} chunk */
  sizeOf(chunk) {
    if (this.#size === undefined || this.#sink === undefined) return 1;
    try {
      return measure(this.#size, chunk);
    } catch (error) {
      this.fail(error);
      return 1;
    }
  }

  /** @type {(chunk: unknown, size: number, request: WriteRequest) => void} */
  write(chunk, size, request) {
    if (!this.isOpen) {
      const isClosed = this.state !== 'errored' && this.isClosingOrClosed;
      return request.reject(isClosed ? ERR_INVALID_STATE_TYPE('WritableStream is closed') : this.error);
    }
    this.#count(size);
    if (this.#busy || this.#waiting.length > 0) this.#waiting.push({ chunk, size, request });
    else this.#awaitWrite(this.#callWrite(chunk), size, request);
  }

  /**
   * A write from a pipe, which lets a microtask pass before its next.
   * @type {(chunk: unknown, request: WriteRequest) => boolean} whether it is complete, and the request not needed
   */
  writePaced(chunk, request) {
    const size = this.#size === undefined ? 1 : this.sizeOf(chunk);
    if (this.#busy || !this.isOpen || this.#waiting.length > 0) {
      this.write(chunk, size, request);
      return false;
    }
    const result = this.#callWrite(chunk);
    if (result === undefined && this.isOpen) {
      this.#busy = false;
      return true;
    }
    this.#count(size);
    this.#awaitWrite(result, size, request);
    return false;
  }

  /** @param {number} size of a write that is not yet complete */
  #count(size) {
    this.#queuedSize += size;
    if (this.backpressure || this.#queuedSize < this.#highWaterMark) return;
    this.backpressure = true;
    if (this.lock.onReady === undefined) this.lock.ready.reopen();
  }

  /** @param {unknown} chunk */
  #callWrite(chunk) {
    this.#busy = true;
    const { write, self } = this.#sink;
    try {
      return write?.call(self, chunk, this.#controller);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @type {(result: unknown, size: number, request: WriteRequest) => void} */
  #awaitWrite(result, size, request) {
    this.#writing = request;
    this.#writingSize = size;
    follow(result, this.writtenAlone, this.writeFailed);
  }

  /** Like written, for a caller with none of the program's code on its stack. */
  writtenAlone = () => {
    if (this.lock?.onReady === undefined) this.written();
    else withPipes(this.written);
  };

  /** The sink's write() is complete. */
  written = () => {
    this.#busy = false;
    this.#writing.resolve();
    this.#writing = undefined;
    this.#queuedSize = this.#queuedSize > this.#writingSize ? this.#queuedSize - this.#writingSize : 0;
    if (this.backpressure && this.#queuedSize < this.#highWaterMark && this.isOpen) {
      this.backpressure = false;
      if (this.lock?.onReady === undefined) this.lock?.ready.resolve();
      else this.lock.onReady();
    }
    this.#advance();
  };

  writeFailed = (/** @type {unknown} */ error) => {
    if (this.state === 'writable') this.#sink = undefined;
    this.#writing.reject(error);
    this.#writing = undefined;
    this.#sinkFailed(error);
  };

  #sinkFailed = (/** @type {unknown} */ error) => {
    this.#busy = false;
    if (this.state === 'writable') this.#beginErroring(error);
    else this.#finishErroring();
  };

  #advance() {
    if (this.#busy) return;
    if (this.state === 'erroring') this.#finishErroring();
    else if (this.#waiting.length > 0) {
      const { chunk, size, request } = this.#waiting.shift();
      this.#awaitWrite(this.#callWrite(chunk), size, request);
    } else if (this.#closing !== undefined && this.state === 'writable') this.#callClose();
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.state === 'closed' || this.state === 'errored') {
      return Promise.reject(ERR_INVALID_STATE_TYPE('WritableStream is closed'));
    }
    this.#closing = Promise.withResolvers();
    this.isOpen = false;
    const { promise } = this.#closing;
    if (this.state === 'writable') this.lock?.ready.resolve();
    this.#advance();
    return promise;
  }

  #callClose() {
    this.#busy = true;
    const { close, self } = this.#sink;
    const result = close && attempt(() => close.call(self));
    this.#sink = undefined;
    const closed = () => {
      this.#closing.resolve();
      this.#aborting?.resolve();
      this.#closing = this.#aborting = this.error = undefined;
      this.state = 'closed';
      this.#reportEnd();
    };
    follow(result, closed, (error) => {
      this.#closing.reject(error);
      this.#aborting?.reject(error);
      this.#closing = this.#aborting = undefined;
      this.#sinkFailed(error);
    });
  }

  /** @type {(reason: unknown) => Promise<void>} */
  abort(reason) {
    const isOver = () => this.state === 'closed' || this.state === 'errored';
    if (isOver()) return Promise.resolve();
    this.#aborted ??= { reason };
    this.#abortController?.abort(reason);
    // The signal's listeners have run.
    if (isOver()) return Promise.resolve();
    if (this.#aborting !== undefined) return this.#aborting.promise;
    const wasErroring = this.state === 'erroring';
    this.#aborting = { .../** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers()), wasErroring };
    const { promise } = this.#aborting;
    if (!wasErroring) this.#beginErroring(reason);
    return promise;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'writable') return;
    this.#sink = undefined;
    this.#beginErroring(error);
  }

  /** @param {unknown} error */
  #beginErroring(error) {
    this.state = 'erroring';
    this.isOpen = false;
    this.error = error;
    this.lock?.ready.reject(() => error);
    if (!this.#busy) this.#finishErroring();
  }

  #finishErroring() {
    const { error } = this;
    const aborting = this.#aborting;
    const sink = this.#sink;
    this.state = 'errored';
    this.#aborting = this.#sink = undefined;
    while (this.#waiting.length > 0) this.#waiting.shift().request.reject(error);
    const conclude = () => {
      this.#closing?.reject(error);
      this.#closing = undefined;
      this.#reportEnd();
    };
    if (aborting === undefined || aborting.wasErroring) {
      aborting?.reject(error);
      return conclude();
    }
    attempt(() => sink?.abort?.call(sink.self, error)).then(
      () => {
        aborting.resolve();
        conclude();
      },
      (failure) => {
        aborting.reject(failure);
        conclude();
      },
    );
  }
}

module.exports = { WritableCore, WriteLock };
