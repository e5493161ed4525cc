// fs.watchFile: stats a path at an interval, and tells when the status differs.
'use strict';

const EventEmitter = require('events');
const { pathText, toPath } = require('internal/fs/arguments');
const { runAsync } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { emptyStats } = require('internal/fs/stats');
const { getOption } = require('internal/options');
const { validateFunction, validateUint32 } = require('internal/validators');
const { resolve } = require('path');
const { clearInterval, setInterval } = require('timers');

const COMPARED = ['ctimeMs', 'mtimeMs', 'birthtimeMs', 'size', 'mode', 'uid', 'gid', 'ino', 'dev', 'ctimeNs'];

/** @type {Map<string, StatWatcher>} */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  #path;
  #bigint;
  #timer;
  #polling = false;
  /** The last status that was read. */
  #known;
  /** The code that the last poll failed with. */
  #failure;

  /**
   * @param {string} path
   * @param {{ interval?: number, persistent?: boolean, bigint?: boolean }} options
   */
  constructor(path, { interval = 5007, persistent = true, bigint = false }) {
    super();
    validateUint32(interval, 'interval');
    this.#path = path;
    this.#bigint = bigint;
    this.#timer = setInterval(() => this.#poll(), Math.min(interval, 2 ** 31 - 1));
    if (!persistent) this.#timer.unref();
    this.#poll();
  }

  #poll() {
    if (this.#polling) return;
    this.#polling = true;
    runAsync(operations.stat(this.#path, { bigint: this.#bigint }), (error, stats) => {
      this.#polling = false;
      if (this.#timer === undefined) return;
      const previous = this.#known;
      const changed =
        error?.code !== this.#failure || (stats && previous && COMPARED.some((key) => stats[key] !== previous[key]));
      this.#failure = error?.code;
      this.#known = stats ?? previous;
      if (changed) this.emit('change', stats ?? emptyStats(this.#bigint), previous ?? emptyStats(this.#bigint));
    });
  }

  stop() {
    if (this.#timer === undefined) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    watchers.delete(this.#path);
    process.nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#timer?.unref();
    return this;
  }
}

/** @param {any} path */
const keyOf = (path) => resolve(pathText(toPath(path)));

/** @type {(path: any, options: any, listener: any) => StatWatcher} */
function watchFile(path, options, listener) {
  const key = keyOf(path);
  const hasOptions = typeof options === 'object' && options !== null;
  const onChange = hasOptions ? listener : options;
  validateFunction(onChange, 'listener');
  if (getOption('--permission')) binding('core').requireGrant('FileSystemRead', key);
  if (!watchers.has(key)) watchers.set(key, new StatWatcher(key, hasOptions ? options : {}));
  return watchers.get(key).on('change', onChange);
}

/** @type {(path: any, listener: any) => void} */
function unwatchFile(path, listener) {
  const watcher = watchers.get(keyOf(path));
  if (typeof listener === 'function') watcher?.off('change', listener);
  else watcher?.removeAllListeners('change');
  if (watcher?.listenerCount('change') === 0) watcher.stop();
}

module.exports = { unwatchFile, watchFile };
