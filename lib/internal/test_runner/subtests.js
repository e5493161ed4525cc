// The children of one test: how many run at once, and the order in which they are reported.
'use strict';

const { Queue } = require('internal/util/queue');

/** @typedef {import('internal/test_runner/test').Test} Test */

class Subtests {
  /** @type {Test[]} */
  all = [];
  /** How many were chosen to run. */
  count = 0;
  #waiting = new Queue();
  #active = 0;
  #unfinished = 0;
  #reported = 0;
  #isOpen = false;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #idle;

  /** @param {Test} owner */
  constructor(owner) {
    this.owner = owner;
  }

  get isIdle() {
    return this.#unfinished === 0;
  }

  /** @param {Test} test */
  add(test) {
    this.all.push(test);
    this.#waiting.push(test);
    this.#unfinished++;
    this.#advance();
  }

  /** Lets them start. */
  open() {
    this.#isOpen = true;
    this.#advance();
  }

  /** @param {() => number} random */
  shuffle(random) {
    const { all } = this;
    for (let i = all.length - 1; i > 0; i--) {
      const j = Math.floor(random() * (i + 1));
      [all[i], all[j]] = [all[j], all[i]];
    }
    this.#waiting = new Queue();
    for (const test of all) this.#waiting.push(test);
  }

  #advance() {
    while (this.#isOpen && this.#active < this.owner.concurrency && this.#waiting.length > 0) {
      this.#active++;
      this.#waiting
        .shift()
        .run()
        .then(() => this.#release());
    }
  }

  #release() {
    this.#active--;
    if (--this.#unfinished > 0) return this.#advance();
    this.#idle?.resolve();
    this.#idle = undefined;
    this.owner.onIdle();
  }

  whenIdle() {
    if (this.isIdle) return undefined;
    this.#idle ??= Promise.withResolvers();
    return this.#idle.promise;
  }

  /** @param {CodedError} error */
  cancel(error) {
    for (const test of this.all.slice(this.#reported)) test.cancel(error);
    this.open();
    return this.whenIdle();
  }

  /** Reports all that has finished and that nothing unfinished comes before. */
  flush() {
    for (; this.#reported < this.all.length; this.#reported++) {
      const test = this.all[this.#reported];
      test.flush();
      if (!test.isFinished) return;
      if (test.number !== 0) test.report();
    }
  }
}

module.exports = { Subtests };
