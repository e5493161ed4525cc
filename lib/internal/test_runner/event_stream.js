// The events of a run, as a stream of { type, data } that also emits each by its type.
'use strict';

const { Readable } = require('stream');

class TestsStream extends Readable {
  #hasEnded = false;

  constructor() {
    super({ objectMode: true, highWaterMark: Number.MAX_SAFE_INTEGER });
  }

  _read() {}

  /** @type {(type: string, data: object) => void} */
  add(type, data) {
    if (this.#hasEnded) return;
    Object.setPrototypeOf(data, null);
    this.emit(type, data);
    this.push({ __proto__: null, type, data });
  }

  finish() {
    this.#hasEnded = true;
    this.push(null);
  }
}

module.exports = { TestsStream };
