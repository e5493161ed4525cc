// The body of a response as it arrives. It becomes a web stream only if a program asks for one.
'use strict';

const { Buffer } = require('buffer');

/** The source is paused while this much waits for a reader. */
const HIGH_WATER_MARK = 128 * 1024;

/** @typedef {{ pause(): void, resume(): void, abort(reason?: unknown): void, gather?: Function }} Flow */

/**
 * @param {any[]} chunks bytes, or one string
 * @param {Uint8Array | undefined} whole has room for them, followed by the rest
 */
function join(chunks, whole) {
  if (whole === undefined) return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/**
 * The bytes in memory of their own, which a program may keep or transfer.
 * @param {Uint8Array} bytes
 */
const ownBytes = (bytes) =>
  bytes.byteLength === bytes.buffer.byteLength ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes);

/** Frees the connections of bodies that can no longer be read. */
const abandoned = new FinalizationRegistry((/** @type {() => void} */ giveUp) => giveUp());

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
  /**
   * Set only while a read waits, so that the connection does not keep an abandoned stream alive.
   * @type {(() => void) | undefined}
   */
  #onChange;
  /** @type {WeakRef<any> | undefined} */
  #core;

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
    this.#onChange?.();
    if (this.#size >= HIGH_WATER_MARK && !this.#paused) {
      this.#paused = true;
      this.#flow.pause();
    }
  }

  end() {
    this.#ended = true;
    this.#onChange?.();
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.#failure ??= { reason };
    this.#chunks = [];
    this.#core?.deref()?.fail(reason);
    this.#onChange?.();
  }

  /**
   * Frees the connection if the body is never read.
   * @param {object} owner
   */
  abortWhenCollected(owner) {
    abandoned.register(owner, this.#giveUp.bind(this, false));
  }

  /** @param {boolean} evenIfClaimed */
  #giveUp(evenIfClaimed) {
    if (evenIfClaimed || !this.#claimed) this.#flow.abort();
  }

  #resume() {
    if (!this.#paused) return;
    this.#paused = false;
    this.#flow.resume();
  }

  get #failureNow() {
    return this.#failure ?? (this.#signal?.aborted ? { reason: this.#signal.reason } : undefined);
  }

  /** @param {Uint8Array} [whole] */
  #take(whole) {
    const failure = this.#failureNow;
    if (failure !== undefined) throw failure.reason;
    const chunks = this.#chunks;
    this.#chunks = [];
    return join(chunks, whole);
  }

  /** @returns {string | Uint8Array | Promise<string | Uint8Array>} */
  collect() {
    this.#claimed = this.#collecting = true;
    if (this.#ended || this.#failure) return this.#take();
    const whole = this.#flow.gather();
    this.#resume();
    return new Promise((resolve) => {
      this.#onChange = /** @type {any} */ (resolve);
    }).then(() => this.#take(whole));
  }

  /** @param {any} core of the stream */
  #feed(core) {
    const failure = this.#failureNow;
    this.#onChange = undefined;
    if (failure !== undefined) {
      core.fail(failure.reason);
      return;
    }
    if (!core.wantsChunks) return;
    const chunk = this.#chunks.shift();
    if (chunk !== undefined) {
      this.#size -= chunk.length;
      core.enqueueOwned(ownBytes(typeof chunk === 'string' ? Buffer.from(chunk) : chunk));
    } else if (this.#ended) {
      core.end();
    } else {
      this.#onChange = this.#feed.bind(this, core);
      this.#resume();
    }
  }

  toStream() {
    const { ByteCore } = require('internal/webstreams/byte_core');
    const pull = () => this.#feed(core);
    const core = new ByteCore({ pull, cancel: (/** @type {unknown} */ reason) => this.#flow.abort(reason) }, 0);
    this.#claimed = true;
    if (!this.#ended) {
      this.#core = new WeakRef(core);
      abandoned.register(core, this.#giveUp.bind(this, true));
    }
    return require('internal/webstreams/readable').toReadableStream(core.start());
  }
}

module.exports = { Download, ownBytes };
