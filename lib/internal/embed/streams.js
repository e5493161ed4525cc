// Go's readers and writers as streams, and streams in a form that Go can read or write.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { Duplex, Readable, Writable, promises } = require('stream');

/**
 * @param {(() => Promise<[chunk: Buffer, last: boolean, error?: Error]>) | null} read
 * @param {((chunk: Buffer) => Promise<void>) | null} write
 * @param {(() => Promise<void>) | null} close
 */
function makeStream(read, write, close) {
  const methods = {
    async read() {
      let chunk, last, error;
      try {
        do [chunk, last, error] = await read();
        while (chunk.length === 0 && !last && !error);
      } catch (thrown) {
        error = thrown;
      }
      if (chunk?.length > 0) stream.push(chunk);
      if (error) stream.destroy(error);
      else if (last) stream.push(null);
    },
    write(/** @type {Buffer} */ chunk, /** @type {string} */ _encoding, /** @type {(error?: Error) => void} */ done) {
      write(chunk).then(() => done(), done);
    },
    destroy(/** @type {Error} */ error, /** @type {(error?: Error) => void} */ done) {
      if (close === null) done(error);
      else
        close().then(
          () => done(error),
          (failure) => done(error ?? failure),
        );
    },
  };
  let Type = Duplex;
  if (read === null) Type = Writable;
  if (write === null) Type = Readable;
  const stream = new Type(methods);
  return stream;
}

/** @param {AsyncIterable<unknown>} source a stream of either kind, or any async iterable of bytes or text */
function readerOf(source) {
  if (typeof source[Symbol.asyncIterator] !== 'function') throw ERR_INVALID_ARG_TYPE('stream', 'AsyncIterable', source);
  const chunks = source[Symbol.asyncIterator]();
  return { read: async () => (await chunks.next()).value, close: async () => void (await chunks.return?.()) };
}

/** @param {any} target a writable stream of either kind */
function writerOf(target) {
  if (typeof target.getWriter === 'function') return target.getWriter();
  if (typeof target.write !== 'function') throw ERR_INVALID_ARG_TYPE('stream', ['Writable', 'WritableStream'], target);
  const finished = promises.finished(target, { readable: false });
  // Go hears of a failure from the write or the close that meets it.
  finished.catch(() => {});
  return {
    write: (/** @type {Buffer} */ chunk) =>
      new Promise((resolve, reject) =>
        target.write(chunk, (/** @type {Error} */ error) => (error ? reject(error) : resolve(undefined))),
      ),
    close() {
      target.end();
      return finished;
    },
  };
}

module.exports = { makeStream, readerOf, writerOf };
