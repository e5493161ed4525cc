// The state of a ReadableStream, which its controller, readers and pipes all act on.
'use strict';

const { ERR_INVALID_STATE_TYPE } = require('internal/errors');
const { noop } = require('internal/util/functions');
const { Queue } = require('internal/util/queue');
const { measure } = require('internal/webstreams/arguments');
const { Outcome } = require('internal/webstreams/outcome');
const { attempt, follow, followStart, IMMEDIATE, PENDING } = require('internal/webstreams/scheduling');

/**
 * Someone waiting for a chunk. Only a read into a view gets a value at the end.
 * @typedef {{ chunk(value: any): void, end(value?: any): void, fail(error: unknown): void }} ReadRequest
 */

/**
 * The methods are called on `self`, and given the controller.
 * @typedef {{ self?: unknown, start?: Function, pull?: Function, cancel?: Function }} Source
 */

const readerReleased = () => ERR_INVALID_STATE_TYPE('Reader released');

/** The exclusive right to read a stream. */
class ReadLock {
  closed = new Outcome();
  /** Whether a microtask passes between its reads, so that a pull needs none of its own. */
  isPaced = false;

  /** @param {ReadableCore} core @param {boolean} [readsIntoViews] */
  constructor(core, readsIntoViews = false) {
    core.requireUnlocked();
    /** @type {ReadableCore | undefined} undefined once released */
    this.core = core;
    this.readsIntoViews = readsIntoViews;
    core.lock = this;
    this.closed.mirror(core);
  }

  release() {
    const { core } = this;
    if (core === undefined) return;
    this.closed.reject(readerReleased);
    this.core = undefined;
    core.unlock();
  }
}

class ReadableCore {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  /** @type {unknown} */
  error;
  disturbed = false;
  closeRequested = false;
  /** Whether the source may add chunks. */
  isOpen = true;
  /** @type {ReadLock | undefined} */
  lock;
  /** @type {Queue<ReadRequest>} */
  requests = new Queue();
  /** @type {Queue<any>} */
  queue = new Queue();
  queuedSize = 0;
  /** @type {any} the ReadableStream */
  stream;
  /** @type {any} what the source's methods are given */
  controller;

  #source;
  #highWaterMark;
  #pulling = true;
  #pullAgain = true;
  /** @type {Outcome | undefined} */
  #closed;

  /** @param {Source} source @param {number} highWaterMark */
  constructor(source, highWaterMark) {
    this.#source = source;
    this.#highWaterMark = highWaterMark;
  }

