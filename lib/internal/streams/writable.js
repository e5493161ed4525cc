// Writable: the public face of the machine in write_state.js.
'use strict';

const { Buffer } = require('buffer');
const { ERR_METHOD_NOT_IMPLEMENTED } = require('internal/errors');
const { Stream, defineAccessors, defineMethods, inherit, openStream } = require('internal/streams/base');
const { ERR_STREAM_CANNOT_PIPE } = require('internal/streams/errors');
const { destroyStream, disposeStream, failStream, lifecycleMethods } = require('internal/streams/lifecycle');
const { checkedEncoding } = require('internal/streams/side');
const { WritableState, ignore } = require('internal/streams/write_state');

/** @param {any} [options] */
function Writable(options) {
  if (!(this instanceof Writable)) return new /** @type {any} */ (Writable)(options);
  addWritableSide(this, options, false);
  openStream(this, options);
}

/** @type {(stream: any, options: any, isDuplex: boolean) => void} */
function addWritableSide(stream, options, isDuplex) {
  stream._writableState = new WritableState(options, stream, isDuplex);
  if (!options) return;
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
}

/** What Duplex takes over, since it cannot inherit from Writable too. */
const writingMethods = /** @type {ThisType<any>} */ ({
  /** @type {(chunk: any, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    if (encoding === undefined && callback === undefined) {
      // What a pipe brings needs no conversion.
      if (state.objectMode) {
        if (chunk !== null) return state.submit(this, chunk, undefined, ignore, 1) === true;
      } else if (chunk instanceof Buffer) return state.submit(this, chunk, 'buffer', ignore, chunk.length) === true;
    }
    if (typeof encoding === 'function') return state.accept(this, chunk, null, encoding) === true;
    return state.accept(this, chunk, encoding, typeof callback === 'function' ? callback : ignore) === true;
  },

  /** @type {(chunk?: any, encoding?: any, callback?: any) => any} */
  end(chunk, encoding, callback) {
    const state = this._writableState;
    let done = typeof callback === 'function' ? callback : undefined;
    let outcome;
    if (typeof chunk === 'function') {
      done = chunk;
    } else {
      if (typeof encoding === 'function') done = encoding;
      if (chunk !== undefined && chunk !== null) {
        outcome = state.accept(this, chunk, typeof encoding === 'function' ? null : encoding, ignore);
      }
    }
    state.close(this, typeof outcome === 'object' ? outcome : undefined, done);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked > 0 && --state.corked === 0 && !state.writing) state.flush(this);
  },

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    const name = typeof encoding === 'string' ? encoding.toLowerCase() : encoding;
    this._writableState.defaultEncoding = checkedEncoding(name);
    return this;
  },

  /** @type {(chunk: any, encoding: string, callback: Function) => void} */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw ERR_METHOD_NOT_IMPLEMENTED('_write()');
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  /** @type {(error?: unknown, callback?: Function) => any} */
  destroy(error, callback) {
    this._writableState.abandon();
    return destroyStream(this, error, callback);
  },
});

const writingAccessors = /** @type {ThisType<any>} */ ({
  get writable() {
    const state = this._writableState;
    return (
      Boolean(state) && state.writable !== false && !(state.ending || state.ended || state.destroyed || state.errored)
    );
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain) && !state.destroyed && !state.ending;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && !state.finished && Boolean(state.destroyed || state.errored);
  },
});

const prototype = inherit(Writable, Stream);
defineMethods(prototype, lifecycleMethods);
defineMethods(prototype, writingMethods);
defineMethods(prototype, {
  pipe() {
    failStream(this, ERR_STREAM_CANNOT_PIPE());
  },
  async [Symbol.asyncDispose]() {
    await disposeStream(this, this.writableFinished);
  },
});
defineAccessors(prototype, writingAccessors);
defineAccessors(prototype, {
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  },
});

defineMethods(Writable, {
  WritableState,
  /** @type {(stream: any, options?: any) => any} */
  fromWeb: (stream, options) => require('internal/webstreams/from_web').writableFromWeb(stream, options),
  /** @type {(stream: any) => any} */
  toWeb: (stream) => require('internal/webstreams/to_web').writableToWeb(stream),
});

const inheritsFrom = Function.prototype[Symbol.hasInstance];

// A Duplex counts as a Writable, but not as an instance of Writable's subclasses.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(/** @type {any} */ value) {
    return inheritsFrom.call(this, value) || (this === Writable && value?._writableState instanceof WritableState);
  },
});

module.exports = { Writable: /** @type {any} */ (Writable), addWritableSide, writingAccessors, writingMethods };
