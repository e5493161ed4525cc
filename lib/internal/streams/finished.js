// stream.finished(): one callback for all the ways in which a stream can be done.
'use strict';

const { captureScope, runInScope } = require('internal/async_scope');
const { AbortError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { ERR_STREAM_PREMATURE_CLOSE } = require('internal/streams/errors');
const status = require('internal/streams/status');
const { nextTick } = require('internal/tasks/ticks');
const { validateAbortSignal, validateBoolean, validateFunction, validateObject } = require('internal/validators');

/** @typedef {{ readable?: boolean, writable?: boolean, error?: boolean, signal?: any, cleanup?: boolean }} Options */

const NO_OPTIONS = Object.freeze({});

/** @param {unknown} stream */
function validateStream(stream) {
  if (status.isNodeStream(stream) || status.isWebStream(stream)) return;
  throw ERR_INVALID_ARG_TYPE('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
}

/** Calls back once, with the first outcome. */
class Watch {
  #stream;
  #callback;
  #scope = captureScope('STREAM_END_OF_STREAM', this);
  /** @type {Disposable | undefined} */
  #abortListener;
  /** @type {any[]} emitter, event and listener, over and over */
  #added = [];

  #readPending = false;
  #writePending = false;
  #reads = false;
  #writes = false;
  #closeComes = false;

  /** @param {any} stream @param {Function} callback */
  constructor(stream, callback) {
    this.#stream = stream;
    this.#callback = callback;
  }

  #report = (/** @type {unknown[]} */ ...outcome) => {
    const callback = this.#callback;
    if (callback === undefined) return;
    this.#callback = undefined;
    this.#abortListener?.[Symbol.dispose]();
    if (this.#scope === undefined) callback.apply(this.#stream, outcome);
    else runInScope(this.#scope, callback, this.#stream, ...outcome);
  };

  stop() {
    this.#callback = undefined;
    this.#abortListener?.[Symbol.dispose]();
    const added = this.#added;
    while (added.length > 0) {
      const [emitter, name, listener] = added.splice(-3);
      emitter.removeListener(name, listener);
    }
  }

  /** @type {(emitter: any, name: string, listener: Function) => void} */
  #listen(emitter, name, listener) {
    this.#added.push(emitter, name, listener);
    emitter.on(name, listener);
  }

  /** @param {any} signal */
  obey(signal) {
    const abort = () => {
      const callback = this.#callback;
      this.stop();
      this.#callback = callback;
      this.#report(new AbortError(undefined, { cause: signal.reason }));
    };
    if (signal.aborted) nextTick(abort);
    else this.#abortListener = require('internal/events/abort_listener').addAbortListener(signal, abort);
  }

  watchWebStream() {
    this.#stream[status.kClosed].promise.then(
      () => nextTick(this.#report),
      (/** @type {unknown} */ error) => nextTick(this.#report, error),
    );
  }

  /** @param {Options} options */
  watchNodeStream(options) {
    const stream = this.#stream;
    const canRead = status.hasReadableSide(stream);
    const canWrite = status.hasWritableSide(stream);
    this.#reads = options.readable ?? canRead;
    this.#writes = options.writable ?? canWrite;
    this.#readPending = this.#reads && !status.readingDone(stream, true);
    this.#writePending = this.#writes && !status.writingDone(stream, true);
    // 'close' waits for both sides, so it is no use to someone who asked about one.
    this.#closeComes = this.#reads === canRead && this.#writes === canWrite && status.willClose(stream);

    this.#listenToOlderEvents();
    this.#listen(stream, 'end', this.#onEnd);
    this.#listen(stream, 'finish', this.#onFinish);
    if (options.error !== false) this.#listen(stream, 'error', (/** @type {unknown} */ error) => this.#report(error));
    this.#listen(stream, 'close', this.#onClose);
    this.#catchUp();
  }

  #listenToOlderEvents() {
    const stream = this.#stream;
    if (status.isClientRequest(stream)) {
      const watchRequest = () => this.#listen(stream.req, 'finish', this.#onFinish);
      this.#listen(stream, 'complete', this.#onFinish);
      if (!this.#closeComes) this.#listen(stream, 'abort', this.#onClose);
      if (stream.req) watchRequest();
      else this.#listen(stream, 'request', watchRequest);
    } else if (this.#writes && !stream._writableState) {
      for (const name of ['end', 'close']) this.#listen(stream, name, () => stream.writable || this.#onFinish());
    }
    if (!this.#closeComes && typeof stream.aborted === 'boolean') this.#listen(stream, 'aborted', this.#onClose);
  }

  /** The events may all be in the past. */
  #catchUp() {
    const stream = this.#stream;
    const { _readableState: input, _writableState: output } = stream;
    if (status.isClosed(stream)) nextTick(this.#onClose);
    else if (input?.errorEmitted || output?.errorEmitted) {
      if (!this.#closeComes) nextTick(this.#reportState);
    } else if (this.#onlySideIsDone() || (input && stream.req && stream.aborted)) nextTick(this.#reportState);
  }

  #onlySideIsDone() {
    const stream = this.#stream;
    const readable = status.isReadable(stream);
    const writable = status.isWritable(stream);
    if (!this.#reads && (!this.#closeComes || readable)) {
      const done = status.writingDone(stream, true) || writable === false;
      if (done && !stream._writableState?.pendingcb) return true;
    }
    return !this.#writes && (!this.#closeComes || writable) && (status.readingDone(stream, true) || readable === false);
  }

  #onEnd = () => {
    this.#readPending = false;
    this.#sideDone(this.#stream.writable && !this.#writes, this.#writePending);
  };

  #onFinish = () => {
    this.#writePending = false;
    this.#sideDone(this.#stream.readable && !this.#reads, this.#readPending);
  };

  /** @type {(otherSideKeepsOpen: boolean, otherSidePending: boolean) => void} */
  #sideDone(otherSideKeepsOpen, otherSidePending) {
    // A stream that set `destroyed` by itself may never emit 'close'.
    if (this.#stream.destroyed) this.#closeComes = false;
    if (!otherSidePending && (otherSideKeepsOpen || !this.#closeComes)) this.#report();
  }

  #onClose = () => {
    const stream = this.#stream;
    const pausable = status.hasReadableSide(stream) && status.hasMethods(stream, 'pause', 'resume');
    const cutShort =
      (this.#readPending && pausable && !status.readingDone(stream, true)) ||
      (this.#writePending && !status.writingDone(stream));
    this.#reportState(cutShort);
  };

  #reportState = (cutShort = false) => {
    if (this.#callback === undefined) return;
    const error = status.errorOf(this.#stream);
    if (error && error !== true) this.#report(error);
    else if (cutShort) this.#report(ERR_STREAM_PREMATURE_CLOSE());
    else this.#report();
  };
}

/**
 * @param {any} stream
 * @param {any} optionsOrCallback
 * @param {any} [lastCallback]
 * @returns {() => void} removes the listeners
 */
function finished(stream, optionsOrCallback, lastCallback) {
  const hasOptions = arguments.length !== 2;
  const options = (hasOptions ? optionsOrCallback : undefined) ?? NO_OPTIONS;
  const callback = hasOptions ? lastCallback : optionsOrCallback;
  validateObject(options, 'options');
  validateFunction(callback, 'callback');
  validateAbortSignal(options.signal, 'options.signal');
  const watch = new Watch(stream, callback);
  if (status.isNodeStream(stream)) watch.watchNodeStream(options);
  else if (status.isWebReadable(stream) || status.isWebWritable(stream)) watch.watchWebStream();
  else validateStream(status.isWebPair(stream) ? undefined : stream);
  if (options.signal) watch.obey(options.signal);
  return () => watch.stop();
}

/** @type {(stream: any, options?: Options) => Promise<void>} */
function whenFinished(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const stop = finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

Object.defineProperty(whenFinished, 'name', { value: 'finished' });
Object.defineProperty(finished, Symbol.for('nodejs.util.promisify.custom'), { value: whenFinished, enumerable: true });

module.exports = { finished, validateStream, whenFinished };
