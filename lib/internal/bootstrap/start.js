// Starts the program that the command line names.
'use strict';

const main = require('internal/modules/main');
const { commandLine, getOption } = require('internal/options');
const { prepare } = require('internal/process/setup');
const { stdioKind } = require('internal/process/stdio');

const ops = binding('process');

/** @param {(source: string) => void} use */
function readStandardInput(use) {
  let source = '';
  process.stdin.setEncoding('utf8');
  process.stdin.on('data', (/** @type {string} */ text) => {
    source += text;
  });
  process.stdin.on('end', () => use(source));
}

function runStandardInput() {
  readStandardInput((source) => {
    if (getOption('--check')) return require('internal/modules/check').checkSource(source, '[stdin]');
    process._eval = source;
    main.evalScript(source, { name: '[stdin]', print: getOption('--print') });
  });
}

/** Makes the script's name in process.argv absolute. */
function resolveScript() {
  if (getOption('--entry-url') || process.argv[1].startsWith('-')) return;
  try {
    process.argv[1] = require('path').resolve(process.argv[1]);
  } catch {
    // The working folder is gone, which the loader reports.
  }
}

/** Joins the parent's channel, and its cluster, when this process was forked. */
function joinParent() {
  if (ops.getenv('NODE_CHANNEL_FD') !== undefined) require('internal/child_process/forked').joinParent();
}

/** @param {string | undefined} script */
function chooseProgram(script) {
  const source = getOption('--eval');
  if (getOption('--test')) return () => require('internal/test_runner/main').run();
  const isInteractive = getOption('--interactive');
  if (source !== undefined && !isInteractive) {
    return () => main.evalScript(source, { name: '[eval]', print: getOption('--print') });
  }
  if (source === undefined && script && script !== '-') {
    resolveScript();
    return getOption('--check') ? () => require('internal/modules/check').checkFile(process.argv[1]) : main.runMain;
  }
  if (isInteractive || stdioKind(0) === 'tty') return () => require('internal/repl/main').start();
  return runStandardInput;
}

const DIAGNOSTIC_FLAGS = ['--cpu-prof', '--heap-prof', '--heapsnapshot-near-heap-limit', '--heapsnapshot-signal'];
const LOOP_FLAGS = ['--trace-loop', '--warn-blocked', '--why-alive'];

/** Starts the profilers that flags ask for. */
function startDiagnostics() {
  if (DIAGNOSTIC_FLAGS.some((name) => getOption(name))) require('internal/v8/flags').start();
}

hooks.prepareWorker = () => require('internal/worker/main').warmUp();
hooks.startWorker = (/** @type {number} */ port) => require('internal/worker/main').start(port);

hooks.start = () => {
  prepare();
  if (getOption('--permission')) require('internal/permission');
  startDiagnostics();
  if (LOOP_FLAGS.some((name) => getOption(name))) require('internal/loop_watch/flags').start();
  joinParent();
  if (ops.getenv('NODUS_WATCH_FD') !== undefined) require('internal/watch/loads').reportLoads();
  if (getOption('--watch') && !getOption('--test')) return require('internal/watch/main').watch();
  const program = chooseProgram(commandLine().args[0]);
  // The test runner passes preloads on to the processes that run the tests.
  if (!getOption('--test')) main.preload();
  program();
};

module.exports = { startDiagnostics };
