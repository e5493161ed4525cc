// Signals, by name and by number.
'use strict';

const { ERR_UNKNOWN_SIGNAL } = require('internal/errors');
const { signals } = require('internal/os/constants');

/** The first name of each number. @type {string[]} */
const NAMES = [];
for (const name of Object.keys(signals)) NAMES[signals[name]] ??= name;

/**
 * Returns null for zero.
 * @param {number} number
 */
const signalName = (number) => (number === 0 ? null : (NAMES[number] ?? ''));

/**
 * @param {unknown} signal a name in either case, or a number
 * @returns {number}
 */
function signalNumber(signal) {
  const number = typeof signal === 'string' ? signals[signal.toUpperCase()] : signal;
  if (typeof number !== 'number' || !signalName(number)) throw ERR_UNKNOWN_SIGNAL(signal);
  return number;
}

module.exports = { signalName, signalNumber };
