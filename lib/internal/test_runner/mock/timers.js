// mock.timers: a clock that moves only when the test says, behind the timer functions and Date.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_INVALID_STATE } = require('internal/errors');
const { Clock } = require('internal/test_runner/mock/clock');
const { fakes } = require('internal/test_runner/mock/fake_timers');
const { validateArrayOf, validateString } = require('internal/validators');

/** @type {(time: any, name: string) => void} */
function validateTime(time, name) {
  if (typeof time !== 'number') throw ERR_INVALID_ARG_TYPE(name, 'number', time);
  if (!(time >= 0)) throw ERR_INVALID_ARG_VALUE(name, time, 'must be a positive integer');
}

class MockTimers {
  /** @type {Clock | undefined} */
  #clock;
  /** @type {(() => void)[]} */
  #undo = [];

  get #running() {
    if (this.#clock !== undefined) return this.#clock;
    throw ERR_INVALID_STATE('You should enable MockTimers first by calling the .enable function');
  }

  /** @param {{ apis?: string[], now?: number | Date }} [options] */
  enable({ apis = Object.keys(fakes), now = 0 } = {}) {
    if (this.#clock !== undefined) throw ERR_INVALID_STATE('MockTimers is already enabled!');
    const start = now instanceof Date ? now.getTime() : now;
    validateTime(start, 'initialTime');
    validateArrayOf(apis, 'options.apis', (api, name) => {
      validateString(api, name);
      if (!Object.hasOwn(fakes, api))
        throw ERR_INVALID_ARG_VALUE('options.apis', api, `option ${api} is not supported`);
    });
    this.#clock = new Clock(start);
    for (const api of apis) {
      for (const [target, replacements] of fakes[api](this.#clock)) this.#replace(target, replacements);
    }
  }

  /** @type {(target: object, replacements: object) => void} */
  #replace(target, replacements) {
    for (const name of Object.keys(replacements)) {
      const original = Object.getOwnPropertyDescriptor(target, name);
      Object.defineProperty(target, name, { value: replacements[name], writable: true, configurable: true });
      this.#undo.push(() => (original ? Object.defineProperty(target, name, original) : delete target[name]));
    }
  }

  tick(time = 1) {
    const clock = this.#running;
    validateTime(time, 'time');
    clock.advanceTo(clock.now + time);
  }

  runAll() {
    const clock = this.#running;
    clock.advanceTo(clock.lastDeadline);
  }

  setTime(time = 0) {
    validateTime(time, 'time');
    this.#running.now = time;
  }

  reset() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
    this.#clock?.clear();
    this.#clock = undefined;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
