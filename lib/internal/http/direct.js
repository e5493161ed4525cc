// Writes a whole message to a socket in one op, past its stream.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope, tracking } = require('internal/async_scope');
const { errnoError } = require('internal/errors/system');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream_handle');
const { nextTick } = require('internal/tasks/ticks');
const { noop } = require('internal/util/functions');

const ops = binding('http');
const { write, _write, _writeGeneric } = Socket.prototype;

/** As in internal/binding/http/send.go. */
const POSTPONED = -32768;

/** The stream lends larger buffers to Go, where this path would copy what has to wait. */
const MAX_DIRECT_BYTES = 64 * 1024;

/**
 * Whether nothing could tell the difference: no write is waiting, and nobody has replaced the socket's methods.
 * @param {any} socket
 * @param {string | Uint8Array | undefined} body
 */
function canSendDirectly(socket, body) {
  if (socket.write !== write || socket._write !== _write || socket._writeGeneric !== _writeGeneric) return false;
  if (socket.connecting || socket.secureConnecting) return false;
  if (typeof body === 'object' && body.length > MAX_DIRECT_BYTES) return false;
  return (
    socket._handle instanceof StreamHandle && socket.writable && socket.writableLength + socket.writableCorked === 0
  );
}

/**
 * For each message that waits for the rest of its batch: its handle, done, subject and scope.
 * @type {any[]}
 */
const postponed = [];
const CELLS = 4;
let postponedCount = 0;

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
  const handle = socket._handle;
  follow(handle, ops.send(handle.id, head, body, tail), done, subject);
}

/**
 * Like sendDirectly, with the body framed as one chunk.
 * @type {typeof sendDirectly}
 */
function sendChunkDirectly(socket, head, body, tail, done, subject) {
  const handle = socket._handle;
  follow(handle, ops.sendChunk(handle.id, head, body, tail), done, subject);
}

/** @type {(handle: any, status: number, done: Function, subject: unknown) => void} */
function follow(handle, status, done, subject) {
  if (status === 0) {
    if (done !== noop) nextTick(done, subject);
    return;
  }
  const scope = tracking.active ? captureScope('WRITEWRAP', { handle }) : undefined;
  if (status !== POSTPONED) {
    conclude(handle, status, done, subject, scope);
    return;
  }
  const at = CELLS * postponedCount++;
  postponed[at] = handle;
  postponed[at + 1] = done;
  postponed[at + 2] = subject;
  postponed[at + 3] = scope;
}

/** @type {(handle: any, status: number, done: Function, subject: unknown, scope: any) => void} */
function conclude(handle, status, done, subject, scope) {
  if (status > 0) {
    handle.afterWrite(status, (/** @type {number} */ outcome) => conclude(handle, outcome, done, subject, scope));
    return;
  }
  const error = status < 0 ? errnoError(status, 'write') : undefined;
  enterScope(scope);
  if (done !== noop) nextTick(done, subject, error);
  if (error) handle.owner.destroy(error);
  exitScope(scope);
  destroyScope(scope);
}

ops.reportPostponedTo((/** @type {number} */ count, /** @type {number[]} */ exceptions) => {
  const end = CELLS * count;
  for (let at = 0; at < end; at += CELLS) {
    const status = exceptions.length > 0 && exceptions[0] * CELLS === at ? exceptions.splice(0, 2)[1] : 0;
    conclude(postponed[at], status, postponed[at + 1], postponed[at + 2], postponed[at + 3]);
  }
  postponedCount -= count;
  const kept = CELLS * postponedCount;
  for (let at = 0; at < kept + end; at++) postponed[at] = at < kept ? postponed[at + end] : undefined;
});

module.exports = { canSendDirectly, sendChunkDirectly, sendDirectly };
