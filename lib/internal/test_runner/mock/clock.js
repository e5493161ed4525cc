// The time of mock.timers, and the timers that wait for it.
'use strict';

const MAX_DELAY = 2 ** 31 - 1;

class FakeTimer {
  deadline = 0;
  #clock;
  #hasRef = true;

  /**
   * @param {Clock} clock
   * @param {() => void} fire
   * @param {number} delay negative for an immediate, which comes before any timeout
   * @param {boolean} repeats
   */
  constructor(clock, fire, delay, repeats) {
    this.#clock = clock;
    this.id = ++clock.lastId;
    this.fire = fire;
    this.delay = delay > MAX_DELAY ? 1 : delay;
    this.repeats = repeats;
  }

  hasRef() {
    return this.#hasRef;
  }

  ref() {
    this.#hasRef = true;
    return this;
  }

  unref() {
    this.#hasRef = false;
    return this;
  }

  refresh() {
    this.#clock.schedule(this);
    return this;
  }

  close() {
    this.#clock.cancel(this);
    return this;
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

class Clock {
  lastId = 0;
  /** The next one due is last. @type {FakeTimer[]} */
  #timers = [];

  /** @param {number} now */
  constructor(now) {
    this.now = now;
  }

  get lastDeadline() {
    return Math.max(this.#timers[0]?.deadline ?? 0, this.now);
  }

  /** @type {(fire: () => void, delay: number, repeats?: boolean) => FakeTimer} */
  start(fire, delay, repeats = false) {
    return new FakeTimer(this, fire, repeats ? Math.max(delay, 1) : delay, repeats).refresh();
  }

  /** @param {FakeTimer} timer */
  schedule(timer) {
    this.cancel(timer);
    timer.deadline = this.now + timer.delay;
    const later = this.#timers.findLastIndex(({ deadline }) => deadline > timer.deadline);
    this.#timers.splice(later + 1, 0, timer);
  }

  /** @param {unknown} timer or its id */
  cancel(timer) {
    const id = Number(timer);
    const index = this.#timers.findLastIndex((each) => each.id === id);
    if (index !== -1) this.#timers.splice(index, 1);
  }

  clear() {
    this.#timers = [];
  }

  /** @param {number} time */
  advanceTo(time) {
    this.now = time;
    while (this.#timers.at(-1)?.deadline <= this.now) {
      const timer = this.#timers.pop();
      if (timer.repeats) this.#repeat(timer);
      timer.fire();
    }
  }

  /** @param {FakeTimer} timer */
  #repeat(timer) {
    const { now } = this;
    this.now = timer.deadline;
    this.schedule(timer);
    this.now = now;
  }
}

module.exports = { Clock };
