// ReadableStream.
'use strict';

const {
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE,
  ERR_INVALID_ARG_VALUE_RANGE,
  ERR_INVALID_STATE_TYPE,
  ERR_INVALID_THIS,
} = require('internal/errors');
const { kClosed, kFail, kIsDisturbed, kIsErrored, kIsReadable } = require('internal/streams/status');
const { kEmptyObject, noop } = require('internal/util/functions');
const { isObject } = require('internal/validators');
const { kTransfer } = require('internal/web/cloning');
const { defineInterface, inspectAs, kInspect, unproxied } = require('internal/web/interface');
const { ADOPT, requireObject, toCallback, toDictionary, toStrategy } = require('internal/webstreams/arguments');
const { ReadableByteStreamController, ReadableStreamDefaultController } = require('internal/webstreams/controllers');
const { ValueCore } = require('internal/webstreams/readable_core');
const { ReadableStreamBYOBReader, ReadableStreamDefaultReader } = require('internal/webstreams/readers');
const { attempt } = require('internal/webstreams/scheduling');

/** @typedef {import('internal/webstreams/readable_core').ReadableCore} ReadableCore */

/** @type {(value: any) => ReadableCore | undefined} */
let findReadableCore;

/** @param {unknown} stream */
function coreOf(stream) {
  const core = findReadableCore(stream);
  if (core === undefined) throw ERR_INVALID_THIS('ReadableStream');
  return core;
}

/** @type {(self: any, givenStrategy: any) => ReadableCore} */
function startSource(self, givenStrategy) {
  requireObject(self, 'source');
  const { size, highWaterMark } = toDictionary(givenStrategy, 'strategy');
  const { autoAllocateChunkSize, cancel, pull, start, type } = self;
  const source = {
    self,
    start: toCallback(start, 'source.start'),
    pull: toCallback(pull, 'source.pull'),
    cancel: toCallback(cancel, 'source.cancel'),
  };
  if (type !== undefined && `${type}` !== 'bytes') throw ERR_INVALID_ARG_VALUE('source.type', type);
  const strategy = toStrategy({ size, highWaterMark }, 'strategy', type === undefined ? 1 : 0);
  if (type === undefined) {
    const core = new ValueCore(source, strategy);
    return core.start(new ReadableStreamDefaultController(ADOPT, core));
  }
  if (size !== undefined) throw ERR_INVALID_ARG_VALUE_RANGE('strategy.size', size);
  const chunkSize = autoAllocateChunkSize === undefined ? undefined : Math.trunc(autoAllocateChunkSize);
  if (chunkSize !== undefined && !(chunkSize > 0 && Number.isSafeInteger(chunkSize))) {
    throw ERR_INVALID_ARG_VALUE('source.autoAllocateChunkSize', autoAllocateChunkSize);
  }
  const core = new (require('internal/webstreams/byte_core').ByteCore)(source, strategy.highWaterMark, chunkSize);
  return core.start(new ReadableByteStreamController(ADOPT, core));
}

/** @type {(source: ReadableCore, destination: unknown, options: unknown) => Promise<void>} */
function startPipe(source, destination, options) {
  const sink = require('internal/webstreams/writable').findWritableCore(destination);
  if (sink === undefined) throw ERR_INVALID_ARG_TYPE('transform.writable', 'WritableStream', destination);
  const { preventAbort, preventCancel, preventClose, signal } = toDictionary(options, 'options');
  if (signal !== undefined && !isAbortSignal(signal))
    throw ERR_INVALID_ARG_TYPE('options.signal', 'AbortSignal', signal);
  if (source.lock !== undefined) throw ERR_INVALID_STATE_TYPE('The ReadableStream is locked');
  if (sink.lock !== undefined) throw ERR_INVALID_STATE_TYPE('The WritableStream is locked');
  return require('internal/webstreams/pipe').pipe(source, sink, { preventAbort, preventCancel, preventClose, signal });
}

