// stream.duplexPair(): two duplexes, each of which reads what the other writes.
'use strict';

const { Duplex } = require('internal/streams/duplex');
const { nextTick } = require('internal/tasks/ticks');

/** @typedef {(error?: unknown) => void} Callback */

class DuplexSide extends Duplex {
  /** @type {DuplexSide} */
  #peer;
  /** @type {Callback | undefined} completes the peer's write once this side wants more */
  #release;

  /** @param {any} options */
  static pair(options) {
    const [first, second] = [options, options].map((each) => Reflect.construct(DuplexSide, [each]));
    first.#peer = second;
    second.#peer = first;
    return [first, second];
  }

  _read() {
    const release = this.#release;
    this.#release = undefined;
    release?.();
  }

  /** @type {(chunk: any, encoding: string, callback: Callback) => void} */
  _write(chunk, _encoding, callback) {
    if (chunk?.length === 0 && !this.writableObjectMode) return nextTick(callback);
    this.#peer.#release = callback;
    this.#peer.push(chunk);
  }

  /** @param {Callback} callback */
  _final(callback) {
    this.#peer.once('end', callback);
    this.#peer.push(null);
  }

  /** @type {(error: unknown, callback: Callback) => void} */
  _destroy(error, callback) {
    const peer = this.#peer;
    // The peer has nothing more to wait for, but the error is not its own.
    nextTick(() => {
      if (error) peer.destroy();
      else if (!peer.destroyed) peer.push(null);
    });
    callback(error);
  }
}

/** @param {any} [options] */
const duplexPair = (options) => DuplexSide.pair(options);

module.exports = { duplexPair };
