// Notices changes to files, and reports each burst of them once.
'use strict';

const fs = require('fs');
const { basename, dirname, join } = require('path');
const { clearTimeout, setTimeout } = require('timers');

const QUIET_PERIOD = 100;

class ChangeWatcher {
  /** By folder: editors save by replacing a file, which a watch on the file would miss. @type {Map<string, any>} */
  #watchers = new Map();
  /** @type {Set<string>} */
  #files = new Set();
  /** The folders in which everything counts. @type {Set<string>} */
  #folders = new Set();
  /** @type {Set<string>} */
  #changed = new Set();
  /** @type {any} */
  #timer;
  #onChange;

  /** @param {(paths: string[]) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} path */
  addFile(path) {
    this.#files.add(path);
    if (fs.existsSync(dirname(path))) this.#watch(dirname(path), false);
  }

  /** @type {(path: string, recursive: boolean) => void} */
  addFolder(path, recursive) {
    this.#folders.add(path);
    this.#watch(path, recursive);
  }

  /** @type {(folder: string, recursive: boolean) => void} */
  #watch(folder, recursive) {
    const key = `${recursive}:${folder}`;
    if (this.#watchers.has(key)) return;
    const watcher = fs.watch(folder, { recursive }, (/** @type {string} */ _, /** @type {string | null} */ name) => {
      const path = join(folder, name ?? '');
      if (this.#folders.has(folder) || this.#files.has(path)) this.#note(path);
      // The folder itself is gone, and may come back as a new one.
      if (name === basename(folder) && !fs.existsSync(folder)) this.#forget(key);
    });
    this.#watchers.set(
      key,
      watcher.on('error', () => this.#forget(key)),
    );
  }

  /** @param {string} key */
  #forget(key) {
    this.#watchers.get(key)?.close();
    this.#watchers.delete(key);
  }

  /** @param {string} path */
  #note(path) {
    this.#changed.add(path);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const paths = [...this.#changed];
      this.#changed.clear();
      this.#onChange(paths);
    }, QUIET_PERIOD);
  }

  close() {
    clearTimeout(this.#timer);
    for (const key of this.#watchers.keys()) this.#forget(key);
  }
}

module.exports = { ChangeWatcher };
