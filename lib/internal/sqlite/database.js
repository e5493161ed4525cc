// A connection to a database.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');
const { getOption } = require('internal/options');
const { disposeWith } = require('internal/resources');
const checks = require('internal/sqlite/arguments');
const { answerWeakly, Hooks } = require('internal/sqlite/hooks');
const { limitsView, readLimits } = require('internal/sqlite/limits');
const { Session } = require('internal/sqlite/session');
const { readSettings, Statement } = require('internal/sqlite/statement');
const { SQLTagStore } = require('internal/sqlite/tag_store');

const ops = binding('sqlite');
const { expect, flag, kConstruct, option, worded, wrongState, wrongType } = checks;

/**
 * The connection in Go of a database that is open.
 * @type {(database: any) => number}
 */
let idOf;

/** @param {any} options */
function readOpening(options) {
  const extensions = flag(options, 'allowExtension');
  if (extensions && getOption('--permission')) {
    throw worded(
      'ERR_LOAD_SQLITE_EXTENSION',
      Error,
    )('Cannot load SQLite extensions when the permission model is enabled.');
  }
  return {
    extensions,
    readOnly: flag(options, 'readOnly'),
    foreignKeys: flag(options, 'enableForeignKeyConstraints', true),
    doubleQuotedStrings: flag(options, 'enableDoubleQuotedStringLiterals'),
    defensive: flag(options, 'defensive', true),
    busyTimeout: option(options, 'timeout', 'an integer', 0),
  };
}

class Database {
  /** Zero while closed. */
  #id = 0;
  #location;
  #opening;
  #settings;
  #initialLimits;
  #allowsExtensions;
  #hooks = new Hooks();
  /** @type {object | undefined} */
  #limits;

