// Questions about any stream: ours, one from a package, an HTTP message or a web stream.
// An answer is null where the stream does not tell.
'use strict';

/** @typedef {(stream: any) => boolean} Test */
/** @typedef {(stream: any) => boolean | null} Question */

// Registered, because packages that copy node:stream use the same ones.
const kIsDestroyed = Symbol.for('nodejs.stream.destroyed');
const kIsDisturbed = Symbol.for('nodejs.stream.disturbed');
const kIsErrored = Symbol.for('nodejs.stream.errored');
const kIsReadable = Symbol.for('nodejs.stream.readable');
const kIsWritable = Symbol.for('nodejs.stream.writable');
/** On a web stream: an object whose `promise` settles when the stream closes or errors. */
const kClosed = Symbol.for('nodejs.webstream.isClosedPromise');
/** On a web stream: a method that errors it. */
const kFail = Symbol.for('nodejs.webstream.controllerErrorFunction');

/** @type {(value: any, ...names: string[]) => boolean} */
const hasMethods = (value, ...names) => names.every((name) => typeof value?.[name] === 'function');

/** @type {Test} */
const isNodeStream = (value) =>
  Boolean(value?._readableState || value?._writableState) ||
  (typeof value?.on === 'function' && (typeof value.write === 'function' || typeof value.pipe === 'function'));

/** @type {Test} */
function hasReadableSide(value) {
  if (typeof value?.pipe !== 'function' || typeof value.on !== 'function') return false;
  // A Writable inherits pipe() too.
  return !value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false);
}

/** @type {Test} */
function hasWritableSide(value) {
  if (typeof value?.write !== 'function' || typeof value.on !== 'function') return false;
  return !value._readableState || value._writableState?.writable !== false;
}

/** @type {Test} */
const isWebReadable = (value) => !isNodeStream(value) && hasMethods(value, 'getReader', 'pipeThrough', 'cancel');

/** @type {Test} */
const isWebWritable = (value) => !isNodeStream(value) && hasMethods(value, 'getWriter', 'abort');

/** @type {Test} */
const isWebPair = (value) =>
  !isNodeStream(value) && typeof value?.readable === 'object' && typeof value.writable === 'object';

/** @type {Test} */
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebPair(value);

/** @type {Test} */
const isIterable = (value) =>
  typeof value?.[Symbol.asyncIterator] === 'function' || typeof value?.[Symbol.iterator] === 'function';

/** @type {Test} */
const isClientRequest = (stream) => Boolean(stream?.setHeader) && typeof stream.abort === 'function';

/** @type {Test} */
const isOutgoingMessage = (stream) => typeof stream._closed === 'boolean' && typeof stream.setHeader === 'function';

/** @type {Test} */
const isServerResponse = (stream) => typeof stream._sent100 === 'boolean' && isOutgoingMessage(stream);

/** @type {Test} */
const isServerRequest = (stream) =>
  typeof stream._consuming === 'boolean' &&
  typeof stream._dumped === 'boolean' &&
  stream.req?.upgradeOrConnect === undefined;

/** @type {Question} */
function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(
    stream.destroyed || stream[kIsDestroyed] || (stream._writableState ?? stream._readableState)?.destroyed,
  );
}

/** @type {(stream: any, orAbout?: boolean) => boolean | null} whether 'end' was emitted, or else is about to be */
function readingDone(stream, orAbout = false) {
  const state = hasReadableSide(stream) ? stream._readableState : undefined;
  if (state?.errored) return false;
  if (typeof state?.endEmitted !== 'boolean') return null;
  return state.endEmitted || (orAbout && state.ended === true && state.length === 0);
}

/** @type {(stream: any, orAbout?: boolean) => boolean | null} whether 'finish' was emitted, or else is about to be */
function writingDone(stream, orAbout = false) {
  if (!hasWritableSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  if (state?.errored) return false;
  if (typeof state?.finished !== 'boolean') return null;
  return state.finished || (orAbout && state.ended === true && state.length === 0);
}

/** @type {Question} whether end() was called */
function writingEnded(stream) {
  if (!hasWritableSide(stream)) return null;
  return stream.writableEnded === true || (!stream._writableState?.errored && stream._writableState?.ended === true);
}

/** @type {Question} */
function isReadable(stream) {
  if (typeof stream?.readable !== 'boolean') return stream?.[kIsReadable] ?? null;
  return stream.readable && hasReadableSide(stream) && !isDestroyed(stream) && !readingDone(stream);
}

/** @type {Question} */
function isWritable(stream) {
  if (typeof stream?.writable !== 'boolean') return stream?.[kIsWritable] ?? null;
  return stream.writable && hasWritableSide(stream) && !isDestroyed(stream) && !writingEnded(stream);
}

/** @type {Question} */
function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  const known = stream._writableState?.closed || (stream._readableState?.closed ?? stream._writableState?.closed);
  return known ?? (isOutgoingMessage(stream) ? stream._closed : null);
}

/** @type {(stream: any) => any} the error that either side met, or null */
const errorOf = (stream) =>
  stream.readableErrored ||
  stream._readableState?.errored ||
  stream.writableErrored ||
  stream._writableState?.errored ||
  null;

/** @type {Test} */
const isErrored = (stream) =>
  Boolean(
    stream &&
      (stream[kIsErrored] ??
        (errorOf(stream) || stream._readableState?.errorEmitted || stream._writableState?.errorEmitted)),
  );

/** @type {Test} */
const isDisturbed = (stream) => Boolean(stream?.[kIsDisturbed] ?? (stream?.readableDidRead || stream?.readableAborted));

/** @type {Test} whether the stream can be trusted to emit 'close' once it is done */
function willClose(stream) {
  const state = stream._writableState || stream._readableState;
  if (!state) return isServerResponse(stream);
  return Boolean(state.autoDestroy && state.emitClose) && state.closed === false;
}

module.exports = {
  errorOf,
  hasMethods,
  hasReadableSide,
  hasWritableSide,
  isClientRequest,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isIterable,
  isNodeStream,
  isReadable,
  isServerRequest,
  isWebPair,
  isWebReadable,
  isWebStream,
  isWebWritable,
  isWritable,
  kClosed,
  kFail,
  kIsDestroyed,
  kIsDisturbed,
  kIsErrored,
  kIsReadable,
  kIsWritable,
  readingDone,
  willClose,
  writingDone,
  writingEnded,
};
