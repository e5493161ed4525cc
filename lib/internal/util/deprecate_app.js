// Deprecations that are reported only for an application's own code, since its author cannot fix a dependency.
'use strict';

const { getOption } = require('internal/options');

// A package that calls in a loop is not looked at forever, as each look takes a stack trace.
const MAX_LOOKS = 10000;

/** @type {Record<string, number>} */
const looks = {};

/**
 * Whether the nearest caller outside the library is in a package.
 * @param {Function} api
 */
function isCalledByPackage(api) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = { stack: [] };
  if (!Reflect.set(Error, 'prepareStackTrace', (/** @type {Error} */ _, /** @type {any[]} */ sites) => sites))
    return false;
  try {
    Error.stackTraceLimit = 10;
    Error.captureStackTrace(holder, api);
    const files = Array.from(holder.stack, (site) => site.getFileName?.());
    return /[\\/]node_modules[\\/]/.test(files.find((file) => file && !file.startsWith('node:')) ?? '');
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/**
 * @param {string} message
 * @param {string} code
 * @param {Function} api the deprecated function, which is running
 */
function warnAppOnce(message, code, api) {
  looks[code] ??= 0;
  if (looks[code]++ >= MAX_LOOKS) return;
  if (!getOption('--pending-deprecation') && isCalledByPackage(api)) return;
  looks[code] = MAX_LOOKS;
  process.emitWarning(message, 'DeprecationWarning', code);
}

module.exports = { warnAppOnce };
