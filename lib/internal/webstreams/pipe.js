// pipeTo(): moves chunks between the states of two streams, with no promise for any of them.
'use strict';

const { ERR_INVALID_STATE_TYPE } = require('internal/errors');
const { ReadLock } = require('internal/webstreams/readable_core');
const { later, promptly } = require('internal/webstreams/scheduling');
const { WriteLock } = require('internal/webstreams/writable_core');

/** @typedef {import('internal/webstreams/readable_core').ReadableCore} ReadableCore */
/** @typedef {import('internal/webstreams/writable_core').WritableCore} WritableCore */
/** @typedef {{ preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: any }} Options */
/** @typedef {{ error: unknown } | undefined} Failure */

/** It is its own read request and write request. */
class Pipe {
  /** @type {PromiseWithResolvers<void>} */
  done = Promise.withResolvers();
  #source;
  #sink;
  #options;
  #readLock;
  #writeLock;
  /** @type {Disposable | undefined} */
  #abortListener;
  /** @type {unknown} read, and not yet written */
  #held;
  #isHolding = false;
  #isReading = false;
  /** Whether #move is running or due to. */
  #isAwake = false;
  #pendingWrites = 0;
  #isStopping = false;
  /** @type {(() => void) | undefined} */
  #afterWrites;

  /** @param {ReadableCore} source @param {WritableCore} sink @param {Options} options */
  constructor(source, sink, options) {
    this.#source = source;
    this.#sink = sink;
    this.#options = options;
    this.#readLock = new ReadLock(source);
    this.#writeLock = new WriteLock(sink);
    this.#readLock.isPaced = true;
    this.#writeLock.onReady = this.#wake.bind(this);
    source.disturbed = true;
    this.#watch();
    this.#wake();
  }

  #watch() {
    const { signal } = this.#options;
    if (signal?.aborted) return this.#aborted();
    if (signal)
      this.#abortListener = require('internal/events/abort_listener').addAbortListener(signal, () => this.#aborted());
    this.#readLock.closed.observer = this.#writeLock.closed.observer = this.#noteEndings;
    this.#noteEndings();
    if (this.#sink.isClosingOrClosed) this.#sinkFailed(ERR_INVALID_STATE_TYPE('Destination WritableStream is closed'));
  }

  #noteEndings = () => {
    if (this.#isStopping) return;
    if (this.#source.state === 'errored') this.#sourceFailed();
    else if (this.#sink.state === 'errored') this.#sinkFailed(this.#sink.error);
    else if (this.#source.state === 'closed') this.#sourceClosed();
  };

  #wake() {
    if (this.#isAwake) return;
    this.#isAwake = true;
    promptly(this.#move);
  }

  /** Reads at most once and writes at most once, so that a microtask passes between two calls of either. */
  #move = () => {
    const sink = this.#sink;
    const hadChunk = this.#isHolding;
    const hasRead = !hadChunk && this.#readIfWanted();
    if (this.#isHolding) {
      const chunk = this.#held;
      this.#held = undefined;
      this.#isHolding = false;
      if (sink.lock !== this.#writeLock || sink.writePaced(chunk, this)) this.resolve();
      if (hadChunk) this.#readIfWanted();
    }
    // The end of backpressure takes a microtask, and wakes the pipe.
    if ((hadChunk || hasRead) && !sink.backpressure) later(this.#move);
    else this.#isAwake = false;
  };

  #readIfWanted() {
    const sink = this.#sink;
    if (this.#isReading || this.#isStopping || sink.backpressure || !sink.isOpen) return false;
    const source = this.#source;
    if (source.queue.length > 0) this.chunk(source.take());
    else {
      this.#isReading = true;
      source.read(this);
    }
    return true;
  }

  /** @param {unknown} value */
  chunk(value) {
    this.#isReading = false;
    this.#held = value;
    this.#isHolding = true;
    this.#pendingWrites++;
    // The sink must not run inside the source's enqueue().
    this.#wake();
  }

  // The locks report how each stream ends.
  end() {}

  fail() {}

  resolve() {
    if (--this.#pendingWrites === 0 && this.#afterWrites !== undefined) later(this.#afterWrites);
  }

  reject() {
    this.resolve();
  }

  #sourceClosed() {
    const sink = this.#sink;
    this.#stop(undefined, () => {
      if (this.#options.preventClose || sink.isClosingOrClosed) return undefined;
      return sink.state === 'errored' ? Promise.reject(sink.error) : sink.close();
    });
  }

  #sourceFailed() {
    const { error } = this.#source;
    this.#stop({ error }, () => (this.#options.preventAbort ? undefined : this.#sink.abort(error)));
  }

  /** @param {unknown} error */
  #sinkFailed(error) {
    this.#stop({ error }, () => (this.#options.preventCancel ? undefined : this.#source.cancel(error)));
  }

  #aborted() {
    const { preventAbort, preventCancel, signal } = this.#options;
    const error = signal.reason;
    this.#stop({ error }, () =>
      Promise.all([
        !preventAbort && this.#sink.state === 'writable' && this.#sink.abort(error),
        !preventCancel && this.#source.state === 'readable' && this.#source.cancel(error),
      ]),
    );
  }

  /**
   * Lets what was read be written, and then ends the pipe.
   * @param {Failure} failure
   * @param {() => Promise<unknown> | undefined} propagate tells the other stream
   */
  #stop(failure, propagate) {
    if (this.#isStopping) return;
    this.#isStopping = true;
    const conclude = () => {
      this.#afterWrites = undefined;
      const told = propagate();
      if (told === undefined) this.#release(failure);
      else
        told.then(
          () => this.#release(failure),
          (error) => this.#release({ error }),
        );
    };
    if (!this.#sink.isOpen) return conclude();
    const afterWrites = () => this.#afterWrites !== undefined && this.#pendingWrites === 0 && conclude();
    this.#afterWrites = afterWrites;
    later(afterWrites);
  }

  /** @param {Failure} failure */
  #release(failure) {
    this.#writeLock.release();
    this.#readLock.release();
    this.#abortListener?.[Symbol.dispose]();
    if (failure === undefined) this.done.resolve();
    else this.done.reject(failure.error);
  }
}

/** @type {(source: ReadableCore, sink: WritableCore, options: Options) => Promise<void>} */
const pipe = (source, sink, options) => new Pipe(source, sink, options).done.promise;

module.exports = { pipe };
