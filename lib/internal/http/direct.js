// Writes a whole message to a socket in one op, past its stream.
'use strict';

const { errnoError } = require('internal/errors/system');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream_handle');

const ops = binding('http');
const { write, _write } = Socket.prototype;

/** The stream lends larger buffers to Go, where this path would copy what has to wait. */
const MAX_DIRECT_BYTES = 64 * 1024;

/**
 * Whether nothing could tell the difference: no write is waiting, and nobody has replaced the socket's methods.
 * @param {any} socket
 * @param {string | Uint8Array | undefined} body
 */
function canSendDirectly(socket, body) {
  if (socket.write !== write || socket._write !== _write || socket.connecting || socket.secureConnecting) return false;
  if (typeof body === 'object' && body.length > MAX_DIRECT_BYTES) return false;
  return (
    socket._handle instanceof StreamHandle && socket.writable && socket.writableLength + socket.writableCorked === 0
  );
}

/**
 * @template T
 * @param {any} socket
 * @param {string} head one byte for each character, as is the tail
 * @param {string | Uint8Array | undefined} body
 * @param {string | undefined} tail
 * @param {(subject: T, error?: Error) => void} done never runs during the call
 * @param {T} subject
 */
function sendDirectly(socket, head, body, tail, done, subject) {
  const status = ops.send(socket._handle.id, head, body, tail);
  if (status === 0) process.nextTick(done, subject);
  else awaitOutcome(socket, status, done, subject);
}

/** @type {(socket: any, status: number, done: Function, subject: unknown) => void} */
function awaitOutcome(socket, status, done, subject) {
  if (status > 0) {
    socket._handle.afterWrite(status, (/** @type {number} */ outcome) => awaitOutcome(socket, outcome, done, subject));
    return;
  }
  const error = status < 0 ? errnoError(status, 'write') : undefined;
  process.nextTick(done, subject, error);
  if (error) socket.destroy(error);
}

module.exports = { canSendDirectly, sendDirectly };
