// Web streams that stand for Node streams.
'use strict';

const { AbortError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { destroyAny } = require('internal/streams/destroy_any');
const { finished } = require('internal/streams/finished');
const { isDestroyed, isWritable } = require('internal/streams/status');
const { kEmptyObject, noop, once } = require('internal/util/functions');
const { isAnyArrayBuffer, isUint8Array } = require('internal/util/types');
const { validateObject, validateOneOf } = require('internal/validators');
const { toStrategy } = require('internal/webstreams/arguments');
const { toReadableStream } = require('internal/webstreams/readable');
const { ValueCore } = require('internal/webstreams/readable_core');
const { PENDING } = require('internal/webstreams/scheduling');
const { toWritableStream } = require('internal/webstreams/writable');
const { WritableCore } = require('internal/webstreams/writable_core');

/** @typedef {(error: any) => unknown} Translate turns the Node stream's error into the web stream's */

/** @type {Translate} */
const asAbortIfCutShort = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error;

/** @param {any} chunk */
const byteSizeOf = (chunk) => chunk?.byteLength ?? chunk?.length ?? 1;

/** @type {(objectMode: boolean, highWaterMark: number) => import('internal/webstreams/arguments').Strategy} */
const strategyLike = (objectMode, highWaterMark) => ({ highWaterMark, size: objectMode ? undefined : byteSizeOf });

/**
 * Calls back when one side of a stream is done. Later errors have nobody to hear them.
 * @type {(stream: any, side: object, callback: (error?: unknown) => void) => void}
 */
function whenDone(stream, side, callback) {
  const stop = finished(stream, side, (/** @type {unknown} */ error) => {
    stop();
    stream.on('error', noop);
    callback(error);
  });
}

/** @type {(stream: any, options?: any, translate?: Translate) => any} */
function readableToWeb(stream, options = kEmptyObject, translate = asAbortIfCutShort) {
  if (typeof stream?._readableState !== 'object')
    throw ERR_INVALID_ARG_TYPE('streamReadable', 'stream.Readable', stream);
  validateObject(options, 'options');
  validateOneOf(options.type, 'options.type', ['bytes', undefined]);
  const objectMode = stream.readableObjectMode;
  const isBytes = options.type === 'bytes';
  const strategy = options.strategy
    ? toStrategy(options.strategy, 'strategy', 1)
    : strategyLike(objectMode, stream.readableHighWaterMark);
  const source = {
    pull() {
      stream.resume();
    },
    cancel: (/** @type {unknown} */ reason) => destroyAny(stream, reason),
  };
  /** @type {any} */
  const core = isBytes
    ? new (require('internal/webstreams/byte_core').ByteCore)(source, strategy.highWaterMark)
    : new ValueCore(source, strategy);

  /** @param {any} chunk */
  function forward(chunk) {
    // A copy, since a Buffer may share its memory with others.
    if (!isBytes) core.enqueue(!objectMode && isUint8Array(chunk) ? new Uint8Array(chunk) : chunk);
    else if (!isUint8Array(chunk)) throw ERR_INVALID_ARG_TYPE('chunk', ['Buffer', 'Uint8Array'], chunk);
    else if (chunk.length > 0) core.enqueueOwned(new Uint8Array(chunk));
  }

  /** @param {() => void} step */
  function guard(step) {
    try {
      step();
    } catch (error) {
      core.fail(error);
      destroyAny(stream, error);
    }
  }

  stream.pause();
  whenDone(stream, { writable: false }, (error) => {
    if (error) core.fail(translate(error));
    else guard(() => (isBytes ? core.end() : core.close()));
  });
  stream.on('data', (/** @type {unknown} */ chunk) => {
    guard(() => forward(chunk));
    if (!core.wantsChunks) stream.pause();
  });
  return toReadableStream(core.start());
}

/** @type {(stream: any, translate?: Translate, validateChunk?: (chunk: unknown) => void) => any} */
function writableToWeb(stream, translate = asAbortIfCutShort, validateChunk = noop) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') {
    throw ERR_INVALID_ARG_TYPE('streamWritable', 'stream.Writable', stream);
  }
  if (isDestroyed(stream) || isWritable(stream) === false) {
    const closed = new WritableCore({}, { highWaterMark: 1 }).start();
    closed.close();
    return toWritableStream(closed);
  }
  const objectMode = stream.writableObjectMode;
  let awaitsDrain = false;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let closing;
  const sink = {
    /** @param {any} chunk */
    write(chunk) {
      try {
        validateChunk(chunk);
        awaitsDrain =
          !stream.write(!objectMode && isAnyArrayBuffer(chunk) ? new Uint8Array(chunk) : chunk) &&
          !stream.writableEnded;
      } catch (error) {
        destroyAny(stream, error);
        throw error;
      }
      return awaitsDrain ? PENDING : undefined;
    },
    close() {
      closing = Promise.withResolvers();
      if (!stream.writableEnded) stream.end();
      return closing.promise;
    },
    abort: (/** @type {unknown} */ reason) => destroyAny(stream, reason),
  };
  const core = new WritableCore(sink, strategyLike(objectMode, stream.writableHighWaterMark));
  stream.on('drain', () => {
    if (!awaitsDrain) return;
    awaitsDrain = false;
    core.written();
  });
  whenDone(stream, { readable: false }, (error) => {
    const reason = error ? translate(error) : closing === undefined && new AbortError();
    if (closing !== undefined) return error ? closing.reject(reason) : closing.resolve();
    if (!awaitsDrain) return core.fail(reason);
    awaitsDrain = false;
    core.writeFailed(reason);
  });
  return toWritableStream(core.start());
}

/** @type {(duplex: any, options?: any) => { writable: any, readable: any }} */
function duplexToWeb(duplex, options = kEmptyObject) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object') {
    throw ERR_INVALID_ARG_TYPE('duplex', 'stream.Duplex', duplex);
  }
  validateObject(options, 'options');
  if (options.readableType === undefined && options.type !== undefined) warnOfTypeOption();
  const source = isDestroyed(duplex) ? require('stream').Readable.from([]) : duplex;
  return {
    writable: writableToWeb(duplex),
    readable: readableToWeb(source, { type: options.readableType ?? options.type }),
  };
}

const warnOfTypeOption = once(() =>
  process.emitWarning(
    "Passing 'options.type' to Duplex.toWeb() is deprecated. To specify the ReadableStream type, use 'options.readableType'.",
    'DeprecationWarning',
    'DEP0201',
  ),
);

module.exports = { asAbortIfCutShort, duplexToWeb, readableToWeb, writableToWeb };
