// How a program ends: its exit code, and the 'beforeExit' and 'exit' events.
'use strict';

const { getOption } = require('internal/options');
const { validateInteger } = require('internal/validators');

const core = binding('core');

/** @type {number | undefined} */
let exitCode;

Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    if (code === undefined || code === null) {
      exitCode = undefined;
      return;
    }
    const isNumeric = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
    const number = isNumeric ? Number(code) : code;
    validateInteger(number, 'code');
    exitCode = number | 0;
  },
});

process._exiting = false;

/** @param {number} status */
function emitExitOnce(status) {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', status);
}

/** @type {((ranToEnd: boolean) => void)[]} */
const lastJobs = [];

/**
 * Runs a job of the library's as the program ends, after its 'exit' listeners.
 * @param {(ranToEnd: boolean) => void} job
 */
function atExit(job) {
  lastJobs.push(job);
}

/** @param {boolean} [ranToEnd] whether the loop ran out of work */
function runLastJobs(ranToEnd = false) {
  for (const job of lastJobs.splice(0)) {
    try {
      job(ranToEnd);
    } catch (error) {
      core.write(2, `${process.argv0}: ${error.message}\n`);
    }
  }
}

/** @param {number} status */
function terminate(status) {
  if (lastJobs.length > 0) runLastJobs();
  try {
    hooks.saveCodeCache();
  } finally {
    core.exit(status | 0);
  }
  // A worker or an embedded runtime gets here, and V8 stops it at the first turn of the loop.
  for (;;);
}

process.reallyExit = terminate;

/** @param {[code?: number | string | null]} args */
process.exit = function exit(...args) {
  if (args.length > 0) process.exitCode = args[0];
  emitExitOnce(process.exitCode ?? 0);
  if (getOption('--trace-exit')) require('internal/process/methods').traceExit(process.exitCode ?? 0);
  process.reallyExit(process.exitCode ?? 0);
};

/**
 * Ends the program after an error that nothing handled.
 * @param {number} status
 */
function exitAfterError(status) {
  try {
    if (!process._exiting) exitCode = status;
    emitExitOnce(status);
  } finally {
    terminate(exitCode ?? status);
  }
}

hooks.beforeExit = () => {
  process.emit('beforeExit', exitCode ?? 0);
};

hooks.finish = () => {
  exitCode ??= hooks.unsettledStatus?.();
  try {
    emitExitOnce(exitCode ?? 0);
  } catch (error) {
    hooks.uncaught(error);
  }
  native('engine').runMicrotasks();
  if (lastJobs.length > 0) runLastJobs(true);
  terminate(exitCode ?? 0);
};

module.exports = { atExit, runLastJobs, exitAfterError };
