// node:tty: terminals. Most programs ask only isatty(), so the streams load when first used.
'use strict';

const { defineLazyExports } = require('internal/lazy');
const { isInt32 } = require('internal/validators');

/** @param {number} fd */
function isatty(fd) {
  return isInt32(fd) && fd >= 0 && binding('tty').isTerminal(fd);
}

/** @type {Record<string, any>} */
const tty = { isatty };
defineLazyExports(tty, 'internal/tty/streams', ['ReadStream', 'WriteStream']);

module.exports = tty;
