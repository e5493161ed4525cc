// A worker's standard streams: each is a Writable in one thread and a Readable in the other.
// They share the control channel, as ['data', fd, chunk or null] one way and ['taken', fd, size] the other.
'use strict';

const { Readable, Writable } = require('stream');

/** @typedef {import('internal/worker/endpoint').Endpoint} Endpoint */
/** @typedef {(waiting: boolean) => void} OnWait says whether the stream needs the other thread to answer */

// What a writer may send before the reader has taken any of it, so that a busy worker's output still appears.
const WINDOW = 64 * 1024;

class Outlet extends Writable {
  #control;
  #fd;
  #onWait;
  #unread = 0;
  /** @type {Function | undefined} */
  #blocked;

  /**
   * @param {Endpoint} control
   * @param {number} fd
   * @param {OnWait} onWait
   */
  constructor(control, fd, onWait) {
    super({ decodeStrings: false });
    this.#control = control;
    this.#fd = fd;
    this.#onWait = onWait;
  }

  /** @type {(chunk: any, encoding: string, callback: Function) => void} */
  _write(chunk, encoding, callback) {
    const isText = typeof chunk === 'string';
    // A copy, since cloning a view clones all the memory behind it.
    const bytes = isText ? undefined : new Uint8Array(chunk);
    this.#control.send(['data', this.#fd, bytes ?? chunk, isText ? encoding : undefined], bytes && [bytes.buffer]);
    this.#unread += chunk.length;
    if (this.#unread < WINDOW || process._exiting) return void callback();
    this.#blocked = callback;
    this.#onWait(true);
  }

  /** @param {Function} callback */
  _final(callback) {
    this.#control.send(['data', this.#fd, null]);
    callback();
  }

  /** @param {number} size Infinity when the thread is ending and cannot wait */
  onTaken(size) {
    this.#unread -= size;
    const callback = this.#blocked;
    if (callback === undefined || this.#unread >= WINDOW) return;
    this.#blocked = undefined;
    this.#onWait(false);
    callback();
  }
}

class Inlet extends Readable {
  #control;
  #fd;
  #onWait;
  #unacknowledged = 0;
  #ended = false;

  /**
   * @param {Endpoint} control
   * @param {number} fd
   * @param {OnWait} onWait
   */
  constructor(control, fd, onWait) {
    super();
    this.#control = control;
    this.#fd = fd;
    this.#onWait = onWait;
  }

  _read() {
    this.#onWait(!this.#ended);
    if (this.#unacknowledged < WINDOW / 2) return;
    this.#control.send(['taken', this.#fd, this.#unacknowledged]);
    this.#unacknowledged = 0;
  }

  /** @type {(chunk: string | Uint8Array | null, encoding?: string) => void} */
  onData(chunk, encoding) {
    if (this.#ended) return;
    this.#ended = chunk === null;
    if (this.#ended) this.#onWait(false);
    this.#unacknowledged += chunk?.length ?? 0;
    this.push(chunk, encoding);
    // A listener of the worker's exit may end the process before a stream that was just resumed has begun to flow.
    while (this.#ended && this.readableFlowing && this.read() !== null);
  }
}

/**
 * Keeps a thread alive while any of its streams waits for the other.
 * @param {Endpoint} control
 * @returns {(fd: number) => OnWait}
 */
function holdWhileWaiting(control) {
  const waiting = new Set();
  return (fd) => (isWaiting) => {
    if (isWaiting) waiting.add(fd);
    else waiting.delete(fd);
    control.setRef(waiting.size > 0);
  };
}

module.exports = { Inlet, Outlet, holdWhileWaiting };
