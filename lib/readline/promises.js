// node:readline/promises.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { sequences } = require('internal/readline/cursor');
const { ask, defineInterface, initialize } = require('internal/readline/interface');
const { validateBoolean, validateInteger } = require('internal/validators');

class Interface {
  /** @param {any[]} args */
  constructor(...args) {
    initialize(this, args);
  }
}

defineInterface(Interface, {
  /** @type {(query: string, options?: any) => Promise<string>} */
  question(query, options) {
    return new Promise((resolve, reject) => ask(this, query, options?.signal, resolve, reject));
  },

  /** @type {(text: string, done: (error: unknown, answer?: unknown) => void) => void} */
  _askCompleter(text, done) {
    new Promise((resolve) => resolve(this.completer(text))).then((answer) => done(null, answer), done);
  },
});

/** Collects cursor movements, and writes them together. */
class Readline {
  #stream;
  #commitsAtOnce;
  #pending = '';

  /**
   * @param {any} stream
   * @param {{ autoCommit?: boolean }} [options]
   */
  constructor(stream, options) {
    if (!require('stream').isWritable(stream)) throw ERR_INVALID_ARG_TYPE('stream', 'Writable', stream);
    this.#stream = stream;
    this.#commitsAtOnce = options?.autoCommit ?? false;
    validateBoolean(this.#commitsAtOnce, 'options.autoCommit');
  }

  /** @param {string} sequence */
  #add(sequence) {
    if (!this.#commitsAtOnce) this.#pending += sequence;
    else if (sequence !== '') process.nextTick(() => this.#stream.write(sequence));
    return this;
  }

  /** @type {(x: number, y?: number) => this} */
  cursorTo(x, y) {
    validateInteger(x, 'x');
    validateInteger(y ?? 0, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }

  /** @type {(dx: number, dy: number) => this} */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }

  /** @param {number} side */
  clearLine(side) {
    validateInteger(side, 'dir', -1, 1);
    return this.#add(sequences.clearLine(side));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    const pending = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(pending, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

/** @param {any[]} args */
const createInterface = (...args) => new Interface(...args);

module.exports = { Interface, Readline, createInterface };
