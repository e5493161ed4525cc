// This process's flags, for a child that does the real work.
'use strict';

const { commandLine } = require('internal/options');

const SHORT_NAMES = { '-e': '--eval', '-p': '--print', '-pe': '--print' };

/** @param {(flag: string) => boolean} isLeftOut is given the long name, without its value */
function flagsWithout(isLeftOut) {
  let isDropping = false;
  return commandLine().execArgv.filter((word) => {
    // Any other word is the value of the flag before it.
    if (word.startsWith('-')) isDropping = isLeftOut(SHORT_NAMES[word] ?? word.split('=')[0].replaceAll('_', '-'));
    return !isDropping;
  });
}

module.exports = { flagsWithout };
