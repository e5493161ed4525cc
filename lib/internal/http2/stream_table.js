// A session's streams by ID.
//
// A Map's outgrown tables link to their successors and keep their entries. Once one of them is old, every
// stream in a plain Map would outlive young collections, so the Map holds only cells that can be emptied.
'use strict';

/** @typedef {import('internal/http2/stream_core').StreamCore} StreamCore */

class StreamTable {
  /** @type {Map<number, { core: StreamCore | undefined }>} */
  #cells = new Map();

  get size() {
    return this.#cells.size;
  }

  /** @param {number} id */
  get(id) {
    return this.#cells.get(id)?.core;
  }

  /** @param {StreamCore} core */
  add(core) {
    this.#cells.set(core.id, { core });
  }

  /** @param {number} id */
  delete(id) {
    const cell = this.#cells.get(id);
    if (cell === undefined) return;
    cell.core = undefined;
    this.#cells.delete(id);
  }

  values() {
    return this.#cells.values().map((cell) => cell.core);
  }
}

module.exports = { StreamTable };
