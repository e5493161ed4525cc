// Prepared statements.
'use strict';

const { disposeWith } = require('internal/resources');
const { checkConstruction, expect, flag, fromSQL, wrongState, wrongValue } = require('internal/sqlite/arguments');
const { Parameters } = require('internal/sqlite/parameters');

const ops = binding('sqlite');

/** @typedef {{ readBigInts: boolean, returnArrays: boolean, allowBareNamedParameters: boolean, allowUnknownNamedParameters: boolean }} Settings */

/** @type {Settings} */
const defaultSettings = {
  readBigInts: false,
  returnArrays: false,
  allowBareNamedParameters: true,
  allowUnknownNamedParameters: false,
};

/** @type {(options: object, inherited?: Settings) => Settings} */
function readSettings(options, inherited = defaultSettings) {
  const settings = { ...inherited };
  for (const [name, fallback] of Object.entries(inherited)) settings[name] = flag(options, name, fallback);
  return settings;
}

/** SQLite's numbers for them. */
const counters = {
  fullscanStep: 1,
  sort: 2,
  autoindex: 3,
  vmStep: 4,
  reprepare: 5,
  run: 6,
  filterMiss: 7,
  filterHit: 8,
  memused: 99,
};

/** As Mode in internal/sqlite/statement.go. */
const Mode = { START: 0, NEXT: 1, FIRST: 2, ALL: 3, RUN: 4 };

/** @typedef {{ next(): object | undefined, stop(): void }} Cursor */

class StatementIterator extends Iterator {
  /** @type {Cursor | undefined} */
  #cursor;

  /** @param {Cursor} cursor */
  constructor(cursor) {
    super();
    this.#cursor = cursor;
  }

  /** @returns {any} */
  next() {
    const cursor = this.#cursor;
    if (cursor === undefined) return { __proto__: null, done: true, value: null };
    const value = cursor.next() ?? null;
    if (value === null) this.#cursor = undefined;
    return { __proto__: null, done: value === null, value };
  }

  return() {
    this.#cursor?.stop();
    this.#cursor = undefined;
    return this.next();
  }
}

class Statement {
  #id;
  #settings;
  #parameters;
  /** @type {string[]} */
  #columnNames = [];
  /** Counts executions, each of which ends the iterator before it. */
  #runs = 0;
  /** Held so that it is not collected. */
  // biome-ignore lint/correctness/noUnusedPrivateClassMembers: being held is its use
  #database;

  /**
   * @param {symbol} token
   * @param {object} database
   * @param {number} id
   * @param {Settings} settings
   */
  constructor(token, database, id, settings) {
    checkConstruction(token);
    this.#database = database;
    this.#id = disposeWith(this, id);
    this.#settings = settings;
    this.#parameters = new Parameters(ops.statementParameterNames(id));
  }

  get sourceSQL() {
    return ops.statementText(this.#id, false);
  }

  get expandedSQL() {
    return ops.statementText(this.#id, true);
  }

  /** @type {(mode: number, args: unknown[]) => any[]} */
  #execute(mode, args) {
    this.#runs++;
    return ops.statementExecute(
      this.#id,
      mode,
      this.#parameters.arrange(args, this.#settings),
      this.#settings.readBigInts,
    );
  }

  /** @param {any[]} found as Go lays it out */
  #toRows(found) {
    this.#columnNames = found.pop() ?? this.#columnNames;
    const names = this.#columnNames;
    const { returnArrays } = this.#settings;
    const rows = [];
    for (let at = 0; at < found.length; at += names.length) {
      const row = returnArrays ? new Array(names.length) : { __proto__: null };
      for (let i = 0; i < names.length; i++) row[returnArrays ? i : names[i]] = fromSQL(found[at + i]);
      rows.push(row);
    }
    return rows;
  }

  /** @param {unknown[]} args */
  all(...args) {
    return this.#toRows(this.#execute(Mode.ALL, args));
  }

  /** @param {unknown[]} args */
  get(...args) {
    return this.#toRows(this.#execute(Mode.FIRST, args))[0];
  }

  /** @param {unknown[]} args */
  run(...args) {
    const outcome = this.#execute(Mode.RUN, args);
    return { changes: outcome[0], lastInsertRowid: outcome[1] };
  }

  /** @param {unknown[]} args */
  iterate(...args) {
    this.#execute(Mode.START, args);
    const run = this.#runs;
    return new StatementIterator({
      next: () => {
        if (run !== this.#runs) throw wrongState('iterator was invalidated');
        return this.#toRows(ops.statementExecute(this.#id, Mode.NEXT, null, this.#settings.readBigInts))[0];
      },
      stop: () => {
        if (run === this.#runs) ops.statementReset(this.#id);
      },
    });
  }

  columns() {
    return ops.statementColumns(this.#id).map((column) => ({ __proto__: null, ...column }));
  }

  /** @param {string} counter */
  stat(counter) {
    expect(counter, 'counter', 'a string');
    if (!Object.hasOwn(counters, counter)) throw wrongValue('The "counter" argument is not a valid statistic name.');
    return ops.statementCounter(this.#id, counters[counter], false);
  }

  resetStats() {
    for (const id of Object.values(counters)) ops.statementCounter(this.#id, id, true);
  }

  /** @param {boolean} enabled */
  setAllowBareNamedParameters(enabled) {
    this.#settings.allowBareNamedParameters = expect(enabled, 'allowBareNamedParameters', 'a boolean');
  }

  /** @param {boolean} enabled */
  setAllowUnknownNamedParameters(enabled) {
    this.#settings.allowUnknownNamedParameters = expect(enabled, 'enabled', 'a boolean');
  }

  /** @param {boolean} enabled */
  setReadBigInts(enabled) {
    this.#settings.readBigInts = expect(enabled, 'readBigInts', 'a boolean');
  }

  /** @param {boolean} enabled */
  setReturnArrays(enabled) {
    this.#settings.returnArrays = expect(enabled, 'returnArrays', 'a boolean');
  }

  close() {
    ops.statementClose(this.#id);
  }

  [Symbol.dispose]() {
    try {
      this.close();
    } catch {
      // It is closed already.
    }
  }
}

module.exports = { readSettings, Statement };
