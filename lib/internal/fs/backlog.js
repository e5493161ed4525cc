// What a Utf8Stream has yet to write, joined into batches of a limited size.
'use strict';

const { Buffer } = require('buffer');
const { Queue } = require('internal/util/queue');

/** @typedef {{ parts: any[], size: number }} Batch */

/** @type {(first: string | Buffer, second: string | Buffer) => Buffer} */
const joined = (first, second) => Buffer.concat([Buffer.from(first), Buffer.from(second)]);

class Backlog {
  /** The number of bytes not yet written, including those of batches that have been taken. */
  size = 0;
  #limit;
  #batches = new Queue();
  /** @type {Batch | undefined} */
  #newest;
  /** @type {string | Buffer | undefined} */
  #returned;

  /** @param {number} limit */
  constructor(limit) {
    this.#limit = limit;
  }

  get isEmpty() {
    return this.#returned === undefined && this.#batches.length === 0;
  }

  /** @type {(data: string | Buffer, size: number) => void} */
  add(data, size) {
    if (this.#newest === undefined || this.#newest.size + size > this.#limit) {
      this.#newest = { parts: [], size: 0 };
      this.#batches.push(this.#newest);
    }
    this.#newest.parts.push(data);
    this.#newest.size += size;
    this.size += size;
  }

  /**
   * The next batch. Tell `settle` how much of it was written.
   * @param {boolean} [topUp] adds the following batch to what a failed write left, if that fits
   * @returns {string | Buffer}
   */
  take(topUp = false) {
    const returned = this.#returned;
    this.#returned = undefined;
    if (returned === undefined) return this.#takeBatch();
    const fits = topUp && Buffer.byteLength(returned) + this.#batches.peek()?.size <= this.#limit;
    return fits ? joined(returned, this.#takeBatch()) : returned;
  }

  #takeBatch() {
    const { parts, size } = this.#batches.shift();
    if (this.#batches.length === 0) this.#newest = undefined;
    const data = typeof parts[0] === 'string' ? parts.join('') : Buffer.concat(parts, size);
    // The halves of a surrogate pair take fewer bytes once they are joined.
    this.size += Buffer.byteLength(data) - size;
    return data;
  }

  /**
   * Puts back the rest of a batch: as bytes, since the cut may fall within a character.
   * @type {(data: string | Buffer, written: number | undefined) => void}
   */
  settle(data, written = Buffer.byteLength(data)) {
    this.size -= written;
    if (written >= Buffer.byteLength(data)) return;
    const rest = written === 0 ? data : Buffer.from(data).subarray(written);
    this.#returned = this.#returned === undefined ? rest : joined(rest, this.#returned);
  }
}

module.exports = { Backlog };
