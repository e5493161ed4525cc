// The root that test() and its kin add to: made on first use, unless run() has lent its own.
'use strict';

const { getOption } = require('internal/options');
const { running } = require('internal/test_runner/attempt');
const { attachReporters } = require('internal/test_runner/reporting');
const { Root } = require('internal/test_runner/root');
const { settingsFromFlags } = require('internal/test_runner/settings');

/** @type {Root | undefined} */
let root;

/**
 * Gives the process's reporters and exit code to a root.
 * @param {Root} owner
 */
function reportToProcess(owner) {
  const { loaded, written } = attachReporters(owner.events, owner.settings.isChild);
  process.on('exit', (/** @type {number} */ code) => {
    if (code === 0 && !owner.success) process.exitCode = 1;
  });
  owner.onFinished = async () => {
    if (!owner.success) process.exitCode = 1;
    if (!owner.settings.forceExit) return;
    await written;
    process.exit();
  };
  return loaded;
}

function createRoot() {
  const made = new Root(settingsFromFlags());
  made.watchProcess();
  const setupPath = !made.settings.isChild && getOption('--test-global-setup');
  const setup = setupPath && require('internal/test_runner/global_setup').runGlobalSetup(made, setupPath);
  // Tests start once the code that declares them has run to its end.
  Promise.all([reportToProcess(made), setup]).then(() => made.begin());
  return made;
}

/** @returns {import('internal/test_runner/test').Test} */
function currentParent() {
  const attempt = running.getStore();
  if (attempt !== undefined) return attempt.test;
  root ??= createRoot();
  return root;
}

/** @param {Root} lent */
function adoptRoot(lent) {
  root = lent;
}

module.exports = { adoptRoot, currentParent, reportToProcess };
