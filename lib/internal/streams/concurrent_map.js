// Mapping a stream's chunks with several calls in flight, and yielding the results in order.
'use strict';

const { AbortError } = require('internal/errors');
const { addAbortListener } = require('internal/events/abort_listener');
const { isThenable } = require('internal/streams/from');
const { Queue } = require('internal/util/queue');

/** @typedef {{ concurrency: number, capacity: number, signal: any }} Limits */

/** A result that yields nothing. */
const SKIP = Symbol('skip');
const END = Symbol('end');

/** Something that one party waits on and another opens. */
class Gate {
  /** @type {(() => void) | undefined} */
  #resolve;

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  open() {
    this.#resolve?.();
    this.#resolve = undefined;
  }
}

class Mapper {
  /** @type {Queue<unknown>} values and promises */
  #results = new Queue();
  #running = 0;
  #stopped = false;
  #room = new Gate();
  #arrival = new Gate();
  #limits;

  /** @param {Limits} limits */
  constructor(limits) {
    this.#limits = limits;
  }

  #isFull() {
    return this.#running >= this.#limits.concurrency || this.#results.length >= this.#limits.capacity;
  }

  #callEnded = () => {
    this.#running--;
    this.#room.open();
  };

  #callFailed = () => {
    this.#stopped = true;
    this.#callEnded();
  };

  /** @param {any} result */
  #add(result) {
    if (result === SKIP) return;
    const promise = isThenable(result) ? Promise.resolve(result) : undefined;
    if (promise !== undefined) {
      this.#running++;
      promise.then(this.#callEnded, this.#callFailed);
    }
    this.#results.push(promise ?? result);
    this.#arrival.open();
  }

  /** @type {(source: AsyncIterable<unknown>, fn: Function) => Promise<void>} */
  async #feed(source, fn) {
    const { signal } = this.#limits;
    const options = { signal };
    try {
      for await (const chunk of source) {
        if (this.#stopped) return;
        throwIfAborted(signal);
        try {
          this.#add(fn(chunk, options));
        } catch (error) {
          this.#add(Promise.reject(error));
        }
        while (!this.#stopped && this.#isFull()) await this.#room.wait();
      }
      this.#add(END);
    } catch (error) {
      this.#add(Promise.reject(error));
    }
  }

  /** @type {(source: AsyncIterable<unknown>, fn: Function) => AsyncGenerator<any>} */
  async *run(source, fn) {
    const { signal } = this.#limits;
    const listener = addAbortListener(signal, () => this.#arrival.open());
    this.#feed(source, fn);
    try {
      for (;;) {
        if (this.#results.length === 0 && !signal.aborted) await this.#arrival.wait();
        const head = this.#results.peek();
        const value = head instanceof Promise ? await head : head;
        if (value === END) return;
        throwIfAborted(signal);
        if (value !== SKIP) yield value;
        this.#results.shift();
        this.#room.open();
      }
    } finally {
      listener[Symbol.dispose]();
      this.#stopped = true;
      this.#room.open();
    }
  }
}

/** @param {any} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

module.exports = { Mapper, SKIP, throwIfAborted };
