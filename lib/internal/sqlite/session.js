// Sessions, which record a database's changes.
'use strict';

const { disposeWith } = require('internal/resources');
const { checkConstruction, toUint8Array } = require('internal/sqlite/arguments');

const ops = binding('sqlite');

class Session {
  #id;
  #database;
  #isOpen = true;

  /**
   * @param {symbol} token
   * @param {{ isOpen: boolean }} database
   * @param {number} id
   */
  constructor(token, database, id) {
    checkConstruction(token);
    this.#database = database;
    this.#id = disposeWith(this, id);
  }

  changeset() {
    return toUint8Array(ops.sessionChanges(this.#id, false));
  }

  patchset() {
    return toUint8Array(ops.sessionChanges(this.#id, true));
  }

  close() {
    ops.sessionClose(this.#id);
    this.#isOpen = false;
  }

  [Symbol.dispose]() {
    if (this.#isOpen && this.#database.isOpen) this.close();
  }
}

module.exports = { Session };
