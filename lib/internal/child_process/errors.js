// The errors of child processes and their channels.
'use strict';

const { defineError } = require('internal/errors');
const { errnoError } = require('internal/errors/system');

/**
 * The error of a program that could not start, or was stopped.
 * @type {(errno: number, call: string, file: string, args: string[]) => CodedError}
 */
function spawnError(errno, call, file, args) {
  return Object.assign(errnoError(errno, `${call} ${file}`), { path: file, spawnargs: args.slice(1) });
}

module.exports = {
  spawnError,
  ERR_CHILD_CLOSED_BEFORE_REPLY: defineError(
    'ERR_CHILD_CLOSED_BEFORE_REPLY',
    Error,
    'Child closed before reply received',
  ),
  ERR_CHILD_PROCESS_IPC_REQUIRED: defineError(
    'ERR_CHILD_PROCESS_IPC_REQUIRED',
    Error,
    (name) => `Forked processes must have an IPC channel, missing value 'ipc' in ${name}`,
  ),
  ERR_CHILD_PROCESS_STDIO_MAXBUFFER: defineError(
    'ERR_CHILD_PROCESS_STDIO_MAXBUFFER',
    RangeError,
    (name) => `${name} maxBuffer length exceeded`,
  ),
  ERR_INVALID_HANDLE_TYPE: defineError('ERR_INVALID_HANDLE_TYPE', TypeError, 'This handle type cannot be sent'),
  ERR_INVALID_SYNC_FORK_INPUT: defineError(
    'ERR_INVALID_SYNC_FORK_INPUT',
    TypeError,
    (shown) => `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${shown}`,
  ),
  ERR_IPC_CHANNEL_CLOSED: defineError('ERR_IPC_CHANNEL_CLOSED', Error, 'Channel closed'),
  ERR_IPC_DISCONNECTED: defineError('ERR_IPC_DISCONNECTED', Error, 'IPC channel is already disconnected'),
  ERR_IPC_ONE_PIPE: defineError('ERR_IPC_ONE_PIPE', Error, 'Child process can have only one IPC pipe'),
  ERR_IPC_SYNC_FORK: defineError('ERR_IPC_SYNC_FORK', Error, 'IPC cannot be used with synchronous forks'),
};
