// Deprecations that are reported only for an application's own code, since its author cannot fix a dependency.
'use strict';

const { getOption } = require('internal/options');

const { callerScript } = native('inspect');

// A package that calls in a loop is not looked at forever, as each look takes a stack trace.
const MAX_LOOKS = 1000;

/** @type {Record<string, number>} */
const looks = {};

/** Whether the nearest caller outside the library is in a package. It is seldom far, unless it called require. */
function isCalledByPackage() {
  return /[\\/]node_modules[\\/]/.test(callerScript(5) ?? callerScript(50) ?? '');
}

/**
 * @param {string} message
 * @param {string} code
 */
function warnAppOnce(message, code) {
  looks[code] ??= 0;
  if (looks[code]++ >= MAX_LOOKS) return;
  if (!getOption('--pending-deprecation') && isCalledByPackage()) return;
  looks[code] = MAX_LOOKS;
  process.emitWarning(message, 'DeprecationWarning', code);
}

module.exports = { warnAppOnce };
