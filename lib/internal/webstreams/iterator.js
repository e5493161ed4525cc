// Async iteration over a ReadableStream.
'use strict';

const { ERR_INVALID_THIS } = require('internal/errors');
const { ReadLock } = require('internal/webstreams/readable_core');
const { PromisedRead } = require('internal/webstreams/reads');
const { isObject, later } = require('internal/webstreams/scheduling');

/** @typedef {import('internal/webstreams/reads').Step} Step */

/** A read that releases the stream when it finds the end. */
class IteratorRead extends PromisedRead {
  #lock;
  isPending = true;

  /** @param {ReadLock} lock */
  constructor(lock) {
    super();
    this.#lock = lock;
  }

  /** @param {unknown} value */
  chunk(value) {
    // A stream that reads ahead gets a microtask to do so, which spares the next call its wait.
    if (this.#lock.core.desiredSize > 0) later(() => this.#deliver(value));
    else this.#deliver(value);
  }

  /** @param {unknown} value */
  #deliver(value) {
    this.isPending = false;
    super.chunk(value);
  }

  end() {
    this.#lock.release();
    super.end();
  }

  /** @param {unknown} error */
  fail(error) {
    this.#lock.release();
    super.fail(error);
  }
}

class StreamIterator {
  #lock;
  #preventCancel;
  /** @type {{ promise: Step, isPending: boolean } | undefined} the latest call, which the next one waits for */
  #last;

  /** @param {import('internal/webstreams/readable_core').ReadableCore} core @param {boolean} preventCancel */
  constructor(core, preventCancel) {
    this.#lock = new ReadLock(core);
    this.#lock.isPaced = true;
    this.#preventCancel = preventCancel;
  }

  /** @returns {Step} */
  next() {
    if (!isObject(this) || !(#lock in this)) return refuse();
    if (this.#last?.isPending) return this.#afterLast(() => this.#read().promise);
    const { core } = this.#lock;
    if (core !== undefined && core.queue.length > 0) return Promise.resolve({ value: core.take(), done: false });
    this.#last = this.#read();
    return this.#last.promise;
  }

  /** @type {(value: unknown) => Step} */
  return(value) {
    if (!isObject(this) || !(#lock in this)) return refuse();
    return this.#afterLast(async () => {
      const cancelled = this.#preventCancel ? undefined : this.#lock.core?.cancel(value);
      this.#lock.release();
      await cancelled;
      return { value, done: true };
    });
  }

  #read() {
    const read = new IteratorRead(this.#lock);
    if (this.#lock.core === undefined) read.end();
    else this.#lock.core.read(read);
    return read;
  }

  /** @param {() => Step} step */
  #afterLast(step) {
    const promise = this.#last?.isPending ? this.#last.promise.then(step, step) : step();
    this.#last = { promise, isPending: true };
    return promise;
  }
}

const refuse = () => Promise.reject(ERR_INVALID_THIS('ReadableStreamAsyncIterator'));

const { prototype } = StreamIterator;
Object.setPrototypeOf(prototype, Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype)));
Reflect.deleteProperty(prototype, 'constructor');
Object.defineProperties(prototype, {
  next: { enumerable: true },
  return: { enumerable: true },
  [Symbol.toStringTag]: { value: 'ReadableStream AsyncIterator', configurable: true },
});

module.exports = { StreamIterator };
