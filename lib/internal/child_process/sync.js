// Runs a program to its end while the loop waits.
'use strict';

const { Buffer } = require('buffer');
const { ERR_IPC_SYNC_FORK, spawnError } = require('internal/child_process/errors');
const { signalName, signalNumber } = require('internal/child_process/signal_names');
const { PIPED, expandStdio, toCommand } = require('internal/child_process/stdio');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');

const ops = binding('child');

// In what spawnSync returns, after the errno, pid, status and signal.
const FIRST_OUTPUT = 4;

/** @type {(input: any, encoding: string | undefined) => Uint8Array | string | null} */
function readInput(input, encoding) {
  if (!input) return null;
  if (typeof input === 'string') return encoding === undefined ? input : Buffer.from(input, encoding);
  if (ArrayBuffer.isView(input)) return /** @type {Uint8Array} */ (input);
  throw ERR_INVALID_ARG_TYPE('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
}

/** @param {any} request from readSpawn */
function runSync(request) {
  const entries = expandStdio(request.stdio || 'pipe');
  if (entries.includes('ipc')) throw ERR_IPC_SYNC_FORK();
  const encoding = (request.encoding !== 'buffer' && request.encoding) || undefined;
  const input = readInput(request.input, encoding);
  if (input !== null) entries[0] = 'pipe';
  const command = toCommand(request, entries);
  const limits = {
    timeout: request.timeout,
    maxBuffer: request.maxBuffer || Number.POSITIVE_INFINITY,
    killSignal: signalNumber(request.killSignal ?? 'SIGTERM'),
  };
  /** @type {any[]} */
  const outcome = ops.spawnSync(command, limits, input);
  const { 0: errno, 1: pid, 2: status, 3: signal } = outcome;
  const decode = (/** @type {number} */ fd, /** @type {number} */ i) => {
    if (i === 0 || fd !== PIPED) return null;
    return encoding === undefined ? outcome[FIRST_OUTPUT + i] : outcome[FIRST_OUTPUT + i].toString(encoding);
  };
  const output = pid === 0 ? null : command.stdio.map(decode);
  const result = {
    status: pid === 0 || signal !== 0 ? null : status,
    signal: signalName(signal),
    output,
    pid,
    stdout: output?.[1],
    stderr: output?.[2],
  };
  return errno === 0 ? result : { error: spawnError(errno, 'spawnSync', request.file, request.args), ...result };
}

/**
 * @param {any} result from runSync
 * @param {string} command
 * @param {any} options
 */
function stdoutOrThrow(result, command, options) {
  const { error, status, stderr } = result;
  if (!options.stdio && stderr?.length > 0) process.stderr.write(stderr);
  if (!error && status === 0) return result.stdout;
  const complaint = stderr?.length > 0 ? `\n${stderr}` : '';
  throw Object.assign(error ?? new Error(`Command failed: ${command}${complaint}`), result);
}

module.exports = { runSync, stdoutOrThrow };
