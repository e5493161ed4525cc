// Writing what an iterable yields into a Node or web stream, at the pace that the stream allows.
'use strict';

const { combineErrors, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { finished } = require('internal/streams/finished');
const { hasReadableSide, isIterable, isNodeStream, isWebPair } = require('internal/streams/status');

/** @typedef {(error?: unknown) => void} Done */

/** @param {any} source it is left alone until the first chunk is asked for */
async function* chunksOfOldStream(source) {
  yield* require('internal/streams/iterate').iterate(source);
}

/** @param {any} source */
function asAsyncIterable(source) {
  if (isIterable(source)) return source;
  if (hasReadableSide(source)) return chunksOfOldStream(source);
  throw ERR_INVALID_ARG_TYPE('val', ['Readable', 'Iterable', 'AsyncIterable'], source);
}

/** @type {(source: any, stream: any, end: boolean, done: Done) => Promise<void>} */
async function pumpIntoNodeStream(source, stream, end, done) {
  /** @type {PromiseWithResolvers<void> | undefined} */
  let waiting;
  let failure;
  let isOver = false;
  const wake = () => waiting?.resolve();
  const stop = finished(stream, { readable: false }, (/** @type {unknown} */ error) => {
    isOver = true;
    failure = error;
    wake();
  });
  const nextSignal = async () => {
    waiting = Promise.withResolvers();
    if (!isOver) await waiting.promise;
    if (failure) throw failure;
  };
  stream.on('drain', wake);
  try {
    if (stream.writableNeedDrain) await nextSignal();
    for await (const chunk of source) {
      if (!stream.write(chunk)) await nextSignal();
    }
    if (end) {
      stream.end();
      do await nextSignal();
      while (!isOver);
    }
    done();
  } catch (error) {
    done(combineErrors(failure, error));
  }
  stop();
  stream.removeListener('drain', wake);
}

/** @type {(source: any, stream: any, end: boolean, done: Done) => Promise<void>} */
async function pumpIntoWebStream(source, stream, end, done) {
  const writer = stream.getWriter();
  try {
    for await (const chunk of source) {
      await writer.ready;
      // A failed write also rejects `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (end) await writer.close();
    else writer.releaseLock();
    done();
  } catch (error) {
    await writer.abort(error).then(() => done(error), done);
  }
}

/** @type {(source: any, destination: any, end: boolean, done: Done) => void} */
function pumpInto(source, destination, end, done) {
  const chunks = asAsyncIterable(source);
  if (isNodeStream(destination)) pumpIntoNodeStream(chunks, destination, end, done);
  else pumpIntoWebStream(chunks, isWebPair(destination) ? destination.writable : destination, end, done);
}

module.exports = { asAsyncIterable, pumpInto };
