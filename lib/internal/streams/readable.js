// Readable: the public face of the machine in read_state.js.
'use strict';

const { ERR_METHOD_NOT_IMPLEMENTED } = require('internal/errors');
const { defineLazyExports } = require('internal/lazy');
const { Stream, defineAccessors, defineMethods, inherit, openStream } = require('internal/streams/base');
const { destroyStream, disposeStream, lifecycleMethods } = require('internal/streams/lifecycle');
const { connect, disconnect } = require('internal/streams/pipe');
const { ReadableState, wantsData } = require('internal/streams/read_state');
const { nextTick } = require('internal/tasks/ticks');

/** @param {any} [options] */
function Readable(options) {
  if (!(this instanceof Readable)) return new /** @type {any} */ (Readable)(options);
  addReadableSide(this, options, false);
  openStream(this, options);
}

/** @type {(stream: any, options: any, isDuplex: boolean) => void} */
function addReadableSide(stream, options, isDuplex) {
  stream._readableState = new ReadableState(options, stream, isDuplex);
  if (typeof options?.read === 'function') stream._read = options.read;
}

const prototype = inherit(Readable, Stream);
const emitter = Stream.prototype;

/** @param {any} stream */
const prime = (stream) => stream.read(0);

/** @param {any} stream that has gained its first 'readable' listener */
function enterPullMode(stream) {
  const state = stream._readableState;
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0 || state.ended) state.scheduleReadable(stream);
  if (state.length === 0 && !state.reading) nextTick(prime, stream);
}

/** @param {any} stream that may have lost its last 'readable' listener */
function reconsiderMode(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (wantsData(stream)) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

defineMethods(prototype, lifecycleMethods);
defineMethods(prototype, {
  /** @type {(error?: unknown, callback?: Function) => any} */
  destroy(error, callback) {
    return destroyStream(this, error, callback);
  },

  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  push(chunk, encoding) {
    if (chunk !== null) return this._readableState.append(this, chunk, encoding);
    this._readableState.endOfInput(this);
    return false;
  },

  /** @type {(chunk: unknown, encoding?: string) => boolean} */
  unshift(chunk, encoding) {
    if (chunk !== null) return this._readableState.prepend(this, chunk, encoding);
    this._readableState.endOfInput(this);
    return false;
  },

  /** @param {number} [size] */
  read(size) {
    return this._readableState.consume(this, size);
  },

  _read() {
    throw ERR_METHOD_NOT_IMPLEMENTED('_read()');
  },

  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  isPaused() {
    const { paused, flowing } = this._readableState;
    return paused === true || flowing === false;
  },

  pause() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },

  resume() {
    const state = this._readableState;
    if (state.destroyed) return this;
    state.paused = false;
    if (state.flowing) return this;
    state.flowing = !state.readableListening;
    state.scheduleFlow(this);
    return this;
  },

  /** @type {(name: string | symbol, listener: Function) => any} */
  on(name, listener) {
    emitter.on.call(this, name, listener);
    const state = this._readableState;
    if (name === 'data') {
      state.readableListening = this._events.readable !== undefined;
      if (state.flowing !== false) this.resume();
    } else if (name === 'readable' && !state.readableListening && !state.endEmitted) {
      enterPullMode(this);
    }
    return this;
  },

  /** @type {(name: string | symbol, listener: Function) => any} */
  removeListener(name, listener) {
    emitter.removeListener.call(this, name, listener);
    // Waiting a tick lets a listener that is added again at once keep the stream from flowing.
    if (name === 'readable') nextTick(reconsiderMode, this);
    return this;
  },

  /** @param {(string | symbol)[]} names */
  removeAllListeners(...names) {
    emitter.removeAllListeners.apply(this, names);
    if (names[0] === undefined || names[0] === 'readable') nextTick(reconsiderMode, this);
    return this;
  },

  /** @type {(destination: any, options?: { end?: boolean }) => any} */
  pipe(destination, options) {
    connect(this, destination, options?.end !== false);
    return destination;
  },

  /** @param {any} [destination] */
  unpipe(destination) {
    disconnect(this, destination);
    return this;
  },

  /** @param {any} source an emitter of 'data' events */
  wrap(source) {
    return require('internal/streams/legacy').wrapEmitter(this, source);
  },

  /** @param {{ destroyOnReturn?: boolean }} [options] */
  iterator(options) {
    return require('internal/streams/iterate').iterate(this, options);
  },

  [Symbol.asyncIterator]() {
    return require('internal/streams/iterate').iterate(this);
  },

  /** @type {(next: any, options?: { signal?: any }) => any} */
  compose(next, options) {
    return require('internal/streams/compose').composeWithSignal(this, next, options);
  },

  async [Symbol.asyncDispose]() {
    await disposeStream(this, this.readableEnded);
  },
});
prototype.addListener = prototype.on;
prototype.off = prototype.removeListener;

const OPERATORS = ['drop', 'filter', 'flatMap', 'map', 'take', 'every', 'forEach', 'reduce', 'toArray', 'some', 'find'];
defineLazyExports(prototype, 'internal/streams/operators', OPERATORS, false);

defineAccessors(prototype, {
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !(state.destroyed || state.errorEmitted || state.endEmitted);
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && !state.endEmitted && Boolean(state.destroyed || state.errored);
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableBuffer() {
    return this._readableState?.buffer.slice(this._readableState.bufferIndex);
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  },
});

defineMethods(Readable, {
  ReadableState,
  /** @type {(iterable: any, options?: any) => any} */
  from: (iterable, options) => require('internal/streams/from').fromIterable(Readable, iterable, options),
  /** @type {(stream: any, options?: any) => any} */
  fromWeb: (stream, options) => require('internal/webstreams/from_web').readableFromWeb(stream, options),
  /** @type {(stream: any, options?: any) => any} */
  toWeb: (stream, options) => require('internal/webstreams/to_web').readableToWeb(stream, options),
  /** @type {(source: any, options?: any) => any} */
  wrap: (source, options) => require('internal/streams/legacy').readableAround(source, options),
});

module.exports = { Readable: /** @type {any} */ (Readable), addReadableSide };
