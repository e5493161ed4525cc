// The time of mock.timers, and the timers that wait for it.
'use strict';

const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { Heap } = require('internal/util/heap');

class FakeTimer {
  isCleared = false;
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
    this.delay = delay > TIMEOUT_MAX ? 1 : delay;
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

/** @typedef {{ timer: FakeTimer, deadline: number, order: number }} Booking */

/** @type {(a: Booking, b: Booking) => boolean} */
const precedes = (a, b) => a.deadline < b.deadline || (a.deadline === b.deadline && a.order < b.order);

class Clock {
  lastId = 0;
  #lastOrder = 0;
  /** The booking that holds for each pending timer, by its id. @type {Map<number, Booking>} */
  #pending = new Map();
  /** Those that no longer hold stay here until they fall due. */
  #bookings = new Heap(precedes);

  /** @param {number} now */
  constructor(now) {
    this.now = now;
  }

  get lastDeadline() {
    return [...this.#pending.values()].reduce((last, { deadline }) => Math.max(last, deadline), this.now);
  }

  /** @type {(fire: () => void, delay: number, repeats?: boolean) => FakeTimer} */
  start(fire, delay, repeats = false) {
    return new FakeTimer(this, fire, repeats ? Math.max(delay, 1) : delay, repeats).refresh();
  }

  /** @type {(timer: FakeTimer, from?: number) => void} */
  schedule(timer, from = this.now) {
    if (timer.isCleared) return;
    const booking = { timer, deadline: from + timer.delay, order: ++this.#lastOrder };
    this.#pending.set(timer.id, booking);
    this.#bookings.push(booking);
  }

  /** @param {any} given a timer or its id. A real timer, or another clock's, may have the id of one of these. */
  cancel(given) {
    const isId = typeof given === 'number' || typeof given === 'string';
    const timer = isId ? this.#pending.get(Number(given))?.timer : given;
    if (!(timer instanceof FakeTimer)) return;
    timer.isCleared = true;
    if (this.#pending.get(timer.id)?.timer === timer) this.#pending.delete(timer.id);
  }

  clear() {
    this.#pending.clear();
  }

  /** @param {number} time */
  advanceTo(time) {
    this.now = time;
    while (this.#bookings.first?.deadline <= this.now) {
      const booking = this.#bookings.shift();
      const { timer, deadline } = booking;
      if (this.#pending.get(timer.id) !== booking) continue;
      if (timer.repeats) this.schedule(timer, deadline);
      else this.#pending.delete(timer.id);
      timer.fire();
    }
  }
}

module.exports = { Clock };
