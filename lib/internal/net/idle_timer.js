// The timer behind socket.setTimeout(). Traffic does not touch it: Go notes when a byte last moved,
// and the timer looks at that when it comes due.
'use strict';

const { clearTimeout } = require('timers');
const { setUnrefTimeout } = require('internal/timers/timeout');

class IdleTimer {
  #socket;
  #limit = 0;
  #timer = null;
  #check = () => {
    const left = this.#limit - (this.#socket._handle?.idleTime ?? Number.POSITIVE_INFINITY);
    this.#timer = left > 0 ? setUnrefTimeout(this.#check, left) : null;
    if (this.#timer === null) this.#socket._onTimeout();
  };

  /** @param {any} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {number} limit in milliseconds, or zero for none */
  restart(limit) {
    if (this.#timer !== null) clearTimeout(this.#timer);
    this.#timer = null;
    this.#limit = limit;
    this.resume();
  }

  /** Starts again if the timer has fired. */
  resume() {
    if (this.#timer === null && this.#limit > 0) this.#timer = setUnrefTimeout(this.#check, this.#limit);
  }
}

module.exports = { IdleTimer };
