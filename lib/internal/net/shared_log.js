// Lines of ASCII that several threads add to and read, which is how the clones of a BlockList share their rules.
'use strict';

const { Buffer } = require('buffer');

const [LOCK, LENGTH] = [0, 1];
const HEADER_SIZE = 8;
const MAX_SIZE = 64 * 1024 * 1024;

class SharedLog {
  #header;
  #readTo = 0;

  /** @param {SharedArrayBuffer} [memory] that of another log */
  constructor(memory = new SharedArrayBuffer(HEADER_SIZE, { maxByteLength: MAX_SIZE })) {
    this.memory = memory;
    this.#header = new Int32Array(memory, 0, 2);
  }

  /** @param {string} line */
  append(line) {
    while (Atomics.compareExchange(this.#header, LOCK, 0, 1) !== 0) Atomics.wait(this.#header, LOCK, 1, 1);
    try {
      const start = HEADER_SIZE + this.#header[LENGTH];
      this.memory.grow(start + line.length + 1);
      new Uint8Array(this.memory, start).set(Buffer.from(`${line}\n`));
      Atomics.add(this.#header, LENGTH, line.length + 1);
    } finally {
      Atomics.store(this.#header, LOCK, 0);
    }
  }

  /** Returns the lines added since the last call. */
  readNew() {
    const [from, to] = [this.#readTo, Atomics.load(this.#header, LENGTH)];
    this.#readTo = to;
    if (from === to) return [];
    return Buffer.from(new Uint8Array(this.memory, HEADER_SIZE + from, to - from - 1))
      .toString()
      .split('\n');
  }
}

module.exports = { SharedLog };
