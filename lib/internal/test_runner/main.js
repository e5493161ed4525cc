// The program behind --test.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { commandLine, getOption } = require('internal/options');
const { reportToProcess } = require('internal/test_runner/harness');
const { prepareRun } = require('internal/test_runner/run');
const { findFiles } = require('internal/test_runner/run_options');
const { settingsFromFlags } = require('internal/test_runner/settings');
const { debuglog } = require('internal/util/debuglog');

function shardFromFlag() {
  const flag = getOption('--test-shard');
  if (flag === undefined) return undefined;
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(flag) ?? [];
  if (index === undefined) throw ERR_INVALID_ARG_VALUE('--test-shard', flag, 'must be in the form of <index>/<total>');
  return { index: Number(index), total: Number(total) };
}

function optionsFromFlags() {
  const { namePatterns, skipPatterns, tagFilters, timeout, ...rest } = settingsFromFlags();
  const isolation = getOption('--test-isolation', 'process');
  return {
    ...rest,
    concurrency: isolation === 'none' ? 1 : Number(getOption('--test-concurrency')) || true,
    globalSetupPath: getOption('--test-global-setup'),
    globPatterns: commandLine().args,
    isolation,
    ownsProcess: true,
    shard: shardFromFlag(),
    testNamePatterns: namePatterns,
    testSkipPatterns: skipPatterns,
    testTagFilters: tagFilters,
    timeout: timeout ?? Infinity,
    watch: getOption('--watch'),
  };
}

/**
 * A name that is no pattern and names no file is a mistake.
 * @param {string[]} globPatterns
 */
function requireSomeFile(globPatterns) {
  if (globPatterns.length === 0 || globPatterns.some((pattern) => /[*?[{(]/.test(pattern))) return;
  if (findFiles({ globPatterns, cwd: process.cwd() }).length > 0) return;
  process.stderr.write(`Could not find '${globPatterns.join(', ')}'\n`);
  process.exit(1);
}

function run() {
  const options = optionsFromFlags();
  debuglog('test_runner')('configuration: %o', options);
  requireSomeFile(options.globPatterns);
  const { root, start } = prepareRun(options);
  const { runAfterImports } = require('internal/modules/esm/entry');
  const loaded = reportToProcess(root);
  const begin = () => Promise.resolve(loaded).then(start);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => root.interrupt());
  if (options.isolation === 'none') {
    require('internal/test_runner/harness').adoptRoot(root);
    require('internal/modules/main').preload();
    return runAfterImports(begin);
  }
  begin();
}

module.exports = { run };
