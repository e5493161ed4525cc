// Signals, by name and by number.
'use strict';

const { ERR_UNKNOWN_SIGNAL } = require('internal/errors');
const { signals } = require('internal/os/constants');

const NAMES = Object.keys(signals);

/**
 * Returns null for zero.
 * @param {number} number
 */
const signalName = (number) => (number === 0 ? null : (NAMES.find((name) => signals[name] === number) ?? ''));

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
