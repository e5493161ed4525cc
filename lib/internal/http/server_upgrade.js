// Hands a server's connection over to the listener of 'upgrade' or 'connect'.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = require('stream');

/** Stands in for a socket whose request still has a body to read: it carries only what follows that. */
class UpgradeStream extends Duplex {
  #socket;
  #request;

  /**
   * @param {any} socket
   * @param {any} request
   */
  constructor(socket, request) {
    super({ allowHalfOpen: socket.allowHalfOpen });
    this.#socket = socket;
    this.#request = request;
    socket.on('error', (/** @type {Error} */ error) => this.destroy(error)).on('close', () => this.destroy());
  }

  /** @param {Buffer} rest */
  accept(rest) {
    if (rest.length > 0) this.push(rest);
    this.#socket.on('data', (/** @type {Buffer} */ chunk) => this.push(chunk) || this.#socket.pause());
    this.#socket.on('end', () => this.push(null));
  }

  _read() {
    if (this.#request.complete) this.#socket.resume();
    else if (this.#request.readableFlowing === null) this.#request.resume();
  }

  /** @type {(chunk: Buffer, encoding: string, callback: Function) => void} */
  _write(chunk, encoding, callback) {
    this.#socket.write(chunk, encoding, callback);
  }

  /** @param {Function} callback */
  _final(callback) {
    this.#socket.end(callback);
  }

  /** @type {(error: Error | null, callback: Function) => void} */
  _destroy(error, callback) {
    this.#socket.destroy();
    if (!this.#request.complete) this.#request.destroy(error);
    callback(error);
  }
}

/**
 * Returns what takes the bytes that follow the request.
 * @param {any} connection
 * @param {any} request
 * @param {boolean} isWhole whether all of the request has arrived
 * @returns {{ accept(rest: Buffer): void }}
 */
function beginUpgrade(connection, request, isWhole) {
  const { server, socket } = connection;
  const announce = (/** @type {any} */ stream, /** @type {Buffer} */ head) => {
    if (!server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, stream, head)) socket.destroy();
  };
  const standIn = isWhole ? undefined : new UpgradeStream(socket, request);
  if (standIn) process.nextTick(announce, standIn, Buffer.alloc(0));
  return {
    accept(rest) {
      connection.release();
      socket.readableFlowing = null;
      if (standIn) standIn.accept(rest);
      else announce(socket, rest);
    },
  };
}

module.exports = { beginUpgrade };
