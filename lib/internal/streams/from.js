// Readable.from(): a stream fed by an iterator.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { ERR_STREAM_NULL_VALUES } = require('internal/streams/errors');
const { nextTick } = require('internal/tasks/ticks');

/** @param {any} value */
const isThenable = (value) =>
  (typeof value === 'object' || typeof value === 'function') && typeof value?.then === 'function';

class Feeder {
  #iterator;
  #isAsync;
  /** @type {any} */
  stream;
  #running = false;

  /** @param {any} iterable */
  constructor(iterable) {
    this.#isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
    const key = this.#isAsync ? Symbol.asyncIterator : Symbol.iterator;
    if (!iterable?.[key]) throw ERR_INVALID_ARG_TYPE('iterable', ['Iterable'], iterable);
    this.#iterator = iterable[key]();
  }

  start = () => {
    if (this.#running) return;
    this.#running = true;
    this.#pump();
  };

  #fail = (/** @type {unknown} */ error) => {
    this.stream.destroy(error);
  };

  /** @type {(value: unknown) => boolean} whether to go on */
  #offer(value) {
    if (value === null) throw ERR_STREAM_NULL_VALUES();
    this.#running = this.stream.push(value);
    return this.#running;
  }

  /** @type {(step: IteratorResult<any>) => boolean} whether to go on at once */
  #accept({ done, value }) {
    if (done) this.stream.push(null);
    else if (this.#isAsync || !isThenable(value)) return this.#offer(value);
    else Promise.resolve(value).then(this.#onValue, this.#fail);
    return false;
  }

  #pump() {
    try {
      if (this.#isAsync) Promise.resolve(this.#iterator.next()).then(this.#onStep, this.#fail);
      else while (this.#accept(this.#iterator.next()));
    } catch (error) {
      this.#fail(error);
    }
  }

  #onStep = (/** @type {IteratorResult<any>} */ step) => {
    try {
      if (this.#accept(step)) this.#pump();
    } catch (error) {
      this.#fail(error);
    }
  };

  #onValue = (/** @type {unknown} */ value) => this.#onStep({ done: false, value });

  /** @param {unknown} error */
  async #closeIterator(error) {
    const iterator = this.#iterator;
    if (error !== undefined && error !== null && typeof iterator.throw === 'function') {
      const step = await iterator.throw(error);
      await step.value;
      if (step.done) return;
    }
    if (typeof iterator.return === 'function') await (await iterator.return()).value;
  }

  close = (/** @type {unknown} */ error, /** @type {Function} */ callback) => {
    this.#closeIterator(error).then(
      () => nextTick(callback, error),
      (failure) => nextTick(callback, failure || error),
    );
  };
}

/** @type {(Type: any, iterable: any, options?: any) => any} */
function fromIterable(Type, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const stream = new Type({ objectMode: true, ...options, read: () => [iterable, null].map((x) => stream.push(x)) });
    return stream;
  }
  const feeder = new Feeder(iterable);
  feeder.stream = new Type({ objectMode: true, highWaterMark: 1, ...options, read: feeder.start });
  const ownDestroy = options?.destroy;
  feeder.stream._destroy = feeder.close;
  if (typeof ownDestroy === 'function') {
    feeder.stream._destroy = (/** @type {unknown} */ error, /** @type {Function} */ callback) =>
      ownDestroy.call(feeder.stream, error, (/** @type {unknown} */ own) => feeder.close(own ?? error, callback));
  }
  return feeder.stream;
}

module.exports = { fromIterable, isThenable };
