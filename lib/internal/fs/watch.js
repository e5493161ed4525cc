// fs.watch, as an emitter and as an iterator. A recursive watcher listens to each folder of the tree.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { captureScope, destroyScope, runInScope } = require('internal/async_scope');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { addAbortListener } = require('internal/events/abort_listener');
const { abortError, decodeName, throwIfAborted, toOptions, toPath } = require('internal/fs/arguments');
const { ERR_FS_WATCH_QUEUE_OVERFLOW } = require('internal/fs/errors');
const { IN_IGNORED, keepAlive, keepsAlive, listen } = require('internal/fs/inotify');
const { runSync } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { Queue } = require('internal/util/queue');
const { isRegExp } = require('internal/util/types');
const { validateBoolean, validateInteger, validateObject, validateOneOf } = require('internal/validators');
const { basename, resolve } = require('path');

// Bits of inotify's masks.
const CHANGED = 0x2 | 0x4;
const ARRIVED = 0x80 | 0x100;
const LEFT = 0x40 | 0x200;
const IS_FOLDER = 0x40000000;

/** @type {(name: string) => Buffer} */
const nameBytes = (name) => Buffer.from(name, 'latin1');

/** @type {(rule: any, name: string) => (filename: string) => boolean} */
function toIgnoreTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (isRegExp(rule)) return (filename) => filename.search(rule) >= 0;
  if (typeof rule !== 'string') throw ERR_INVALID_ARG_TYPE(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw ERR_INVALID_ARG_VALUE(name, rule, 'must be a non-empty string');
  const { matchesGlob } = require('internal/fs/glob_match');
  return (filename) => matchesGlob(rule.includes('/') ? filename : basename(filename), rule);
}

/** @typedef {{ stop: () => void, children: Map<string, Branch> }} Branch a path being listened to */

/** @param {Branch | undefined} branch */
function prune(branch) {
  branch?.stop();
  branch?.children.forEach(prune);
}

class FSWatcher extends EventEmitter {
  #root;
  #encoding;
  #recursive;
  #ignoreTests;
  #scope = captureScope('FSEVENTWRAP', { hasRef: () => keepsAlive(this) });
  /** @type {Branch | undefined} */
  #tree;
  /** @type {Disposable | undefined} */
  #abortListener;
  #closed = false;

