// Sending signals, and turning those that arrive into events of the process.
'use strict';

const { captureScope, runInScope } = require('internal/async_scope');
const { ERR_INVALID_ARG_TYPE, ERR_UNKNOWN_SIGNAL } = require('internal/errors');
const { errnoError } = require('internal/errors/system');
const { signals } = require('internal/os/constants');
const { dispose } = require('internal/resources');
const { isInt32 } = require('internal/validators');

const ops = binding('process');

const NOT_FATAL = [
  'SIGCHLD',
  'SIGCONT',
  'SIGPIPE',
  'SIGSTOP',
  'SIGTSTP',
  'SIGTTIN',
  'SIGTTOU',
  'SIGURG',
  'SIGUSR1',
  'SIGWINCH',
  'SIGXFSZ',
];

/** @type {Map<string, number>} */
const watchers = new Map();

const LONGEST_DELIVERY = 1000;

/**
 * Go hands a signal over through another thread. These timers keep the loop alive for one that the process sent itself.
 * @type {Map<number, { close(): unknown }>}
 */
const sentToSelf = new Map();

/** @param {string} name */
function watch(name) {
  const number = signals[name];
  if (number === undefined || watchers.has(name)) return;
  const scope = captureScope('SIGNALWRAP', {});
  try {
    watchers.set(
      name,
      ops.watchSignal(number, () => {
        sentToSelf.get(number)?.close();
        hooks.onSignal?.(name);
        runInScope(scope, process.emit, process, name, name, number);
      }),
    );
  } catch (error) {
    throw error.syscall ? errnoError(error.errno, error.syscall) : error;
  }
}

/** @param {string} name */
function unwatch(name) {
  if (!watchers.has(name) || process.listenerCount(name) > 0) return;
  dispose(watchers.get(name));
  watchers.delete(name);
  sentToSelf.get(signals[name])?.close();
}

/**
 * @param {any} pid
 * @param {any} [signal]
 */
function kill(pid, signal) {
  if (pid === null || typeof pid === 'symbol' || !isInt32(Number(pid)))
    throw ERR_INVALID_ARG_TYPE('pid', 'number', pid);
  const number = isInt32(signal) ? signal : signals[signal || 'SIGTERM'];
  if (number === undefined) throw ERR_UNKNOWN_SIGNAL(signal);
  const status = process._kill(pid, number);
  if (status) throw errnoError(status, 'kill');
  return true;
}

/** @type {(pid: number | string, signal: number) => number} */
function _kill(pid, signal) {
  if (Number(pid) === process.pid && signal !== 0) expectOwnSignal(signal);
  return ops.kill(Number(pid), signal);
}

/** @param {number} signal */
function expectOwnSignal(signal) {
  const isThis = (/** @type {string} */ name) => signals[name] === signal;
  if ([...watchers.keys()].some(isThis)) {
    sentToSelf.get(signal)?.close();
    sentToSelf.set(
      signal,
      require('timers').setTimeout(() => {}, LONGEST_DELIVERY),
    );
  } else if (!NOT_FATAL.some(isThis)) {
    require('internal/process/exit').runLastJobs();
  }
}

module.exports = { _kill, kill, unwatch, watch };
