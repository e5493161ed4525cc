// Transform and PassThrough: duplexes whose output comes from their input.
'use strict';

const { ERR_METHOD_NOT_IMPLEMENTED } = require('internal/errors');
const { defineMethods, inherit } = require('internal/streams/base');
const { Duplex } = require('internal/streams/duplex');
const { nextTick } = require('internal/tasks/ticks');

const kCoupling = Symbol('coupling');

/** Passes a write's output to the readable side, and holds its callback while that side is full. */
class Coupling {
  /** How much output was unread when the write began. */
  heldBefore = 0;
  isHolding = false;

  /** @param {any} stream @param {(error?: unknown) => void} written */
  constructor(stream, written) {
    this.written = written;
    /** @type {(error: unknown, output: unknown) => void} */
    const transformed = (error, output) => {
      if (error) return written(error);
      if (output !== undefined && output !== null) stream.push(output);
      const { ended, length, highWaterMark } = stream._readableState;
      if (ended) nextTick(written);
      else if (length < highWaterMark || length === this.heldBefore || stream._writableState.ended) written();
      else this.isHolding = true;
    };
    this.transformed = transformed;
  }
}

/**
 * @this {any}
 * @param {any} [options]
 */
function Transform(options) {
  if (!(this instanceof Transform)) return new /** @type {any} */ (Transform)(options);
  Duplex.call(this, options);
  joinSides(this, options);
}

/** @type {(stream: any, options: any) => void} */
function joinSides(stream, options) {
  const input = stream._readableState;
  input.sync = false;
  // A transform that may hold no output holds no input either, unless it asks to.
  if (input.highWaterMark === 0) stream._writableState.highWaterMark = options?.writableHighWaterMark || 0;
  stream[kCoupling] = null;
  if (typeof options?.transform === 'function') stream._transform = options.transform;
  if (typeof options?.flush === 'function') stream._flush = options.flush;
  stream.on('prefinish', flushAfterOwnFinal);
}

/** @type {(stream: any, done: (error?: unknown) => void) => void} */
function flushAndEnd(stream, done) {
  const flushed = (/** @type {unknown} */ error, /** @type {unknown} */ last) => {
    if (error) return done(error);
    if (last !== undefined && last !== null) stream.push(last);
    stream.push(null);
    done();
  };
  if (typeof stream._flush === 'function' && !stream.destroyed) stream._flush(flushed);
  else flushed(undefined, undefined);
}

/**
 * A stream that replaces _final still needs its output ended.
 * @this {any}
 */
function flushAfterOwnFinal() {
  if (this._final !== standardFinal) flushAndEnd(this, (error) => error && this.destroy(error));
}

const { _final: standardFinal } = /** @type {any} */ (
  defineMethods(inherit(Transform, Duplex), {
    /** @param {(error?: unknown) => void} [callback] */
    _final(callback) {
      flushAndEnd(this, callback ?? ((error) => error && this.destroy(error)));
    },

    _transform() {
      throw ERR_METHOD_NOT_IMPLEMENTED('_transform()');
    },

    /** @type {(chunk: any, encoding: string, callback: (error?: unknown) => void) => void} */
    _write(chunk, encoding, callback) {
      // The writable side brings the same callback each time.
      if (this[kCoupling]?.written !== callback) this[kCoupling] = new Coupling(this, callback);
      const coupling = this[kCoupling];
      coupling.heldBefore = this._readableState.length;
      this._transform(chunk, encoding, coupling.transformed);
    },

    _read() {
      const coupling = this[kCoupling];
      if (!coupling?.isHolding) return;
      coupling.isHolding = false;
      coupling.written();
    },
  })
);

/** @param {any} [options] */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new /** @type {any} */ (PassThrough)(options);
  Transform.call(this, options);
}

defineMethods(inherit(PassThrough, Transform), {
  /** @type {(chunk: any, encoding: string, callback: Function) => void} */
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
});

module.exports = { PassThrough: /** @type {any} */ (PassThrough), Transform: /** @type {any} */ (Transform) };
