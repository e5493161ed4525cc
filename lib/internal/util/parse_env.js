// util.parseEnv.
'use strict';

const { validateString } = require('internal/validators');

/**
 * @param {string} content
 * @returns {Record<string, string>}
 */
function parseEnv(content) {
  validateString(content, 'content');
  return Object.setPrototypeOf(Object.fromEntries(binding('util').parseEnv(content)), null);
}

module.exports = { parseEnv };
