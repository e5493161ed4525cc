// The command line, as internal/options parsed it. It cannot be read while the snapshot is made.
'use strict';

/** @type {{ flags: Record<string, any>, execArgv: string[], args: string[] } | undefined} */
let parsed;

function commandLine() {
  parsed ??= binding('core').commandLine();
  return parsed;
}

/**
 * The value of a flag, by its long name: a boolean, a string or an array. --no-x sets --x to false.
 * @param {string} name
 * @param {any} [fallback] what an absent flag means
 */
function getOption(name, fallback) {
  return commandLine().flags[name] ?? fallback;
}

module.exports = { commandLine, getOption };
