// Shows the properties that a program has added to a Buffer.
'use strict';

const { namedKeys } = native('inspect');

/**
 * @param {Buffer} buffer
 * @param {{ showHidden?: boolean }} options those of util.inspect
 */
function describeExtras(buffer, options) {
  const keys = namedKeys(buffer, options.showHidden === true);
  if (keys.length === 0) return '';
  const extras = Object.fromEntries(keys.map((/** @type {string} */ key) => [key, buffer[key]]));
  const text = require('internal/util/inspect').inspect(extras, { ...options, breakLength: Infinity, compact: true });
  return text.slice('{ '.length, -' }'.length);
}

module.exports = { describeExtras };
