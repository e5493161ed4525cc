// --test-rerun-failures: a file that lists, for each attempt, the tests that have passed.
'use strict';

const fs = require('fs');
const { relative } = require('path');

/** @typedef {Record<string, { name: string, passed_on_attempt: number }>} Passes */

class Reruns {
  #path;
  /** @type {Passes[]} */
  #attempts;
  /** @type {Passes} */
  #passes = {};
  /** @type {WeakMap<object, string>} */
  #keys = new WeakMap();
  /** @type {Map<string, number>} */
  #seen = new Map();

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
    this.#attempts = fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, 'utf8')) : [];
    this.attempt = this.#attempts.length;
  }

  /**
   * Tests that one line declares are told apart by their order.
   * @param {import('internal/test_runner/test').Test} test
   */
  #keyOf(test) {
    if (!this.#keys.has(test)) {
      const { file = '', line, column } = test.location ?? {};
      const place = `${test.parent === test.root ? '' : `${this.#keyOf(test.parent)}/`}${relative(process.cwd(), file)}:${line}:${column}`;
      const earlier = this.#seen.get(place) ?? 0;
      this.#seen.set(place, earlier + 1);
      this.#keys.set(test, earlier === 0 ? place : `${place}:(${earlier})`);
    }
    return this.#keys.get(test);
  }

  /** @param {import('internal/test_runner/test').Test} test */
  #passedOn(test) {
    return this.#attempts.at(-1)?.[this.#keyOf(test)]?.passed_on_attempt;
  }

  /** @param {import('internal/test_runner/test').Test} test */
  hasPassed(test) {
    return this.#passedOn(test) !== undefined && test.type !== 'suite';
  }

  /** @param {import('internal/test_runner/test').Test} test */
  describe(test) {
    return { attempt: this.attempt, passed_on_attempt: this.#passedOn(test), rerunKey: this.#keyOf(test) };
  }

  /** @param {any} outcome of a test that passed */
  record({ name, skip, todo, details }) {
    if (skip || todo) return;
    this.#passes[details.rerunKey] = { name, passed_on_attempt: details.passed_on_attempt ?? this.attempt };
  }

  save() {
    fs.writeFileSync(this.#path, JSON.stringify([...this.#attempts, this.#passes], null, 2));
  }
}

module.exports = { Reruns };
