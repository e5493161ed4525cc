// Reads the stdio option, and describes a program to Go.
'use strict';

const { ERR_INVALID_SYNC_FORK_INPUT, ERR_IPC_ONE_PIPE } = require('internal/child_process/errors');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');

// As in internal/binding/child.
const IGNORED = -1;
const PIPED = -2;

/**
 * Returns an entry for each of the child's descriptors, and at least three.
 * @param {unknown} stdio
 * @returns {any[]}
 */
function expandStdio(stdio) {
  if (stdio === 'pipe' || stdio === 'ignore' || stdio === 'inherit' || stdio === 'overlapped') {
    return [stdio, stdio, stdio];
  }
  if (!Array.isArray(stdio)) throw ERR_INVALID_ARG_VALUE('stdio', stdio);
  const entries = Array.from({ length: Math.max(stdio.length, 3) }, (_, i) => stdio[i] ?? (i < 3 ? 'pipe' : 'ignore'));
  if (entries.indexOf('ipc') !== entries.lastIndexOf('ipc')) throw ERR_IPC_ONE_PIPE();
  return entries;
}

/**
 * Returns the parent's descriptor that an entry stands for, or IGNORED or PIPED.
 * @type {(entry: any, index: number) => number}
 */
function toDescriptor(entry, index) {
  if (entry === 'ignore') return IGNORED;
  if (entry === 'inherit') return index;
  if (entry === 'pipe' || entry === 'overlapped' || entry === 'ipc' || (typeof entry === 'number' && entry < 0)) {
    return PIPED;
  }
  const fd = [entry, entry.fd, entry.handle?.fd, entry._handle?.fd].find((found) => typeof found === 'number');
  if (fd >= 0) return fd;
  if (typeof entry !== 'string' && !ArrayBuffer.isView(entry)) throw ERR_INVALID_ARG_VALUE('stdio', entry);
  throw ERR_INVALID_SYNC_FORK_INPUT(require('internal/util/inspect').inspect(entry));
}

/**
 * @param {any} request what ChildProcess#spawn takes
 * @param {any[]} entries from expandStdio
 * @param {string[]} [addedPairs] more environment variables
 */
function toCommand(request, entries, addedPairs = []) {
  const { file, args = [], envPairs, cwd, detached, uid, gid } = request;
  return {
    file,
    args: args.map(String),
    env: envPairs === undefined ? addedPairs : addedPairs.concat(envPairs),
    inheritEnv: envPairs === undefined,
    cwd,
    stdio: entries.map(toDescriptor),
    detached: Boolean(detached),
    uid: typeof uid === 'number' ? uid >>> 0 : undefined,
    gid: typeof gid === 'number' ? gid >>> 0 : undefined,
  };
}

module.exports = { PIPED, expandStdio, toCommand };
