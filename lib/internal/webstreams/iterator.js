// Async iteration over a ReadableStream.
'use strict';

const { ERR_INVALID_THIS } = require('internal/errors');
const { isObject } = require('internal/validators');
const { ReadLock } = require('internal/webstreams/readable_core');
const { later } = require('internal/webstreams/scheduling');

/** @typedef {import('internal/webstreams/reads').Step} Step */

/** An iterator's reads, which come one at a time. The last releases the stream. */
class Reading {
  isPending = false;
  #isFirst = true;
  /** @type {Step | undefined} of the latest */
  promise;
  /** @type {(result: IteratorResult<any>) => void} */
  #resolve;
  /** @type {(error: unknown) => void} */
  #reject;

  /** @param {ReadLock} lock */
  constructor(lock) {
    this.lock = lock;
  }

  /** @type {(resolve: any, reject: any) => void} */
  #keep = (resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  };

  begin() {
    const { core } = this.lock;
    const promise = new Promise(this.#keep);
    this.promise = promise;
    this.isPending = true;
    if (core === undefined) this.end();
    else core.read(this);
    return promise;
  }

  /** @param {unknown} value */
  chunk(value) {
    // A stream that reads ahead gets a microtask to do so, which spares the next call its wait.
    if (this.lock.core.desiredSize > 0) this.#deliverLater(value);
    else this.#deliver(value);
  }

  /** @param {unknown} value */
  #deliverLater(value) {
    const deliver = () => this.#deliver(value);
    // At first a program's source has two pulls to finish, and a reader that overtakes one stays ahead for good.
    later(this.#isFirst && this.lock.core.controller !== undefined ? () => later(deliver) : deliver);
    this.#isFirst = false;
  }

  /** @param {unknown} value */
  #deliver(value) {
    this.isPending = false;
    this.#resolve({ value, done: false });
  }

  end() {
    this.lock.release();
    this.#resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  fail(error) {
    this.lock.release();
    this.#reject(error);
  }
}

class StreamIterator {
  #reading;
  #preventCancel;
  /** @type {Step | undefined} once calls have had to wait for one another, the latest */
  #last;

  /** @param {import('internal/webstreams/readable_core').ReadableCore} core @param {boolean} preventCancel */
  constructor(core, preventCancel) {
    this.#reading = new Reading(new ReadLock(core));
    this.#reading.lock.isPaced = true;
    this.#preventCancel = preventCancel;
  }

  /** @returns {Step} */
  next() {
    let reading;
    try {
      reading = this.#reading;
    } catch {
      return refuse();
    }
    if (reading.isPending || this.#last !== undefined) return this.#afterLast(reading.begin.bind(reading));
    const { core } = reading.lock;
    if (core === undefined || core.queue.length === 0) return reading.begin();
    return Promise.resolve({ value: core.take(), done: false });
  }

  /** @type {(value: unknown) => Step} */
  return(value) {
    if (!isObject(this) || !(#reading in this)) return refuse();
    const { lock } = this.#reading;
    return this.#afterLast(async () => {
      const cancelled = this.#preventCancel ? undefined : lock.core?.cancel(value);
      lock.release();
      await cancelled;
      return { value, done: true };
    });
  }

  /** @param {() => Step} step */
  #afterLast(step) {
    const before = this.#last ?? (this.#reading.isPending ? this.#reading.promise : undefined);
    this.#last = before === undefined ? step() : before.then(step, step);
    return this.#last;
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