  /**
   * @param {string | Uint8Array} path
   * @param {any} options
   */
  constructor(path, options) {
    super();
    const { encoding, ignore, signal, throwIfNoEntry = true } = options;
    const persistent = options.persistent ?? true;
    this.#recursive = options.recursive ?? false;
    validateBoolean(persistent, 'options.persistent');
    validateBoolean(this.#recursive, 'options.recursive');
    this.#encoding = encoding || 'utf8';
    this.#ignoreTests = [ignore ?? []]
      .flat()
      .map((rule, i) => toIgnoreTest(rule, Array.isArray(ignore) ? `options.ignore[${i}]` : 'options.ignore'));
    const given = Buffer.from(path).toString('latin1');
    this.#root = this.#recursive ? resolve(Buffer.from(process.cwd()).toString('latin1'), given) : given;
    try {
      this.#tree = this.#grow('', path);
      if (this.#recursive) this.#growBelow(this.#tree, '', []);
    } catch (error) {
      prune(this.#tree);
      if (error.code === 'ENOENT' && !throwIfNoEntry) return;
      if (error.code === 'ENOSPC') {
        error.message = `ENOSPC: System limit for number of file watchers reached, watch '${error.path}'`;
      }
      throw Object.assign(error, { filename: error.path });
    }
    keepAlive(this, persistent);
    if (signal) this.#abortListener = addAbortListener(signal, () => this.close());
  }

  /** @param {string} name */
  #isIgnored(name) {
    return this.#ignoreTests.some((test) => test(nameBytes(name).toString()));
  }

  /** @type {(prefix: string, path: string | Uint8Array) => Branch} */
  #grow(prefix, path) {
    const stop = listen(path, (mask, name) => runInScope(this.#scope, this.#onEvent, this, branch, prefix, mask, name));
    const branch = { stop, children: new Map() };
    return branch;
  }

  /**
   * Listens to a folder and to those below it, and adds all that they hold to `found`.
   * @type {(parent: Branch, prefix: string, name: string, found: string[]) => void}
   */
  #adopt(parent, prefix, name, found) {
    prune(parent.children.get(name));
    try {
      const branch = this.#grow(`${prefix}${name}/`, nameBytes(`${this.#root}/${prefix}${name}`));
      parent.children.set(name, branch);
      this.#growBelow(branch, `${prefix}${name}/`, found);
    } catch (error) {
      // It has gone again, or is not ours to read.
      if (error.code !== 'ENOENT' && error.code !== 'EACCES') throw error;
    }
  }

  /** @type {(branch: Branch, prefix: string, found: string[]) => void} */
  #growBelow(branch, prefix, found) {
    const path = nameBytes(`${this.#root}/${prefix}`);
    let entries = [];
    try {
      entries = runSync(operations.readdir(path, { withFileTypes: true, encoding: 'latin1' }));
    } catch (error) {
      if (error.code !== 'ENOTDIR') throw error;
    }
    for (const entry of entries) {
      if (this.#isIgnored(prefix + entry.name)) continue;
      found.push(prefix + entry.name);
      if (entry.isDirectory()) this.#adopt(branch, prefix, entry.name, found);
    }
  }

  /** @type {(branch: Branch, prefix: string, mask: number, name: string) => void} */
  #onEvent(branch, prefix, mask, name) {
    // A folder's parent reports what happens to the folder itself.
    if (name === '' && (prefix !== '' || (this.#recursive && mask & IN_IGNORED))) return;
    const found = [prefix + (name || basename(this.#root))];
    if (this.#isIgnored(found[0])) return;
    if (this.#recursive && mask & IS_FOLDER && mask & (ARRIVED | LEFT)) {
      prune(branch.children.get(name));
      branch.children.delete(name);
      try {
        // What was put in the folder before its watch began has had no event.
        if (mask & ARRIVED) this.#adopt(branch, prefix, name, found);
      } catch (error) {
        this.emit('error', error);
      }
    }
    for (const path of found) {
      if (this.#closed) return;
      this.emit('change', mask & ~CHANGED ? 'rename' : 'change', decodeName(nameBytes(path), this.#encoding));
    }
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    prune(this.#tree);
    keepAlive(this, false);
    this.#abortListener?.[Symbol.dispose]();
    destroyScope(this.#scope);
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    keepAlive(this, !this.#closed && this.#tree !== undefined);
    return this;
  }

  unref() {
    keepAlive(this, false);
    return this;
  }
}

/** @type {(path: any, options: any, listener: any) => FSWatcher} */
function watch(path, options, listener) {
  const checked = toOptions(options);
  const watcher = new FSWatcher(toPath(path, 'filename'), checked);
  const onChange = typeof options === 'function' ? options : listener;
  if (onChange) watcher.on('change', onChange);
  return watcher;
}

/** @type {(path: any, options: any) => AsyncGenerator<object>} */
async function* iterate(path, options = {}) {
  validateObject(options, 'options');
  const { signal, maxQueue = 2048, overflow = 'ignore' } = toOptions(options);
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error', 'throw']);
  throwIfAborted(signal);
  const events = new Queue();
  let failure;
  let wake = () => {};
  const fail = (/** @type {unknown} */ error) => {
    failure ??= error;
    wake();
  };
  const watcher = watch(path, options, (/** @type {string} */ eventType, /** @type {unknown} */ filename) => {
    if (events.length < maxQueue) events.push({ __proto__: null, eventType, filename });
    else if (overflow === 'ignore') process.emitWarning('fs.watch maxQueue exceeded');
    else fail(ERR_FS_WATCH_QUEUE_OVERFLOW(maxQueue));
    wake();
  });
  watcher.on('error', fail).on('close', () => signal?.aborted && fail(abortError(signal)));
  try {
    while (failure === undefined) {
      throwIfAborted(signal);
      if (events.length > 0) yield events.shift();
      else await new Promise((resume) => (wake = () => resume(undefined)));
    }
    throw failure;
  } finally {
    watcher.close();
  }
}

module.exports = { iterate, watch };
