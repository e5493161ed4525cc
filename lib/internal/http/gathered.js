// The writes that a chunked message gets within one tick, which leave as one chunk.
'use strict';

const { Buffer } = require('buffer');

/** Up to this size, copying pieces together costs less than writing each. */
const JOIN_LIMIT = 16 * 1024;

/** @param {string | undefined} encoding */
const isUtf8 = (encoding) => !encoding || encoding === 'utf8' || encoding === 'utf-8';

class Gathered {
  /** As a stream counts it: a string by its characters. */
  length = 0;
  /**
   * What comes before the text.
   * @type {(string | Uint8Array)[] | undefined}
   */
  #pieces;
  #text = '';
  /** @type {Function[] | undefined} */
  #callbacks;

  /** @param {any} message */
  constructor(message) {
    this.message = message;
  }

  /** @type {(chunk: any, encoding: string | undefined, callback?: Function) => void} */
  add(chunk, encoding, callback) {
    const isText = typeof chunk === 'string';
    if (isText && isUtf8(encoding) && this.#text.length < JOIN_LIMIT) {
      this.#text += chunk;
      this.length += chunk.length;
    } else {
      const piece = isText && !isUtf8(encoding) ? Buffer.from(chunk, encoding) : chunk;
      this.#pieces ??= [];
      if (this.#text !== '') this.#pieces.push(this.#text);
      this.#pieces.push(piece);
      this.#text = '';
      this.length += piece.length;
    }
    if (callback === undefined) return;
    this.#callbacks ??= [];
    this.#callbacks.push(callback);
  }

  /** The size of the head and the framing that will go with it. */
  get overhead() {
    const { length, message } = this;
    let size = message._headerSent ? 0 : (message._header?.length ?? 0);
    if (length > 0) size += 2 * '\r\n'.length + Math.ceil((32 - Math.clz32(length)) / 4);
    return size;
  }

  /** @returns {(string | Uint8Array)[]} one piece, unless there is much */
  take() {
    const pieces = this.#pieces;
    if (pieces === undefined) return [this.#text];
    if (this.#text !== '') pieces.push(this.#text);
    if (pieces.length === 1 || this.length > JOIN_LIMIT) return pieces;
    return [Buffer.concat(pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece)))];
  }

  /** @param {Error | null} error */
  report(error) {
    if (this.#callbacks !== undefined) for (const callback of this.#callbacks) callback(error);
  }
}

module.exports = { Gathered, isUtf8 };
