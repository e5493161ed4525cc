// monitorEventLoopDelay: the times between the turns of a repeating timer.
'use strict';

const { clearTimeout } = require('timers');
const { Buckets } = require('internal/perf/buckets');
const { kConstruct } = require('internal/perf/entries');
const { bucketsOf, Histogram } = require('internal/perf/histogram');
const { sinceStart } = require('internal/timers/clock');
const { setUnrefTimeout, TIMEOUT_MAX } = require('internal/timers/timeout');
const { validateInteger, validateObject } = require('internal/validators');

class ELDHistogram extends Histogram {
  #resolution;
  /** @type {any} */
  #timer;
  /** @type {number | undefined} */
  #lastTurn;

  /** @param {symbol} [token] */
  constructor(token = undefined, resolution = 0) {
    super(token, new Buckets({ lowest: 1000, highest: Number.MAX_SAFE_INTEGER, figures: 3 }));
    this.#resolution = Math.min(resolution, TIMEOUT_MAX);
  }

  #sample() {
    const now = sinceStart();
    if (this.#lastTurn !== undefined) bucketsOf(this).record(Math.round((now - this.#lastTurn) * 1e6));
    this.#lastTurn = now;
    this.#timer.refresh();
  }

  enable() {
    if (this.#timer !== undefined) return false;
    this.#lastTurn = undefined;
    this.#timer = setUnrefTimeout(() => this.#sample(), this.#resolution);
    return true;
  }

  disable() {
    if (this.#timer === undefined) return false;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return true;
  }

  reset() {
    super.reset();
    this.#lastTurn = undefined;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** @param {{ resolution?: number }} [options] */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(kConstruct, resolution);
}

module.exports = { monitorEventLoopDelay };
