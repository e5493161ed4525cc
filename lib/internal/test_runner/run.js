// run(): runs test files, each in a process or all in this one.
'use strict';

const { importFrom } = require('internal/modules/esm/graph');
const { urlOfName } = require('internal/modules/resolver');
const { FileTest } = require('internal/test_runner/file_test');
const { runGlobalSetup } = require('internal/test_runner/global_setup');
const { adoptRoot } = require('internal/test_runner/harness');
const { runHooks } = require('internal/test_runner/hooks');
const { Root } = require('internal/test_runner/root');
const { findFiles, flagsForFiles, parseRunOptions } = require('internal/test_runner/run_options');
const { Test } = require('internal/test_runner/test');
const { resolve } = require('path');

/** @typedef {ReturnType<typeof parseRunOptions>} Settings */

/** @type {(settings: Settings, name: string) => object} */
const locationOf = (settings, name) => ({ line: 1, column: 1, file: resolve(settings.cwd, name) });

/** @type {(root: Root, settings: Settings, files: string[], onLoad?: (path: string, file: string) => void) => Promise<void>} */
async function runInProcesses(root, settings, files, onLoad) {
  const { argv = [], cwd, env = process.env, signal } = settings;
  const flags = flagsForFiles(settings);
  /** @type {boolean[]} */
  const busyWorkers = [];
  for (const name of files) {
    const launch = {
      args: [...flags, name, ...argv],
      cwd,
      env,
      busyWorkers,
      onLoad: onLoad && ((/** @type {string} */ path) => onLoad(path, name)),
    };
    root.declare(FileTest, { name, location: locationOf(settings, name), launch, signal });
  }
  root.begin();
  await root.subtests.whenIdle();
}

/** @type {(root: Root, settings: Settings, files: string[]) => Promise<void>} */
async function runHere(root, settings, files) {
  adoptRoot(root);
  root.watchProcess();
  process.env.NODE_TEST_WORKER_ID = '1';
  for (const name of files) {
    const location = locationOf(settings, name);
    const declared = root.subtests.all.length;
    root.loadingFile = location.file;
    const loading = importFrom(urlOfName(location.file));
    // A file that awaits its tests at the top level cannot finish loading before they run.
    const stalled = root.whenLoopRunsDry();
    const loaded = loading.then(
      () => true,
      () => false,
    );
    if ((await Promise.race([loaded, stalled])) === undefined) root.begin();
    root.onLoopDry = undefined;
    // A file that fails to load, or declares no tests, is a test itself.
    if (!(await loaded) || root.subtests.all.length === declared)
      root.declare(FileStandIn, { name, location, body: () => loading });
  }
  root.loadingFile = undefined;
  root.begin();
  while (!root.subtests.isIdle) await root.subtests.whenIdle();
  if (!settings.ownsProcess || settings.forceExit) return;
  // What the tests left running may yet throw.
  await runHooks(root.hooks.after, root);
  await Promise.race([root.whenLoopRunsDry(), root.interrupted]);
}

class FileStandIn extends Test {
  isSelected() {
    return true;
  }

  /** @returns {[any[], any[]]} */
  surroundingHooks() {
    return [[], []];
  }
}

/** @type {(root: Root, settings: Settings) => Promise<void>} */
async function conduct(root, settings) {
  // The caller gets to listen before the first event.
  await undefined;
  await settings.setup?.(root.events);
  if (settings.globalSetupPath) await runGlobalSetup(root, settings.globalSetupPath);
  if (settings.watch)
    await Promise.race([
      require('internal/test_runner/watch').watchTests(root, settings, runInProcesses),
      root.interrupted,
    ]);
  else await (settings.isolation === 'none' ? runHere : runInProcesses)(root, settings, findFiles(settings));
  await root.finish();
}

/** @param {object} options */
function prepareRun(options) {
  const settings = parseRunOptions(options);
  const root = Object.assign(new Root(settings), { concurrency: settings.concurrency });
  return { root, start: () => conduct(root, settings) };
}

/** @param {object} [options] */
function run(options = {}) {
  const { root, start } = prepareRun(options);
  if (process.env.NODE_TEST_CONTEXT === undefined) {
    start().catch((error) => root.events.destroy(error));
  } else {
    process.emitWarning('node:test run() is being called recursively within a test file. skipping running files.');
    root.finish();
  }
  return root.events;
}

module.exports = { prepareRun, run };
