// The `onread` option: data goes to a callback, in the program's own buffer, and not through the stream.
'use strict';

const { isUint8Array } = require('internal/util/types');

class BufferReader {
  #socket;
  #callback;
  #nextBuffer;
  /** @type {Uint8Array} */
  #buffer;
  /**
   * What was read and is not yet delivered. Null stands for the end.
   * @type {(Uint8Array | null)[]}
   */
  #backlog = [];
  paused = false;

  /**
   * Returns nothing unless the option is usable.
   * @param {any} socket
   * @param {any} onread
   */
  static from(socket, onread) {
    const hasBuffer = isUint8Array(onread.buffer) || typeof onread.buffer === 'function';
    return hasBuffer && typeof onread.callback === 'function' ? new BufferReader(socket, onread) : undefined;
  }

  /**
   * @param {any} socket
   * @param {{ buffer: any, callback: Function }} onread
   */
  constructor(socket, { buffer, callback }) {
    this.#socket = socket;
    this.#callback = callback;
    this.#nextBuffer = typeof buffer === 'function' ? buffer : () => buffer;
    this.#replaceBuffer();
  }

  #replaceBuffer() {
    const buffer = this.#nextBuffer.call(undefined);
    if (isUint8Array(buffer)) this.#buffer = buffer;
  }

  /** @param {Uint8Array | null} chunk */
  accept(chunk) {
    this.#backlog.push(chunk);
    this.deliver();
  }

  deliver() {
    const socket = this.#socket;
    while (this.#backlog.length > 0 && !this.paused && !socket.destroyed) {
      const chunk = this.#backlog.shift();
      if (chunk === null) {
        socket.push(null);
        socket.read(0);
      } else if (this.#buffer?.length > 0) {
        this.#deliverStartOf(chunk);
      } else {
        socket._handle.onend(require('internal/errors/errno').errnos.ENOBUFS);
      }
    }
  }

  /** @param {Uint8Array} chunk */
  #deliverStartOf(chunk) {
    const buffer = this.#buffer;
    const size = Math.min(chunk.length, buffer.length);
    buffer.set(chunk.subarray(0, size));
    if (size < chunk.length) this.#backlog.unshift(chunk.subarray(size));
    if (this.#callback.call(this.#socket, size, buffer) === false) this.paused = true;
    this.#replaceBuffer();
  }
}

module.exports = { BufferReader };
