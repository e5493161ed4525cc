// The lines entered before, newest first, and the way through them with the arrow keys.
'use strict';

const { validateArray, validateNumber } = require('internal/validators');

const DEFAULT_SIZE = 30;

class History {
  /** The entry on show, or -1 for the line being written. */
  index = -1;
  /** What an entry must start with to be shown. @type {string | undefined} */
  prefix;

  /** @param {{ history?: string[], historySize?: number, removeHistoryDuplicates?: boolean }} options */
  constructor({ history = [], historySize = DEFAULT_SIZE, removeHistoryDuplicates }) {
    validateArray(history, 'history');
    validateNumber(historySize, 'historySize', 0);
    this.entries = history;
    this.size = historySize;
    this.removesDuplicates = Boolean(removeHistoryDuplicates);
  }

  /**
   * Returns whether the history takes such a line.
   * @param {string} line
   */
  add(line) {
    const { entries } = this;
    this.index = -1;
    if (this.size === 0 || line.trim() === '') return false;
    if (entries[0] === line) return true;
    if (this.removesDuplicates && entries.includes(line)) entries.splice(entries.indexOf(line), 1);
    if (entries.unshift(line) > this.size) entries.pop();
    return true;
  }

  /**
   * The line to show after a step, if there is anywhere to go.
   * @param {1 | -1} direction 1 is towards the past
   * @param {string} shown
   */
  step(direction, shown) {
    const { entries, prefix = '' } = this;
    let index = this.index + direction;
    if (index < -1 || index > entries.length || entries.length === 0) return undefined;
    while (index in entries && (entries[index] === shown || !entries[index].startsWith(prefix))) index += direction;
    this.index = index;
    return entries[index] ?? prefix;
  }
}

module.exports = { History };
