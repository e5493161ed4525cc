// Destroying a stream of any kind by whatever means it has.
'use strict';

const { AbortError } = require('internal/errors');
const status = require('internal/streams/status');
const { nextTick } = require('internal/tasks/ticks');

/** @param {any} stream */
const isUnfinished = (stream) => status.isReadable(stream) || status.isWritable(stream);

/** @type {(stream: any, error: unknown) => void} */
function emitEnding(stream, error) {
  if (error) stream.emit('error', error);
  nextTick(() => stream.emit('close'));
}

/** @type {(stream: any, reason?: unknown) => void} */
function destroyAny(stream, reason) {
  if (!stream || status.isDestroyed(stream)) return;
  const error = !reason && isUnfinished(stream) ? new AbortError() : reason;
  const request = [stream, stream.req].find(status.isClientRequest);
  if (status.isServerRequest(stream)) {
    // The response still needs the socket.
    stream.socket = null;
    stream.destroy(error);
  } else if (request !== undefined) request.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else nextTick(emitEnding, stream, error);
  if (!stream.destroyed) stream[status.kIsDestroyed] = true;
}

module.exports = { destroyAny };
