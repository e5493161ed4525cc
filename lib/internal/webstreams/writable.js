// WritableStream, with its writer and its controller.
'use strict';

const {
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE_RANGE,
  ERR_INVALID_STATE_TYPE,
  ERR_INVALID_THIS,
} = require('internal/errors');
const { kClosed, kFail, kIsErrored, kIsWritable } = require('internal/streams/status');
const { kEmptyObject } = require('internal/util/functions');
const { isObject } = require('internal/validators');
const { kTransfer } = require('internal/web/cloning');
const { defineInterface, inspectAs, kInspect, unproxied } = require('internal/web/interface');
const {
  ADOPT,
  refuseConstruction,
  requireObject,
  toCallback,
  toDictionary,
  toStrategy,
} = require('internal/webstreams/arguments');
const { attempt } = require('internal/webstreams/scheduling');
const { WritableCore, WriteLock } = require('internal/webstreams/writable_core');

/** @type {(value: any) => WritableCore | undefined} */
let findWritableCore;

/** @param {unknown} stream */
function coreOf(stream) {
  const core = findWritableCore(stream);
  if (core === undefined) throw ERR_INVALID_THIS('WritableStream');
  return core;
}

/** @type {(self: any, givenStrategy: any) => WritableCore} */
function startSink(self, givenStrategy) {
  requireObject(self, 'sink');
  const { size, highWaterMark } = toDictionary(givenStrategy, 'strategy');
  const { abort, close, start, type, write } = self;
  if (type !== undefined) throw ERR_INVALID_ARG_VALUE_RANGE('type', type);
  const sink = {
    self,
    start: toCallback(start, 'sink.start'),
    write: toCallback(write, 'sink.write'),
    close: toCallback(close, 'sink.close'),
    abort: toCallback(abort, 'sink.abort'),
  };
  const core = new WritableCore(sink, toStrategy({ size, highWaterMark }, 'strategy', 1));
  return core.start(new WritableStreamDefaultController(ADOPT, core));
}

class WritableStream {
  /** @type {WritableCore} */
  #core;

  static {
    findWritableCore = (value) => {
      if (!isObject(value)) return undefined;
      const stream = #core in value ? value : unproxied(value);
      return #core in stream ? stream.#core : undefined;
    };
  }

  /** @param {any} [sink] @param {any} [strategy] */
  constructor(sink = kEmptyObject, strategy = undefined) {
    this.#core = sink === ADOPT ? strategy : startSink(sink, strategy);
    this.#core.stream = this;
  }

  get locked() {
    return coreOf(this).lock !== undefined;
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => {
      const core = coreOf(this);
      core.requireUnlocked();
      return core.abort(reason);
    });
  }

  close() {
    return attempt(() => {
      const core = coreOf(this);
      core.requireUnlocked();
      if (core.isClosingOrClosed && core.state !== 'closed')
        throw ERR_INVALID_STATE_TYPE('Failure closing WritableStream');
      return core.close();
    });
  }

  getWriter() {
    coreOf(this);
    return new WritableStreamDefaultWriter(this);
  }

  get [kIsErrored]() {
    return coreOf(this).state === 'errored';
  }

  get [kIsWritable]() {
    return coreOf(this).state === 'writable';
  }

  get [kClosed]() {
    return coreOf(this).closed;
  }

  /** @param {unknown} error */
  [kFail](error) {
    coreOf(this).fail(error);
  }

  [kTransfer]() {
    return require('internal/webstreams/transfer').packWritable(coreOf(this));
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('WritableStream', { locked: this.locked, state: this.#core.state }, depth, options);
  }
}

/** @param {WriteLock} lock */
function boundCore({ core }) {
  if (core === undefined) throw ERR_INVALID_STATE_TYPE('Writer is not bound to a WritableStream');
  return core;
}

class WritableStreamDefaultWriter {
  #lock;

  /** @param {unknown} stream */
  constructor(stream) {
    const core = findWritableCore(stream);
    if (core === undefined) throw ERR_INVALID_ARG_TYPE('stream', 'WritableStream', stream);
    this.#lock = new WriteLock(core);
  }

  /** @param {any} value */
  static #lockOf(value) {
    try {
      return value.#lock;
    } catch {
      throw ERR_INVALID_THIS('WritableStreamDefaultWriter');
    }
  }

  get closed() {
    return attempt(() => WritableStreamDefaultWriter.#lockOf(this).closed.promise);
  }

  get desiredSize() {
    return boundCore(WritableStreamDefaultWriter.#lockOf(this)).desiredSize;
  }

  get ready() {
    try {
      return WritableStreamDefaultWriter.#lockOf(this).ready.promise;
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {unknown} [reason] */
  abort(reason = undefined) {
    return attempt(() => boundCore(WritableStreamDefaultWriter.#lockOf(this)).abort(reason));
  }

  close() {
    return attempt(() => {
      const core = boundCore(WritableStreamDefaultWriter.#lockOf(this));
      if (core.isClosingOrClosed && core.state !== 'closed')
        throw ERR_INVALID_STATE_TYPE('Failure to close WritableStream');
      return core.close();
    });
  }

  releaseLock() {
    WritableStreamDefaultWriter.#lockOf(this).release();
  }

  /** @param {unknown} [chunk] */
  write(chunk = undefined) {
    return new Promise((/** @type {(value?: unknown) => void} */ resolve, reject) => {
      const lock = WritableStreamDefaultWriter.#lockOf(this);
      const size = boundCore(lock).sizeOf(chunk);
      // The strategy's size() may have released the lock.
      boundCore(lock).write(chunk, size, { resolve, reject });
    });
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { core, closed, ready } = this.#lock;
    const fields = {
      stream: core?.stream,
      close: closed.promise,
      ready: ready.promise,
      desiredSize: core?.desiredSize,
    };
    return inspectAs('WritableStreamDefaultWriter', fields, depth, options);
  }
}

class WritableStreamDefaultController {
  /** @type {WritableCore} */
  #core;

  /** @param {unknown} [key] @param {any} [core] */
  constructor(key = undefined, core = undefined) {
    refuseConstruction(key);
    this.#core = core;
  }

  /** @param {any} value */
  static #coreOf(value) {
    try {
      return value.#core;
    } catch {
      throw ERR_INVALID_THIS('WritableStreamDefaultController');
    }
  }

  get signal() {
    return WritableStreamDefaultController.#coreOf(this).signal;
  }

  /** @param {unknown} [error] */
  error(error = undefined) {
    WritableStreamDefaultController.#coreOf(this).fail(error);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('WritableStreamDefaultController', { stream: this.#core.stream }, depth, options);
  }
}

const classes = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter };
for (const type of Object.values(classes)) defineInterface(type);

/** @type {(core: WritableCore) => WritableStream} */
const toWritableStream = (core) => new WritableStream(ADOPT, core);

module.exports = { ...classes, findWritableCore, toWritableStream };
