// Reads the text/event-stream format.
'use strict';

class EventStreamParser {
  /** The delay that the server last asked for, in milliseconds. */
  retry = 3000;
  lastEventId = '';
  #id = '';
  #type = '';
  /** @type {string[]} */
  #data = [];
  #partialLine = '';
  #afterCR = false;

  /** Drops what a connection left unfinished. */
  restart() {
    this.#id = this.lastEventId;
    this.#type = this.#partialLine = '';
    this.#data = [];
    this.#afterCR = false;
  }

  /**
   * Yields the events that this text completes.
   * @param {string} text
   */
  *read(text) {
    if (text === '') return;
    const lines = (this.#afterCR && text[0] === '\n' ? text.slice(1) : text).split(/\r\n|\r|\n/);
    this.#afterCR = text.endsWith('\r');
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop();
    for (const line of lines) {
      if (line !== '') {
        this.#readField(line);
        continue;
      }
      const [type, data] = [this.#type || 'message', this.#data.splice(0)];
      this.#type = '';
      this.lastEventId = this.#id;
      if (data.length > 0) yield { type, data: data.join('\n'), lastEventId: this.lastEventId };
    }
  }

  /** @param {string} line */
  #readField(line) {
    const [, name, value] = /^([^:]*):? ?(.*)$/s.exec(line);
    if (name === 'data') this.#data.push(value);
    else if (name === 'event') this.#type = value;
    else if (name === 'id' && !value.includes('\0')) this.#id = value;
    else if (name === 'retry' && /^\d+$/.test(value)) this.retry = Number(value);
  }
}

module.exports = { EventStreamParser };
