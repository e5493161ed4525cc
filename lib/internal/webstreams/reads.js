// Reads whose answer is a promise of an iterator result.
'use strict';

/** @typedef {Promise<IteratorResult<any>>} Step */

class PromisedRead {
  constructor() {
    /** @type {PromiseWithResolvers<IteratorResult<any>>} */
    this.answer = Promise.withResolvers();
  }

  /** @param {unknown} value */
  chunk(value) {
    this.answer.resolve({ value, done: false });
  }

  /** @param {unknown} [value] */
  end(value) {
    this.answer.resolve({ value, done: true });
  }

  /** @param {unknown} error */
  fail(error) {
    this.answer.reject(error);
  }
}

/** @type {(core: import('internal/webstreams/readable_core').ReadableCore) => Step} */
function readNext(core) {
  if (core.queue.length > 0) return Promise.resolve({ value: core.take(), done: false });
  const read = new PromisedRead();
  core.read(read);
  return read.answer.promise;
}

module.exports = { PromisedRead, readNext };
