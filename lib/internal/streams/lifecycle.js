// The two ends of a stream's life, which its sides go through together: _construct, and _destroy with its events.
'use strict';

const { AbortError, combineErrors, ERR_MULTIPLE_CALLBACK } = require('internal/errors');
const { nextTick } = require('internal/tasks/ticks');

/** The teardown that waits for _construct to end. */
const kDeferredTeardown = Symbol('deferredTeardown');

/** @param {any} stream */
const eitherSide = (stream) => stream._writableState || stream._readableState;

/** @param {any} stream */
const isTornDown = (stream) => stream._writableState?.destroyed || stream._readableState?.destroyed;

/** @type {(stream: any, error: unknown) => void} keeps the first error that each side meets */
function recordError({ _readableState: input, _writableState: output }, error) {
  if (!error) return;
  if (input) input.errored ||= error;
  if (output) output.errored ||= error;
}

/** @type {(stream: any, error: unknown) => void} */
function emitErrorOnce(stream, error) {
  const { _readableState: input, _writableState: output } = stream;
  if (input?.errorEmitted || output?.errorEmitted) return;
  if (input) input.errorEmitted = true;
  if (output) output.errorEmitted = true;
  stream.emit('error', error);
}

/** @type {(stream: any, error: unknown) => void} */
function announceClosed(stream, error) {
  if (error) emitErrorOnce(stream, error);
  const { _readableState: input, _writableState: output } = stream;
  if (input) input.closeEmitted = true;
  if (output) output.closeEmitted = true;
  if (input?.emitClose || output?.emitClose) stream.emit('close');
}

/** @type {(stream: any, reason: unknown, callback: unknown) => void} */
function tearDown(stream, reason, callback) {
  let settled = false;
  const settle = (/** @type {unknown} */ error) => {
    if (settled) return;
    settled = true;
    recordError(stream, error);
    if (stream._readableState) stream._readableState.closed = true;
    if (stream._writableState) stream._writableState.closed = true;
    if (typeof callback === 'function') callback(error);
    nextTick(announceClosed, stream, error);
  };
  try {
    stream._destroy(reason || null, settle);
  } catch (error) {
    settle(error);
  }
}

/** @type {(stream: any, error?: unknown, callback?: unknown) => any} the stream */
function destroyStream(stream, error, callback) {
  if (isTornDown(stream)) {
    if (typeof callback === 'function') callback();
    return stream;
  }
  recordError(stream, error);
  if (stream._readableState) stream._readableState.destroyed = true;
  if (stream._writableState) stream._writableState.destroyed = true;
  if (eitherSide(stream)?.constructed === false) {
    stream[kDeferredTeardown] = (/** @type {unknown} */ late) => tearDown(stream, combineErrors(late, error), callback);
  } else {
    tearDown(stream, error, callback);
  }
  return stream;
}

/**
 * Reports an error, by destroying the stream unless it opted out of that.
 * @param {any} stream
 * @param {unknown} error
 * @param {boolean} [later] keeps the event out of the caller's stack
 */
function failStream(stream, error, later) {
  if (isTornDown(stream)) return;
  if (stream._readableState?.autoDestroy || stream._writableState?.autoDestroy) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (later) nextTick(emitErrorOnce, stream, error);
    else emitErrorOnce(stream, error);
  }
}

/** @type {(stream: any, constructed: boolean) => void} */
function markConstructed({ _readableState: input, _writableState: output }, constructed) {
  if (input) input.constructed = constructed;
  if (output) output.constructed = constructed;
}

/** @type {(stream: any, error: unknown) => void} */
function endConstruction(stream, error) {
  markConstructed(stream, true);
  if (eitherSide(stream).destroyed) {
    stream[kDeferredTeardown]?.(error);
  } else if (error) {
    failStream(stream, error, true);
  } else {
    stream._readableState?.start(stream);
    stream._writableState?.start(stream);
  }
}

/** @param {any} stream */
function runConstruct(stream) {
  let calls = 0;
  const settle = (/** @type {unknown} */ error) => {
    if (++calls === 1) endConstruction(stream, error);
    else failStream(stream, error ?? ERR_MULTIPLE_CALLBACK());
  };
  const settleLater = (/** @type {unknown} */ error) => nextTick(settle, error);
  try {
    stream._construct(settleLater);
  } catch (error) {
    settleLater(error);
  }
}

/** @param {any} stream */
function beginConstruction(stream) {
  // Readable and Writable may both be called on one object.
  const underway = stream._readableState?.constructed === false || stream._writableState?.constructed === false;
  markConstructed(stream, false);
  if (!underway) nextTick(runConstruct, stream);
}

/** The methods that Readable and Writable both have. */
const lifecycleMethods = /** @type {ThisType<any>} */ ({
  /** Makes a closed stream usable again, as a socket that reconnects must. */
  _undestroy() {
    this._readableState?.revive();
    this._writableState?.revive();
  },
  /** @type {(error: unknown, callback: (error: unknown) => void) => void} */
  _destroy(error, callback) {
    callback(error);
  },
  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },
});

/**
 * Symbol.asyncDispose for either kind of stream.
 * @param {any} stream
 * @param {boolean} completed
 * @returns {Promise<null>}
 */
function disposeStream(stream, completed) {
  const reason = stream.destroyed || completed ? null : new AbortError();
  if (!stream.destroyed) stream.destroy(reason);
  return new Promise((resolve, reject) => {
    require('internal/streams/finished').finished(stream, (/** @type {any} */ error) => {
      if (error && error !== reason && error.name !== 'AbortError') reject(error);
      else resolve(null);
    });
  });
}

module.exports = { beginConstruction, destroyStream, disposeStream, failStream, lifecycleMethods, recordError };