  /** @param {unknown} [controller] */
  start(controller) {
    this.controller = controller;
    const { start, self } = this.#source;
    followStart(start?.call(self, controller), this.pulled, this.#pullFailed);
    return this;
  }

  get desiredSize() {
    if (this.state === 'readable') return this.#highWaterMark - this.queuedSize;
    return this.state === 'closed' ? 0 : null;
  }

  get wantsChunks() {
    return this.isOpen && (this.requests.length > 0 || this.queuedSize < this.#highWaterMark);
  }

  get closed() {
    this.#closed ??= new Outcome().mirror(this);
    return this.#closed;
  }

  requireUnlocked() {
    if (this.lock !== undefined) throw ERR_INVALID_STATE_TYPE('ReadableStream is locked');
  }

  unlock() {
    this.lock = undefined;
    if (this.requests.length > 0) this.#failRequests(ERR_INVALID_STATE_TYPE('Releasing reader'));
  }

  /** @param {boolean} [isPaced] whether a microtask is sure to pass before the next call */
  pullIfWanted(isPaced = false) {
    if (!this.wantsChunks) return;
    if (this.#pulling) {
      this.#pullAgain = true;
      return;
    }
    const { pull, self } = this.#source;
    if (pull === undefined) return;
    this.#pulling = true;
    let result;
    try {
      result = pull.call(self, this.controller);
    } catch (error) {
      result = Promise.reject(error);
    }
    const needsNoMicrotask = result === undefined ? isPaced && this.queue.length > 0 : result === IMMEDIATE;
    if (needsNoMicrotask && !this.#pullAgain) this.#pulling = false;
    else if (result !== PENDING) follow(result, this.pulled, this.#pullFailed);
  }

  /** The source's start() or pull() is complete. */
  pulled = () => {
    this.#pulling = false;
    if (!this.#pullAgain) return;
    this.#pullAgain = false;
    this.pullIfWanted();
  };

  #pullFailed = (/** @type {unknown} */ error) => this.fail(error);

  /** @param {ReadRequest} request */
  read(request) {
    this.disturbed = true;
    if (this.queue.length > 0) request.chunk(this.take());
    else if (this.isOpen) this.wait(request);
    else if (this.state === 'closed') request.end();
    else request.fail(this.error);
  }

  /** @param {ReadRequest} request */
  wait(request) {
    this.requests.push(request);
    this.pullIfWanted();
  }

  /** Reads a chunk, of which the queue has at least one. */
  take() {
    this.disturbed = true;
    const chunk = this.dequeue();
    this.afterTaking();
    return chunk;
  }

  /** @returns {any} */
  dequeue() {
    return this.queue.shift();
  }

  afterTaking() {
    if (this.closeRequested && this.queue.length === 0) this.finish();
    else this.pullIfWanted(this.lock?.isPaced);
  }

  close() {
    if (!this.isOpen) return;
    this.closeRequested = true;
    this.isOpen = false;
    if (this.queue.length === 0) this.finish();
  }

  /** @param {'closed' | 'errored'} state */
  #settle(state) {
    this.state = state;
    this.isOpen = false;
    this.#source = undefined;
    this.#closed?.mirror(this);
    this.lock?.closed.mirror(this);
  }

  finish() {
    this.#settle('closed');
    // Reads into views stay until the source gives their memory back.
    if (!this.lock?.readsIntoViews) this.#endRequests();
  }

  #endRequests() {
    while (this.requests.length > 0) this.requests.shift().end();
  }

  /** @param {unknown} error */
  #failRequests(error) {
    const { requests } = this;
    this.requests = new Queue();
    while (requests.length > 0) requests.shift().fail(error);
  }

  discard() {
    this.queue = new Queue();
    this.queuedSize = 0;
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state !== 'readable') return;
    this.discard();
    this.error = error;
    this.#settle('errored');
    this.#failRequests(error);
  }

  /** @type {(reason: unknown) => Promise<void>} */
  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.error);
    const { cancel, self } = this.#source;
    this.discard();
    this.#settle('closed');
    this.#endRequests();
    return attempt(() => cancel?.call(self, reason)).then(noop);
  }
}

/** A stream of any values. */
class ValueCore extends ReadableCore {
  #size;
  /** @type {Queue<number> | undefined} absent when every chunk counts as one */
  #sizes;

  /** @param {Source} source @param {import('internal/webstreams/arguments').Strategy} strategy */
  constructor(source, { highWaterMark, size }) {
    super(source, highWaterMark);
    this.#size = size;
    if (size !== undefined) this.#sizes = new Queue();
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.requests.length > 0) this.requests.shift().chunk(chunk);
    else if (this.#sizes !== undefined) this.#enqueueMeasured(chunk);
    else {
      this.queue.push(chunk);
      this.queuedSize++;
    }
    this.pullIfWanted();
  }

  /** @param {unknown} chunk */
  #enqueueMeasured(chunk) {
    let size;
    try {
      size = measure(this.#size, chunk);
    } catch (error) {
      this.fail(error);
      throw error;
    }
    // size() may have ended the stream.
    if (this.state !== 'readable') return;
    this.queue.push(chunk);
    this.#sizes.push(size);
    this.queuedSize += size;
  }

  dequeue() {
    if (this.#sizes === undefined) this.queuedSize--;
    else this.queuedSize = Math.max(0, this.queuedSize - this.#sizes.shift());
    return this.queue.shift();
  }
}

module.exports = { ReadableCore, ReadLock, ValueCore };
