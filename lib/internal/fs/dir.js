// fs.Dir: a folder read a few entries at a time.
'use strict';

const { ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { abandoned } = require('internal/fs/abandoned');
const { needsBytes, toOptions, toPath } = require('internal/fs/arguments');
const { direntsFrom, joinPaths } = require('internal/fs/dirent');
const { ERR_DIR_CLOSED, ERR_DIR_CONCURRENT_OPERATION } = require('internal/fs/errors');
const { Job, ops, runAsync, runSync } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { Queue } = require('internal/util/queue');
const { validateFunction, validateUint32 } = require('internal/validators');

/** @typedef {import('internal/fs/jobs').Steps} Steps */

const complain = () => process.emitWarning('Closing directory handle on garbage collection');

class Dir {
  #fd;
  #path;
  #encoding;
  #recursive;
  #closed = false;
  #atEnd = false;
  /** Entries not yet handed out, last first. */
  #entries = [];
  /** The paths of folders below that are yet to be listed. */
  #folders = [];
  /** The asynchronous calls that have not ended; the first is running. */
  #calls = new Queue();

  /**
   * @param {number} fd negative for a folder that can only be listed whole
   * @param {any} path
   * @param {{ encoding?: string, recursive?: boolean }} options
   */
  constructor(fd, path, options) {
    if (fd === undefined || fd === null) throw ERR_MISSING_ARGS('handle');
    this.#fd = fd;
    this.#path = path;
    this.#encoding = options.encoding;
    this.#recursive = options.recursive;
    this.#atEnd = fd < 0;
    if (fd < 0) this.#folders.push(path);
    else abandoned.register(this, { fd, complain }, this);
  }

  get path() {
    if (!(#path in this)) throw ERR_INVALID_THIS('Dir');
    return this.#path;
  }

  /** @returns {Steps} */
  *#next() {
    if (this.#closed) throw ERR_DIR_CLOSED();
    const encoding = this.#encoding;
    if (this.#entries.length === 0 && !this.#atEnd) {
      const args = [this.#fd, needsBytes(encoding)];
      this.#entries = (yield new Job(ops.readdirBatch, args, direntsFrom, { path: this.#path, encoding })).reverse();
      this.#atEnd = this.#entries.length === 0;
    }
    while (this.#entries.length === 0 && this.#folders.length > 0) {
      this.#entries = (yield operations.readdir(this.#folders.pop(), { encoding, withFileTypes: true })).reverse();
    }
    const entry = this.#entries.pop() ?? null;
    if (this.#recursive && entry?.isDirectory()) {
      const name = typeof entry.name === 'string' ? require('buffer').Buffer.from(entry.name, encoding) : entry.name;
      this.#folders.push(joinPaths(entry.parentPath, name));
    }
    return entry;
  }

  /** @returns {Steps} */
  *#close() {
    if (this.#closed) throw ERR_DIR_CLOSED();
    this.#closed = true;
    abandoned.unregister(this);
    if (this.#fd >= 0) yield new Job(ops.closeFile, [this.#fd]);
  }

  /** @param {Steps} steps */
  #runNow(steps) {
    if (!this.#closed && this.#calls.length > 0) throw ERR_DIR_CONCURRENT_OPERATION();
    return runSync(steps);
  }

  /** @type {(steps: Steps, callback: any) => Promise<any> | undefined} */
  #runInTurn(steps, callback) {
    if (callback === undefined) {
      return new Promise((resolve, reject) => {
        this.#runInTurn(steps, (error, result) => (error ? reject(error) : resolve(result)));
      });
    }
    validateFunction(callback, 'callback');
    const start = () =>
      runAsync(steps, (error, result) => {
        this.#calls.shift();
        this.#calls.peek()?.();
        callback(error, result);
      });
    this.#calls.push(start);
    if (this.#calls.length === 1) start();
  }

  /** @param {Function} [callback] */
  read(callback) {
    if (callback !== undefined && this.#closed) throw ERR_DIR_CLOSED();
    return this.#runInTurn(this.#next(), callback);
  }

  readSync() {
    return this.#runNow(this.#next());
  }

  /** @param {Function} [callback] */
  close(callback) {
    return this.#runInTurn(this.#close(), callback);
  }

  closeSync() {
    this.#runNow(this.#close());
  }

  async *entries() {
    try {
      for (;;) {
        const isAtHand = this.#entries.length > 0 && this.#calls.length === 0;
        const entry = isAtHand ? this.readSync() : await this.read();
        if (entry === null) return;
        yield entry;
      }
    } finally {
      await this[Symbol.asyncDispose]();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

/** @type {import('internal/fs/jobs').Planner} */
function opendir(folder, given) {
  const path = toPath(folder);
  const options = toOptions(given);
  if (options.bufferSize !== undefined) validateUint32(options.bufferSize, 'options.bufferSize', true);
  return new Job(ops.opendir, [path], (fd) => new Dir(fd, path, options));
}

module.exports = { Dir, opendir };
