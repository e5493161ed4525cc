// Reads whose answer is a promise of an iterator result.
'use strict';

/** @typedef {Promise<IteratorResult<any>>} Step */

class PromisedRead {
  /** @type {(result: IteratorResult<any>) => void} */
  #resolve;
  /** @type {(error: unknown) => void} */
  #reject;
  /** @type {Step} */
  promise = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  /** @param {unknown} value */
  chunk(value) {
    this.#resolve({ value, done: false });
  }

  /** @param {unknown} [value] */
  end(value) {
    this.#resolve({ value, done: true });
  }

  /** @param {unknown} error */
  fail(error) {
    this.#reject(error);
  }
}

/** @type {(core: import('internal/webstreams/readable_core').ReadableCore) => Step} */
function readNext(core) {
  if (core.queue.length > 0) return Promise.resolve({ value: core.take(), done: false });
  const read = new PromisedRead();
  core.read(read);
  return read.promise;
}

module.exports = { PromisedRead, readNext };