/** @param {any} value */
const isAbortSignal = (value) => isObject(value) && typeof value.aborted === 'boolean';

class ReadableStream {
  /** @type {ReadableCore} */
  #core;

  static {
    findReadableCore = (value) => {
      if (!isObject(value)) return undefined;
      const stream = #core in value ? value : unproxied(value);
      return #core in stream ? stream.#core : undefined;
    };
  }

  /** @param {any} [source] @param {any} [strategy] */
  constructor(source = kEmptyObject, strategy = undefined) {
    this.#core = source === ADOPT ? strategy : startSource(source, strategy);
    this.#core.stream = this;
  }

  /** @param {unknown} iterable */
  static from(iterable) {
    return toReadableStream(require('internal/webstreams/from_iterable').coreOfIterable(iterable));
  }

  get locked() {
    return coreOf(this).lock !== undefined;
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return attempt(() => {
      const core = coreOf(this);
      core.requireUnlocked();
      return core.cancel(reason);
    });
  }

  /** @param {unknown} [options] @returns {any} */
  getReader(options = undefined) {
    coreOf(this);
    const { mode } = toDictionary(options, 'options');
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw ERR_INVALID_ARG_VALUE('options.mode', mode);
    return new ReadableStreamBYOBReader(this);
  }

  /** @param {any} transform @param {unknown} [options] */
  pipeThrough(transform, options = undefined) {
    const core = coreOf(this);
    const readable = transform?.readable;
    if (findReadableCore(readable) === undefined)
      throw ERR_INVALID_ARG_TYPE('transform.readable', 'ReadableStream', readable);
    startPipe(core, transform.writable, options).catch(noop);
    return readable;
  }

  /** @param {unknown} destination @param {unknown} [options] */
  pipeTo(destination, options = undefined) {
    return attempt(() => startPipe(coreOf(this), destination, options));
  }

  tee() {
    return require('internal/webstreams/tee').tee(coreOf(this)).map(toReadableStream);
  }

  /** @param {unknown} [options] */
  values(options = undefined) {
    const core = coreOf(this);
    const { preventCancel } = toDictionary(options, 'options');
    return new (require('internal/webstreams/iterator').StreamIterator)(core, Boolean(preventCancel));
  }

  get [kIsDisturbed]() {
    return coreOf(this).disturbed;
  }

  get [kIsErrored]() {
    return coreOf(this).state === 'errored';
  }

  get [kIsReadable]() {
    return coreOf(this).state === 'readable';
  }

  get [kClosed]() {
    return coreOf(this).closed;
  }

  /** @param {unknown} error */
  [kFail](error) {
    coreOf(this).fail(error);
  }

  [kTransfer]() {
    return require('internal/webstreams/transfer').packReadable(coreOf(this));
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const core = coreOf(this);
    const fields = { locked: this.locked, state: core.state, supportsBYOB: !(core instanceof ValueCore) };
    return inspectAs('ReadableStream', fields, depth, options);
  }
}

defineInterface(ReadableStream);
Object.defineProperty(ReadableStream, 'from', { enumerable: true });
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});

/** @type {(core: ReadableCore) => ReadableStream} */
const toReadableStream = (core) => new ReadableStream(ADOPT, core);

/**
 * tee(), whose second branch may get structured clones.
 * @type {(stream: unknown, cloneForSecond?: boolean) => ReadableStream[]}
 */
function ReadableStreamTee(stream, cloneForSecond = false) {
  const core = findReadableCore(stream);
  if (core === undefined) throw ERR_INVALID_ARG_TYPE('stream', 'ReadableStream', stream);
  const copy = cloneForSecond ? require('internal/web/structured_clone').structuredClone : undefined;
  return require('internal/webstreams/tee').tee(core, copy).map(toReadableStream);
}

module.exports = { findReadableCore, ReadableStream, ReadableStreamTee, toReadableStream };
