// Template tags that run SQL through a cache of the most recently used statements.
'use strict';

const { wrongState, wrongType } = require('internal/sqlite/arguments');

/** What a statement would mistake for an object of named parameters must not come first. */
const noNamed = {};

class SQLTagStore {
  #database;
  #capacity;
  /** @type {Map<string, any>} */
  #statements = new Map();

  /**
   * @param {any} database
   * @param {number} capacity
   */
  constructor(database, capacity) {
    this.#database = database;
    this.#capacity = capacity;
  }

  get capacity() {
    return this.#capacity;
  }

  get db() {
    return this.#database;
  }

  get size() {
    return this.#statements.size;
  }

  /** @param {string} sql */
  #cached(sql) {
    const statement = this.#statements.get(sql);
    this.#statements.delete(sql);
    try {
      return statement?.sourceSQL && statement;
    } catch {
      // The database has been reopened or replaced since.
      return undefined;
    }
  }

  /** @param {readonly string[]} parts */
  #statementFor(parts) {
    if (!this.#database.isOpen) throw wrongState('database is not open');
    if (!Array.isArray(parts)) throw wrongType('First argument must be an array of strings (template literal).');
    const sql = parts.join('?');
    const statement = this.#cached(sql) ?? this.#database.prepare(sql);
    const statements = this.#statements.set(sql, statement);
    if (statements.size > this.#capacity) statements.delete(statements.keys().next().value);
    return statement;
  }

  /** @type {(parts: readonly string[], ...values: unknown[]) => unknown} */
  get(parts, ...values) {
    return this.#statementFor(parts).get(noNamed, ...values);
  }

  /** @type {(parts: readonly string[], ...values: unknown[]) => unknown} */
  all(parts, ...values) {
    return this.#statementFor(parts).all(noNamed, ...values);
  }

  /** @type {(parts: readonly string[], ...values: unknown[]) => unknown} */
  iterate(parts, ...values) {
    return this.#statementFor(parts).iterate(noNamed, ...values);
  }

  /** @type {(parts: readonly string[], ...values: unknown[]) => unknown} */
  run(parts, ...values) {
    return this.#statementFor(parts).run(noNamed, ...values);
  }

  clear() {
    this.#statements.clear();
  }
}

module.exports = { SQLTagStore };