  static {
    idOf = (database) => {
      if (!(#id in database)) throw wrongType('The "sourceDb" argument must be an object.');
      if (database.#id === 0) throw wrongState('database is not open');
      return database.#id;
    };
  }

  /**
   * @param {unknown} path
   * @param {object} [options]
   */
  constructor(path, options = {}) {
    this.#location = checks.toLocation(path);
    expect(options, 'options', 'an object');
    this.#opening = readOpening(options);
    this.#settings = readSettings(options);
    this.#initialLimits = readLimits(option(options, 'limits', 'an object', {}));
    this.#allowsExtensions = this.#opening.extensions;
    this[Symbol.for('sqlite-type')] = 'node:sqlite';
    if (flag(options, 'open', true)) this.open();
  }

  get isOpen() {
    return this.#id !== 0;
  }

  get isTransaction() {
    return ops.databaseInTransaction(idOf(this));
  }

  get limits() {
    this.#limits ??= limitsView((id, value) => ops.databaseLimit(idOf(this), id, value));
    return this.#limits;
  }

  open() {
    if (this.#id !== 0) throw wrongState('database is already open');
    this.#id = disposeWith(this, ops.open(this.#location, this.#opening, answerWeakly(new WeakRef(this.#hooks))));
    for (const [id, value] of this.#initialLimits) ops.databaseLimit(this.#id, id, value);
  }

  close() {
    ops.databaseClose(idOf(this));
    this.#id = 0;
    this.#hooks = new Hooks();
  }

  [Symbol.dispose]() {
    if (this.#id !== 0) this.close();
  }

  /** @param {string} sql */
  exec(sql) {
    ops.databaseExec(idOf(this), expect(sql, 'sql', 'a string'));
  }

  /** @type {(sql: string, options?: object) => Statement} */
  prepare(sql, options = undefined) {
    const id = idOf(this);
    expect(sql, 'sql', 'a string');
    const settings =
      options === undefined
        ? { ...this.#settings }
        : readSettings(expect(options, 'options', 'an object'), this.#settings);
    const statement = ops.databasePrepare(id, sql);
    if (statement === null) throw checks.wrongValue('The SQL query contains no statements.');
    return new Statement(kConstruct, this, statement, settings);
  }

  location(dbName = 'main') {
    return ops.databaseFilename(idOf(this), expect(dbName, 'dbName', 'a string')) || null;
  }

  /** @type {(name: string, options: any, arity: number, definition: any) => void} */
  #define(name, options, arity, definition) {
    const { definitions } = this.#hooks;
    ops.databaseDefine(idOf(this), {
      id: definitions.length,
      name,
      bigInts: flag(options, 'useBigIntArguments'),
      arity: flag(options, 'varargs') ? -1 : arity,
      deterministic: flag(options, 'deterministic'),
      directOnly: flag(options, 'directOnly'),
      aggregates: typeof definition !== 'function',
      slides: typeof definition !== 'function' && definition.inverse !== undefined,
    });
    definitions.push(definition);
  }

  /** @type {(name: string, ...rest: any[]) => void} options, if any, and the function */
  function(name, ...rest) {
    idOf(this);
    const [options, compute] = rest.length < 2 ? [{}, rest[0]] : rest;
    expect(name, 'name', 'a string');
    expect(options, 'options', 'an object');
    this.#define(name, options, expect(compute, 'function', 'a function').length, compute);
  }

  /** @type {(name: string, options: any) => void} */
  aggregate(name, options) {
    idOf(this);
    expect(name, 'name', 'a string');
    const { start, step, result } = expect(options, 'options', 'an object');
    if (start === undefined) throw wrongType('The "options.start" argument must be a function or a primitive value.');
    expect(step, 'options.step', 'a function');
    const inverse = option(options, 'inverse', 'a function');
    const aggregate = { start, step, inverse, result: typeof result === 'function' ? result : undefined };
    this.#define(name, options, Math.max(step.length, inverse?.length ?? 0, 1) - 1, aggregate);
  }

  /** @param {Function | null} callback */
  setAuthorizer(callback) {
    const id = idOf(this);
    if (callback !== null && typeof callback !== 'function')
      throw wrongType('The "callback" argument must be a function or null.');
    ops.databaseSetAuthorizing(id, callback !== null);
    this.#hooks.authorizer = callback;
  }

  createTagStore(maxSize = 1000) {
    idOf(this);
    return new SQLTagStore(this, maxSize);
  }

  /** @param {object} [options] */
  createSession(options = {}) {
    const id = idOf(this);
    const table = option(expect(options, 'options', 'an object'), 'table', 'a string', '');
    return new Session(kConstruct, this, ops.databaseNewSession(id, option(options, 'db', 'a string', 'main'), table));
  }

  /** @type {(changeset: Uint8Array, options?: object) => boolean} */
  applyChangeset(changeset, options = {}) {
    const id = idOf(this);
    expect(changeset, 'changeset', 'a Uint8Array');
    const onConflict = option(expect(options, 'options', 'an object'), 'onConflict', 'a function');
    const filter = option(options, 'filter', 'a function');
    const hooks = this.#hooks;
    const outer = hooks.applying;
    hooks.applying = { filter, onConflict };
    try {
      return ops.databaseApply(id, changeset, filter !== undefined);
    } finally {
      hooks.applying = outer;
    }
  }

  serialize(dbName = 'main') {
    return checks.toUint8Array(ops.databaseSerialize(idOf(this), expect(dbName, 'dbName', 'a string')));
  }

  /** @type {(buffer: Uint8Array, options?: object) => void} */
  deserialize(buffer, options = {}) {
    const id = idOf(this);
    expect(buffer, 'buffer', 'a Uint8Array');
    ops.databaseDeserialize(id, option(expect(options, 'options', 'an object'), 'dbName', 'a string', 'main'), buffer);
  }

  /** @param {boolean} active */
  enableDefensive(active) {
    ops.databaseSetDefensive(idOf(this), expect(active, 'active', 'a boolean'));
  }

  /** @param {boolean} allow */
  enableLoadExtension(allow) {
    if (expect(allow, 'allow', 'a boolean') && !this.#opening.extensions) {
      throw wrongState('Cannot enable extension loading because it was disabled at database creation.');
    }
    ops.databaseAllowExtensions(idOf(this), allow);
    this.#allowsExtensions = allow;
  }

  /** @type {(path: string, entryPoint?: string) => void} */
  loadExtension(path, entryPoint = '') {
    const id = idOf(this);
    if (!this.#allowsExtensions) throw wrongState('extension loading is not allowed');
    ops.databaseLoadExtension(id, expect(path, 'path', 'a string'), expect(entryPoint, 'entryPoint', 'a string'));
  }

  createModule() {
    throw ERR_NOT_SUPPORTED('virtual tables written in JavaScript');
  }
}

/** A class would throw an error without a code. */
const callable = new Proxy(Database, {
  apply() {
    throw worded('ERR_CONSTRUCT_CALL_REQUIRED', TypeError)('Cannot call constructor without `new`');
  },
});
Database.prototype.constructor = callable;

module.exports = { Database: callable, idOf };
