// The items of localStorage, in the table where Node keeps them: keys and values as blobs of UTF-16.
'use strict';

const { Buffer } = require('buffer');

const BUSY_TIMEOUT_MS = 3000;

/** @param {string} text */
const toBlob = (text) => Buffer.from(text, 'utf16le');
/** @param {Uint8Array} blob */
const toText = (blob) => Buffer.from(blob.buffer, blob.byteOffset, blob.length).toString('utf16le');

/** @param {string} path */
function open(path) {
  const db = new (require('internal/sqlite/database').Database)(path, { timeout: BUSY_TIMEOUT_MS, returnArrays: true });
  db.exec(`pragma journal_mode = wal; pragma synchronous = normal;
    create table if not exists nodejs_webstorage(key blob not null primary key, value blob not null) strict`);
  return { db, sql: db.createTagStore() };
}

/** Other threads and processes may share the file, so what is known of it holds only until they write. */
class FileArea {
  #path;
  /** @type {{ db: any, sql: any } | undefined} */
  #opened;
  /** @type {{ version?: number, size?: number, keys?: string[] }} */
  #known = {};

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  get #sql() {
    if (this.#opened === undefined) {
      this.#opened = open(this.#path);
      process.once('exit', () => this.#close());
    }
    return this.#opened.sql;
  }

  /** Closing folds the write-ahead log into the file. */
  #close() {
    this.#opened.db.close();
    this.#opened = undefined;
    this.#known = {};
  }

  #current() {
    const [version] = this.#sql.get`pragma data_version`;
    if (version !== this.#known.version) this.#known = { version };
    return this.#known;
  }

  keys() {
    const known = this.#current();
    known.keys ??= this.#sql.all`select key from nodejs_webstorage`.flat().map(toText);
    return known.keys;
  }

  /** @param {string} key */
  get(key) {
    const row = this.#sql.get`select value from nodejs_webstorage where key = ${toBlob(key)}`;
    return row && toText(row[0]);
  }

  /** @type {(key: string, value: string, quota: number) => boolean} */
  set(key, value, quota) {
    const sql = this.#sql;
    const [keyBlob, valueBlob] = [key, value].map(toBlob);
    sql.run`begin immediate`;
    try {
      const known = this.#current();
      known.size ??= sql.get`select total(length(key) + length(value)) from nodejs_webstorage`[0];
      const [replaced] =
        sql.get`select total(length(key) + length(value)) from nodejs_webstorage where key = ${keyBlob}`;
      const size = known.size - replaced + keyBlob.length + valueBlob.length;
      if (size > quota) return false;
      sql.run`insert into nodejs_webstorage values(${keyBlob}, ${valueBlob}) on conflict do update set value = excluded.value`;
      sql.run`commit`;
      this.#known = { version: known.version, size };
      return true;
    } finally {
      if (sql.db.isTransaction) sql.run`rollback`;
    }
  }

  /** @param {string} key */
  delete(key) {
    const row = this.#sql
      .get`delete from nodejs_webstorage where key = ${toBlob(key)} returning length(key) + length(value)`;
    const { version, size } = this.#known;
    if (row) this.#known = { version, size: size && size - row[0] };
  }

  clear() {
    this.#sql.run`delete from nodejs_webstorage`;
    this.#known = {};
  }
}

module.exports = { FileArea };
