// The timer behind setTimeout() on a session or a stream.
'use strict';

const { clearTimeout } = require('timers');
const { setUnrefTimeout, validateTimeoutMs } = require('internal/timers/timeout');
const { validateFunction } = require('internal/validators');

class InactivityTimer {
  #owner;
  #progress;
  #lastProgress = 0;
  /** @type {any} */
  #timer;

  /**
   * @param {any} owner
   * @param {() => number} progress changes while a write moves unseen by JavaScript; zero when none waits
   */
  constructor(owner, progress) {
    this.#owner = owner;
    this.#progress = progress;
  }

  /** @type {(milliseconds: number, callback?: Function) => void} */
  set(milliseconds, callback) {
    const delay = validateTimeoutMs(milliseconds, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.#owner.timeout = milliseconds;
    this.stop();
    if (delay > 0) this.#timer = setUnrefTimeout(() => this.#expire(), delay);
    if (callback !== undefined) this.#owner[delay > 0 ? 'once' : 'off']('timeout', callback);
  }

  #expire() {
    const progress = this.#progress();
    const moving = progress !== 0 && progress !== this.#lastProgress;
    this.#lastProgress = progress;
    if (moving) this.restart();
    else this.#owner._onTimeout();
  }

  restart() {
    this.#timer?.refresh();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

module.exports = { InactivityTimer };
