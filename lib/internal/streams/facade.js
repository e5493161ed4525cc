// A Duplex that stands for other streams: it writes into one and reads from another.
'use strict';

const { AbortError } = require('internal/errors');
const { Duplex } = require('internal/streams/duplex');

/** @typedef {(error?: unknown) => void} Callback */

class Facade {
  /** @type {Callback | undefined} */
  #afterDrain;
  /** @type {Callback | undefined} */
  #afterFinish;
  /** @type {Callback | undefined} */
  #afterTeardown;
  #innerEnded = false;

  /**
   * @param {any} sink absent if the duplex is not writable
   * @param {any} source absent if it is not readable
   * @param {(error: unknown) => void} destroyInner must lead to a call of innerEnded
   */
  constructor(sink, source, destroyInner) {
    this.duplex = new Duplex({
      writable: Boolean(sink),
      writableObjectMode: Boolean(sink?.writableObjectMode),
      readable: Boolean(source),
      readableObjectMode: Boolean(source?.readableObjectMode),
      destroy: (/** @type {unknown} */ given, /** @type {Callback} */ callback) => {
        const waits = !this.#innerEnded;
        const error = given || (waits && !this.#isComplete() ? new AbortError() : given);
        this.#afterDrain = this.#afterFinish = undefined;
        if (waits) this.#afterTeardown = (inner) => callback(inner ?? error);
        destroyInner(error);
        if (!waits) callback(error);
      },
    });
    if (sink) this.#writeInto(sink);
    if (source) this.#readFrom(source);
  }

  #isComplete() {
    return this.duplex.readableEnded && this.duplex.writableFinished;
  }

  /** @param {any} sink */
  #writeInto(sink) {
    const write = (/** @type {any} */ chunk, /** @type {string} */ encoding, /** @type {Callback} */ done) => {
      if (sink.write(chunk, encoding)) done();
      else this.#afterDrain = done;
    };
    const final = (/** @type {Callback} */ done) => {
      this.#afterFinish = done;
      sink.end();
    };
    this.duplex._write = write;
    this.duplex._final = final;
    sink.on('drain', () => {
      const done = this.#afterDrain;
      this.#afterDrain = undefined;
      done?.();
    });
  }

  /** @param {any} source */
  #readFrom(source) {
    const { duplex } = this;
    let wanted = false;
    const move = () => {
      while (wanted) {
        const chunk = source.read();
        if (chunk === null) return;
        wanted = false;
        if (duplex.push(chunk)) wanted = true;
      }
    };
    const read = () => {
      wanted = true;
      move();
    };
    duplex._read = read;
    source.on('readable', move);
    source.on('end', () => duplex.push(null));
  }

  /** Lets the duplex emit 'finish'. */
  writingFinished = () => {
    const done = this.#afterFinish;
    this.#afterFinish = undefined;
    done?.();
  };

  innerEnded = (/** @type {unknown} */ error = undefined) => {
    const done = this.#afterTeardown;
    this.#afterTeardown = undefined;
    this.#innerEnded = true;
    if (done) done(error);
    else if (error) this.duplex.destroy(error);
  };
}

module.exports = { Facade };
