// The body of a response as it arrives. It becomes a web stream only if a program asks for one.
'use strict';

const { Buffer } = require('buffer');

/** The source is paused while this much waits for a reader. */
const HIGH_WATER_MARK = 64 * 1024;

/** @typedef {{ pause(): void, resume(): void, abort(reason?: unknown): void }} Flow */

/** @param {any[]} chunks bytes, or one string */
const join = (chunks) => (chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));

/**
 * The bytes in memory of their own, which a program may keep or transfer.
 * @param {Uint8Array} bytes
 */
const ownBytes = (bytes) =>
  bytes.byteLength === bytes.buffer.byteLength ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes);

/** @type {FinalizationRegistry<Download> | undefined} */
let abandoned;

class Download {
  /** @type {(Uint8Array | string)[]} */
  #chunks = [];
  #size = 0;
  #ended = false;
  /** @type {{ reason: unknown } | undefined} */
  #failure;
  #flow;
  #signal;
  #claimed = false;
  #collecting = false;
  #paused = false;
  /** @type {(() => void) | undefined} */
  #wake;

  /**
   * @param {Flow} flow
   * @param {any} signal which fails a body that has arrived and is still unread
   */
  constructor(flow, signal) {
    this.#signal = signal;
    this.#flow = flow;
  }

  /** @param {Uint8Array | string} chunk a string only if it is the whole body */
  push(chunk) {
    if (this.#failure !== undefined) return;
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#collecting) return;
    if (this.#size >= HIGH_WATER_MARK && !this.#paused) {
      this.#paused = true;
      this.#flow.pause();
    }
    this.#notify();
  }

  end() {
    this.#ended = true;
    this.#notify();
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#failure ??= { reason };
    this.#chunks = [];
    this.#notify();
  }

  /**
   * Frees the connection if the body is never read.
   * @param {object} owner
   */
  abortWhenCollected(owner) {
    abandoned ??= new FinalizationRegistry((download) => download.#claimed || download.#flow.abort());
    abandoned.register(owner, this);
  }

  #notify() {
    const wake = this.#wake;
    this.#wake = undefined;
    wake?.();
  }

  #nextEvent() {
    if (this.#paused) {
      this.#paused = false;
      this.#flow.resume();
    }
    return new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
    });
  }

  #throwIfFailed() {
    if (this.#failure !== undefined) throw this.#failure.reason;
    if (this.#signal?.aborted) throw this.#signal.reason;
  }

  #take() {
    this.#throwIfFailed();
    const chunks = this.#chunks;
    this.#chunks = [];
    this.#size = 0;
    return join(chunks);
  }

  /** @returns {string | Uint8Array | Promise<string | Uint8Array>} */
  collect() {
    this.#claimed = this.#collecting = true;
    return this.#ended || this.#failure ? this.#take() : this.#nextEvent().then(() => this.#take());
  }

  /** @param {any} controller */
  async #pull(controller) {
    if (this.#chunks.length === 0 && !this.#ended && !this.#failure) await this.#nextEvent();
    this.#throwIfFailed();
    const chunk = this.#chunks.shift();
    if (chunk === undefined) {
      controller.close();
      controller.byobRequest?.respond(0);
    } else {
      this.#size -= chunk.length;
      controller.enqueue(ownBytes(typeof chunk === 'string' ? Buffer.from(chunk) : chunk));
    }
  }

  toStream() {
    this.#claimed = true;
    return new (require('stream/web').ReadableStream)({
      type: 'bytes',
      pull: (/** @type {any} */ controller) => this.#pull(controller),
      cancel: (/** @type {unknown} */ reason) => this.#flow.abort(reason),
    });
  }
}

module.exports = { Download, ownBytes };
