// The two readers of a ReadableStream.
'use strict';

const {
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE,
  ERR_INVALID_STATE_TYPE,
  ERR_INVALID_THIS,
  ERR_OUT_OF_RANGE,
} = require('internal/errors');
const { validateNumber } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { toDictionary } = require('internal/webstreams/arguments');
const { validateUnsharedView } = require('internal/webstreams/controllers');
const { ReadLock, ValueCore } = require('internal/webstreams/readable_core');
const { PromisedRead, readNext } = require('internal/webstreams/reads');
const { attempt } = require('internal/webstreams/scheduling');

/** @type {(value: unknown) => import('internal/webstreams/readable_core').ReadableCore | undefined} */
let findCore;

/** @param {unknown} stream */
function coreToLock(stream) {
  findCore ??= require('internal/webstreams/readable').findReadableCore;
  const core = findCore(stream);
  if (core === undefined) throw ERR_INVALID_ARG_TYPE('stream', 'ReadableStream', stream);
  core.requireUnlocked();
  return core;
}

/** @param {ReadLock} lock */
function attachedCore({ core }) {
  if (core === undefined) throw ERR_INVALID_STATE_TYPE('The reader is not attached to a stream');
  return core;
}

/** @type {(lock: ReadLock, requestsName: string) => object} */
const fieldsOf = ({ core, closed }, requestsName) => ({
  stream: core?.stream,
  [requestsName]: core?.requests.length ?? 0,
  close: closed.promise,
});

class ReadableStreamDefaultReader {
  #lock;

  /** @param {unknown} stream */
  constructor(stream) {
    this.#lock = new ReadLock(coreToLock(stream));
  }

  /** @param {any} value */
  static #lockOf(value) {
    try {
      return value.#lock;
    } catch {
      throw ERR_INVALID_THIS('ReadableStreamDefaultReader');
    }
  }

  read() {
    try {
      return readNext(attachedCore(ReadableStreamDefaultReader.#lockOf(this)));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  releaseLock() {
    ReadableStreamDefaultReader.#lockOf(this).release();
  }

  get closed() {
    return attempt(() => ReadableStreamDefaultReader.#lockOf(this).closed.promise);
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return attempt(() => attachedCore(ReadableStreamDefaultReader.#lockOf(this)).cancel(reason));
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('ReadableStreamDefaultReader', fieldsOf(this.#lock, 'readRequests'), depth, options);
  }
}

/** @type {(view: any, options: unknown) => number} how many elements a read must get */
function minimumFor(view, options) {
  validateUnsharedView(view, 'view');
  const { min = 1 } = toDictionary(options, 'options');
  if (!(view.length > 0) && (view.buffer.detached || view.byteLength === 0)) {
    throw ERR_INVALID_STATE_TYPE('View or Viewed ArrayBuffer is zero-length or detached');
  }
  validateNumber(min, 'options.min');
  if (!Number.isInteger(min)) throw ERR_INVALID_ARG_VALUE('options.min', min, 'must be an integer');
  if (min <= 0) throw ERR_INVALID_ARG_VALUE('options.min', min, 'must be greater than 0');
  const bound = view instanceof DataView ? 'byteLength' : 'length';
  if (min > view[bound]) throw ERR_OUT_OF_RANGE('options.min', `<= view.${bound}`, min);
  return min;
}

class ReadableStreamBYOBReader {
  #lock;

  /** @param {unknown} stream */
  constructor(stream) {
    const core = coreToLock(stream);
    if (core instanceof ValueCore) throw ERR_INVALID_ARG_VALUE('stream', stream, 'must be a byte stream');
    this.#lock = new ReadLock(core, true);
  }

  /** @param {any} value */
  static #lockOf(value) {
    try {
      return value.#lock;
    } catch {
      throw ERR_INVALID_THIS('ReadableStreamBYOBReader');
    }
  }

  /** @param {ArrayBufferView} view @param {unknown} [options] */
  read(view, options = undefined) {
    return attempt(() => {
      const lock = ReadableStreamBYOBReader.#lockOf(this);
      const minimum = minimumFor(view, options);
      const read = new PromisedRead();
      /** @type {import('internal/webstreams/byte_core').ByteCore} */ (attachedCore(lock)).readInto(
        view,
        minimum,
        read,
      );
      return read.answer.promise;
    });
  }

  releaseLock() {
    ReadableStreamBYOBReader.#lockOf(this).release();
  }

  get closed() {
    return attempt(() => ReadableStreamBYOBReader.#lockOf(this).closed.promise);
  }

  /** @param {unknown} [reason] */
  cancel(reason = undefined) {
    return attempt(() => attachedCore(ReadableStreamBYOBReader.#lockOf(this)).cancel(reason));
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs('ReadableStreamBYOBReader', fieldsOf(this.#lock, 'readIntoRequests'), depth, options);
  }
}

defineInterface(ReadableStreamDefaultReader);
defineInterface(ReadableStreamBYOBReader);

module.exports = { ReadableStreamBYOBReader, ReadableStreamDefaultReader };
