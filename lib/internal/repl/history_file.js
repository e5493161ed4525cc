// Keeps a REPL's history in a file, newest line first.
'use strict';

const fs = require('fs');
const { join } = require('path');

const NOT_KEPT = 'REPL session history will not be persisted.';
const HOW_TO_ENABLE =
  '\nPersistent history support disabled. Set the NODE_REPL_HISTORY environment\nvariable to a valid, user-writable path to enable.\n';

/** @type {(repl: any, text: string) => void} */
function notify(repl, text) {
  repl._writeToOutput(text);
  repl._refreshLine();
}

/**
 * Says why there is no history when the user first looks for it.
 * @param {any} repl
 */
function explainOnFirstUse(repl) {
  const listener = (/** @type {string} */ _, /** @type {any} */ key) => {
    if (key?.name !== 'up') return;
    repl.input.removeListener('keypress', listener);
    if (repl.history.length === 0) notify(repl, HOW_TO_ENABLE);
  };
  repl.input.on('keypress', listener);
  repl.once('close', () => repl.input.removeListener('keypress', listener));
}

/** @type {(repl: any, path: string) => void} */
function attach(repl, path) {
  // History holds secrets now and then, so the file is private.
  fs.appendFileSync(path, '', { mode: 0o600 });
  const text = fs.readFileSync(path, 'utf8');
  repl.history = text.split(/\r?\n/).filter(Boolean).slice(0, repl.historySize);
  repl.on('history', (/** @type {string[]} */ lines) => {
    try {
      fs.writeFileSync(path, lines.join('\n'));
    } catch (error) {
      repl.output.write(`\nError: Could not write history file: ${error.message}`);
    }
  });
}

/** @type {(repl: any, filePath: string | undefined) => void} */
function keepHistory(repl, filePath) {
  let path = filePath?.trim();
  if (path === '') return explainOnFirstUse(repl);
  try {
    path ??= join(require('os').homedir(), '.node_repl_history');
    attach(repl, path);
  } catch {
    notify(repl, `\nError: Could not ${path ? 'open history file' : 'get the home directory'}.\n${NOT_KEPT}\n`);
    explainOnFirstUse(repl);
  }
}

module.exports = { keepHistory };
