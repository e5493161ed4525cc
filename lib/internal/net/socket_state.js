// What a net.Socket keeps to itself, and the link between it and its handle.
'use strict';

const { errnoError } = require('internal/errors/system');

const kState = Symbol('socketState');

class SocketState {
  /** @type {any} */
  handle = null;
  /** The counts of a handle that has been closed. */
  bytesRead = 0;
  bytesWritten = 0;
  noDelay = false;
  keepAlive = false;
  keepAliveSeconds = 0;
  /** @type {number | undefined} */
  typeOfService;
  /** @type {any} */
  blockList;
  /** @type {import('internal/net/idle_timer').IdleTimer | undefined} */
  idleTimer;
  /** @type {import('internal/net/buffer_reader').BufferReader | undefined} */
  bufferReader;
  /**
   * The connection being made.
   * @type {{ cancel(): void } | undefined}
   */
  dialer;
  resetOnClose = false;
  endedByPeer = false;
  awaitsConnectionToRead = false;
}

/**
 * @this {any}
 * @param {Buffer} chunk
 */
function onData(chunk) {
  const socket = this.owner;
  if (socket.destroyed) return;
  const { idleTimer, bufferReader } = socket[kState];
  idleTimer?.resume();
  if (bufferReader === undefined) {
    if (!socket.push(chunk)) stopReading(socket);
  } else {
    bufferReader.accept(chunk);
    if (bufferReader.paused) stopReading(socket);
  }
}

/**
 * @this {any}
 * @param {number} status
 */
function onEnd(status) {
  const socket = this.owner;
  const { bufferReader } = socket[kState];
  if (status < 0) {
    socket.destroy(errnoError(status, 'read'));
  } else if (bufferReader !== undefined) {
    bufferReader.accept(null);
  } else {
    socket.push(null);
    // A socket that nobody reads still ends, if it holds no data.
    socket.read(0);
  }
}

/**
 * Makes a handle deliver to a socket.
 * @param {any} socket
 * @param {any} handle
 */
function attachHandle(socket, handle) {
  socket._handle = handle;
  handle.owner = socket;
  handle.ondata = onData;
  handle.onend = onEnd;
}

/** @param {any} socket */
function startReading(socket) {
  const handle = socket._handle;
  if (handle.reading) return;
  handle.reading = true;
  const status = handle.readStart();
  if (status) socket.destroy(errnoError(status, 'read'));
}

/** @param {any} socket */
function stopReading(socket) {
  const handle = socket._handle;
  if (!handle?.reading) return;
  handle.reading = false;
  handle.readStop();
}

/**
 * Gives a new connection the options that were set before it had a descriptor.
 * @param {any} socket
 */
function applySocketOptions(socket) {
  const { handle, noDelay, keepAlive, keepAliveSeconds, typeOfService } = socket[kState];
  if (noDelay) handle.setNoDelay?.(true);
  if (keepAlive) handle.setKeepAlive?.(true, keepAliveSeconds);
  if (typeOfService === undefined || !handle.setNoDelay) return;
  const status = handle.setOption('typeOfService', typeOfService);
  if (status) socket.emit('error', errnoError(status, 'setTypeOfService'));
}

module.exports = { SocketState, applySocketOptions, attachHandle, kState, startReading, stopReading };
