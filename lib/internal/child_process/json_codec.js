// Messages as lines of JSON.
'use strict';

const { Buffer } = require('buffer');

const NEWLINE = 0x0a;

class JsonCodec {
  /**
   * The start of a line.
   * @type {Buffer[]}
   */
  #partial = [];

  /** @param {unknown} message */
  encode(message) {
    return `${JSON.stringify(message)}\n`;
  }

  /**
   * Returns the messages that the chunk completes.
   * @param {Buffer} chunk
   * @returns {unknown[]}
   */
  decode(chunk) {
    const end = chunk.lastIndexOf(NEWLINE);
    if (end < 0) {
      this.#partial.push(chunk);
      return [];
    }
    const lines =
      this.#partial.length === 0
        ? chunk.toString('utf8', 0, end)
        : Buffer.concat([...this.#partial, chunk.subarray(0, end)]).toString();
    this.#partial = end + 1 < chunk.length ? [chunk.subarray(end + 1)] : [];
    return lines.split('\n').map((/** @type {string} */ line) => JSON.parse(line));
  }
}

module.exports = JsonCodec;
