// Cuts input that is not from a terminal into lines.
'use strict';

const { StringDecoder } = require('string_decoder');

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const RARE_BREAK = /[\r\u2028\u2029]/;

class LineSplitter {
  #decoder = new StringDecoder('utf8');
  #unfinished = '';
  #returnedAt = 0;

  /**
   * The lines that a chunk completes.
   * @param {Buffer | string} chunk
   * @param {number} crlfDelay how many milliseconds may part the halves of a CRLF
   */
  split(chunk, crlfDelay) {
    let text = this.#decoder.write(chunk);
    if (text === '') return [];
    if (text[0] === '\n' && this.#returnedAt !== 0 && Date.now() - this.#returnedAt <= crlfDelay) text = text.slice(1);
    this.#returnedAt = text.endsWith('\r') ? Date.now() : 0;
    const lines = RARE_BREAK.test(text) ? text.split(LINE_BREAK) : text.split('\n');
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop();
    return lines;
  }

  /** The last line, which had no line break. */
  rest() {
    const rest = this.#unfinished + this.#decoder.end();
    this.#unfinished = '';
    return rest;
  }
}

module.exports = { LineSplitter };
