// `for await` over a readable stream. A chunk that is already buffered costs one resolved promise.
'use strict';

const { destroyAny } = require('internal/streams/destroy_any');
const { finished } = require('internal/streams/finished');
const { Queue } = require('internal/util/queue');
const { validateObject } = require('internal/validators');

const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}.prototype));

class ChunkIterator {
  #destroyOnReturn;
  /** @type {Queue<PromiseWithResolvers<IteratorResult<any>>>} */
  #waiting = new Queue();
  /** @type {(() => void) | undefined} */
  #stopWatching;
  /** @type {unknown} undefined while the stream lives, then null or its error */
  #outcome;
  #closed = false;
  #serving = false;

  /** @param {any} stream @param {boolean} destroyOnReturn */
  constructor(stream, destroyOnReturn) {
    this.stream = stream;
    this.#destroyOnReturn = destroyOnReturn;
  }

  #open() {
    this.stream.on('readable', this.#serve);
    this.#stopWatching = finished(this.stream, { writable: false }, (/** @type {unknown} */ error) => {
      this.#outcome = error ?? null;
      this.#serve();
    });
  }

  #take() {
    return this.#closed || this.stream.destroyed ? null : this.stream.read();
  }

  /** Answers waiting calls for as long as there is something to say. */
  #answer = () => {
    this.#serving = false;
    const waiting = this.#waiting;
    while (waiting.length > 0) {
      let value;
      try {
        value = this.#take();
      } catch (error) {
        this.#outcome = error;
        value = null;
      }
      if (value !== null) waiting.shift().resolve({ value, done: false });
      else if (this.#outcome === undefined && !this.#closed) return;
      else this.#conclude(waiting.shift());
    }
  };

  // Reading in a microtask lets the ticks that are already queued add to the buffer, or destroy the stream.
  #serve = () => {
    if (this.#serving || this.#waiting.length === 0) return;
    this.#serving = true;
    Promise.resolve().then(this.#answer);
  };

  /** @param {PromiseWithResolvers<IteratorResult<any>>} call */
  #conclude(call) {
    if (this.#outcome && !this.#closed) call.reject(this.#outcome);
    else call.resolve({ value: undefined, done: true });
    this.#close();
  }

  #close() {
    if (this.#closed) return;
    this.#closed = true;
    if (this.#stopWatching === undefined) return;
    const { stream } = this;
    const mayDestroy = this.#outcome === undefined || stream._readableState.autoDestroy;
    const leavesOpenHalf = this.#outcome === null && stream.allowHalfOpen === true && stream.writable === true;
    if ((this.#outcome || this.#destroyOnReturn) && mayDestroy && !leavesOpenHalf) {
      destroyAny(stream, null);
    } else {
      stream.off('readable', this.#serve);
      this.#stopWatching();
    }
  }

  next() {
    if (this.#stopWatching === undefined && !this.#closed) this.#open();
    const isFirstInLine = this.#waiting.length === 0;
    if (isFirstInLine) {
      try {
        const value = this.#take();
        if (value !== null) return Promise.resolve({ value, done: false });
      } catch (error) {
        this.#outcome = error;
      }
    }
    const call = Promise.withResolvers();
    if (isFirstInLine && (this.#closed || this.#outcome !== undefined)) this.#conclude(call);
    else this.#waiting.push(call);
    return call.promise;
  }

  /** Settles once the calls made so far have. */
  #earlierCalls() {
    const calls = Array.from({ length: this.#waiting.length }, () => this.#waiting.shift());
    for (const call of calls) this.#waiting.push(call);
    return Promise.allSettled(calls.map((call) => call.promise));
  }

  /** @param {unknown} [value] */
  async return(value) {
    if (this.#waiting.length > 0) await this.#earlierCalls();
    this.#close();
    return { value: await value, done: true };
  }

  /** @param {unknown} error */
  async throw(error) {
    if (this.#waiting.length > 0) await this.#earlierCalls();
    this.#outcome ||= error;
    this.#close();
    throw error;
  }
}
Object.setPrototypeOf(ChunkIterator.prototype, asyncIteratorPrototype);

/** @type {(source: any, options?: { destroyOnReturn?: boolean }) => any} */
function iterate(source, options) {
  if (options !== undefined) validateObject(options, 'options');
  const isModern = typeof source.read === 'function';
  const stream = isModern ? source : require('internal/streams/legacy').readableAround(source, { objectMode: true });
  return new ChunkIterator(stream, options?.destroyOnReturn !== false);
}

module.exports = { iterate };
