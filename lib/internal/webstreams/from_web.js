// Node streams that stand for web streams.
'use strict';

const { AbortError, ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { Duplex } = require('internal/streams/duplex');
const { ERR_STREAM_PREMATURE_CLOSE } = require('internal/streams/errors');
const { Readable } = require('internal/streams/readable');
const { Writable } = require('internal/streams/writable');
const { nextTick } = require('internal/tasks/ticks');
const { kEmptyObject, noop } = require('internal/util/functions');
const { validateBoolean, validateObject } = require('internal/validators');
const { findReadableCore } = require('internal/webstreams/readable');
const { ReadLock } = require('internal/webstreams/readable_core');
const { findWritableCore } = require('internal/webstreams/writable');
const { WriteLock } = require('internal/webstreams/writable_core');

/** @typedef {(error?: unknown) => void} Callback */

/** @param {unknown} reason a web stream may fail with any value, a Node stream only with a truthy one */
const toError = (reason) => reason || new AbortError();

/**
 * Calls back outside any promise, so that what the callback throws is an uncaught exception.
 * @type {(promise: Promise<unknown>, callback: Callback) => void}
 */
function callBack(promise, callback) {
  promise.then(
    () => nextTick(callback),
    (reason) => nextTick(callback, toError(reason)),
  );
}

/** Reads a ReadableStream into a Readable. It is its own read request. */
class Inflow {
  /** @type {any} */
  #stream;
  #core;

  /** @param {unknown} web @param {string} name */
  constructor(web, name) {
    this.#core = findReadableCore(web);
    if (this.#core === undefined) throw ERR_INVALID_ARG_TYPE(name, 'ReadableStream', web);
  }

  /** @param {any} stream */
  attach(stream) {
    this.#stream = stream;
    new ReadLock(this.#core).closed.promise.catch((reason) => nextTick(() => stream.destroy(toError(reason))));
  }

  read = () => this.#core.read(this);

  /** @param {unknown} value */
  chunk(value) {
    nextTick(this.#push, value);
  }

  #push = (/** @type {unknown} */ value) => this.#stream.push(value);

  end() {
    this.chunk(null);
  }

  fail() {}

  /** @param {unknown} reason */
  stop(reason) {
    return this.#core.state === 'readable' ? this.#core.cancel(reason) : undefined;
  }
}

/** Writes what a Writable is given into a WritableStream. */
class Outflow {
  #core;
  /** @type {WriteLock} */
  #lock;

  /** @param {unknown} web @param {string} name */
  constructor(web, name) {
    this.#core = findWritableCore(web);
    if (this.#core === undefined) throw ERR_INVALID_ARG_TYPE(name, 'WritableStream', web);
  }

  /** @param {any} stream */
  attach(stream) {
    this.#lock = new WriteLock(this.#core);
    callBack(this.#lock.closed.promise, (error) => {
      if (error || !stream.writableEnded) stream.destroy(error ?? ERR_STREAM_PREMATURE_CLOSE());
    });
  }

  /** @type {(chunk: unknown, encoding: string, callback: Callback) => void} */
  write = (chunk, _encoding, callback) => {
    const core = this.#core;
    const reject = (/** @type {unknown} */ reason) => nextTick(callback, toError(reason));
    const send = () => core.write(chunk, core.sizeOf(chunk), { resolve: () => nextTick(callback), reject });
    this.#lock.ready.promise.then(send, reject);
  };

  /** @type {(callback: Callback) => void} */
  final = (callback) =>
    callBack(this.#core.isClosingOrClosed ? this.#lock.closed.promise : this.#core.close(), callback);

  /** @param {unknown} reason @param {boolean} [gently] */
  stop(reason, gently = false) {
    if (!gently) return this.#core.abort(reason);
    return this.#core.isOpen ? this.#core.close() : undefined;
  }
}

/** @type {(stop: (error: unknown) => unknown[]) => (error: unknown, callback: Callback) => void} */
const destroyerOf = (stop) => (error, callback) =>
  callBack(Promise.all(stop(error)).catch(noop), () => callback(error));

/** @param {any} options */
function checkedOptions(options) {
  validateObject(options, 'options');
  const { decodeStrings = true, encoding, highWaterMark, objectMode = false, signal } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !require('buffer').Buffer.isEncoding(encoding))
    throw ERR_INVALID_ARG_VALUE('options.encoding', encoding);
  return { decodeStrings, encoding, highWaterMark, objectMode, signal };
}

/** @type {(web: unknown, options?: any) => any} */
function readableFromWeb(web, options = kEmptyObject) {
  const inflow = new Inflow(web, 'readableStream');
  const destroy = destroyerOf((error) => [inflow.stop(error)]);
  const stream = new Readable({ ...checkedOptions(options), read: inflow.read, destroy });
  inflow.attach(stream);
  return stream;
}

/** @type {(web: unknown, options?: any) => any} */
function writableFromWeb(web, options = kEmptyObject) {
  const outflow = new Outflow(web, 'writableStream');
  const destroy = destroyerOf((error) => [outflow.stop(error, !error)]);
  const stream = new Writable({ ...checkedOptions(options), write: outflow.write, final: outflow.final, destroy });
  outflow.attach(stream);
  return stream;
}

/** @type {(pair: any, options?: any) => any} */
function duplexFromWeb(pair, options = kEmptyObject) {
  validateObject(pair, 'pair');
  const inflow = new Inflow(pair.readable, 'pair.readable');
  const outflow = new Outflow(pair.writable, 'pair.writable');
  const stream = new Duplex({
    ...checkedOptions(options),
    allowHalfOpen: options.allowHalfOpen ?? false,
    read: inflow.read,
    write: outflow.write,
    final: outflow.final,
    destroy: destroyerOf((error) => [outflow.stop(error), inflow.stop(error)]),
  });
  inflow.attach(stream);
  outflow.attach(stream);
  return stream;
}

module.exports = { duplexFromWeb, readableFromWeb, writableFromWeb };
