// The errors of worker threads and ports.
'use strict';

const { defineError } = require('internal/errors');

const URL_HINTS = [
  ['file://', ' Wrap file:// URLs with `new URL`.'],
  ['data:text/javascript', ' Wrap data: URLs with `new URL`.'],
];

/** @param {string} path */
function describeBadPath(path) {
  const hint = URL_HINTS.find(([start]) => path.startsWith(start))?.[1] ?? '';
  const rule = "must be an absolute path or a relative path starting with './' or '../'.";
  return `The worker script or module filename ${rule}${hint} Received "${path}"`;
}

module.exports = {
  ERR_CLOSED_MESSAGE_PORT: defineError('ERR_CLOSED_MESSAGE_PORT', Error, 'Cannot send data on closed MessagePort'),
  ERR_CONSTRUCT_CALL_INVALID: defineError('ERR_CONSTRUCT_CALL_INVALID', TypeError, 'Illegal constructor'),
  ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE: defineError(
    'ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE',
    Error,
    'A message object could not be deserialized successfully in the target vm.Context',
  ),
  ERR_WORKER_INIT_FAILED: defineError(
    'ERR_WORKER_INIT_FAILED',
    Error,
    (reason) => `Worker initialization failure: ${reason}`,
  ),
  ERR_WORKER_MESSAGING_ERRORED: defineError(
    'ERR_WORKER_MESSAGING_ERRORED',
    Error,
    'The destination thread threw an error while processing the message',
  ),
  ERR_WORKER_MESSAGING_FAILED: defineError(
    'ERR_WORKER_MESSAGING_FAILED',
    Error,
    'Cannot find the destination thread or listener',
  ),
  ERR_WORKER_MESSAGING_SAME_THREAD: defineError(
    'ERR_WORKER_MESSAGING_SAME_THREAD',
    Error,
    'Cannot send a message to the same thread',
  ),
  ERR_WORKER_MESSAGING_TIMEOUT: defineError(
    'ERR_WORKER_MESSAGING_TIMEOUT',
    Error,
    'Sending a message to another thread timed out',
  ),
  ERR_WORKER_NOT_RUNNING: defineError('ERR_WORKER_NOT_RUNNING', Error, 'Worker instance not running'),
  ERR_WORKER_OUT_OF_MEMORY: defineError(
    'ERR_WORKER_OUT_OF_MEMORY',
    Error,
    'Worker terminated due to reaching memory limit: JS heap out of memory',
  ),
  ERR_WORKER_PATH: defineError('ERR_WORKER_PATH', TypeError, describeBadPath),
  ERR_WORKER_UNSERIALIZABLE_ERROR: defineError(
    'ERR_WORKER_UNSERIALIZABLE_ERROR',
    Error,
    'Serializing an uncaught exception failed',
  ),
  ERR_WORKER_UNSUPPORTED_OPERATION: defineError(
    'ERR_WORKER_UNSUPPORTED_OPERATION',
    TypeError,
    (what) => `${what} is not supported in workers`,
  ),
};
