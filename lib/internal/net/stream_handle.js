// The handles of connections and listeners.
'use strict';

const { Buffer } = require('buffer');
const { errnos } = require('internal/errors/errno');
const { Event, Handle } = require('internal/net/handle');
const { noop } = require('internal/util/functions');

const ops = binding('net');

/**
 * Mocking libraries replace a handle's connect(), and complete the request themselves.
 * @typedef {{ oncomplete(status: number): void }} ConnectRequest
 */

/** A buffer this large is lent to Go while it waits, where a smaller one is copied. */
const LEND_FROM = 64 * 1024;

// Shared by every call: the ops that fill it never re-enter JavaScript.
const measures = new Float64Array(4);

/** @param {string | Uint8Array} piece */
const isLarge = (piece) => typeof piece !== 'string' && piece.length >= LEND_FROM;

/** @param {string | undefined} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === undefined || encoding === 'utf-8';

/** A stream of bytes. A write returns zero if all of it went, an errno, or a ticket for afterWrite. */
class StreamHandle extends Handle {
  reading = false;
  /** @type {(this: StreamHandle, chunk: Buffer) => void} */
  ondata = noop;
  /**
   * Gets zero at the end of the data, or an errno.
   * @type {(this: StreamHandle, status: number) => void}
   */
  onend = noop;
  /** @type {((status: number) => void) | undefined} */
  #onShutdown;
  #finalRead = 0;
  #finalWritten = 0;

  get bytesRead() {
    return this.id === 0 ? this.#finalRead : this.#measure(0);
  }

  get bytesWritten() {
    return this.id === 0 ? this.#finalWritten : this.#measure(1);
  }

  get writeQueueSize() {
    return this.id === 0 ? 0 : this.#measure(2);
  }

  /** Milliseconds since a byte last moved. */
  get idleTime() {
    return this.id === 0 ? Number.POSITIVE_INFINITY : this.#measure(3);
  }

  /** @param {number} index */
  #measure(index) {
    ops.streamMeasure(this.id, measures);
    return measures[index];
  }

  readStart() {
    return this.id === 0 ? errnos.EINVAL : ops.streamReadStart(this.id);
  }

  readStop() {
    if (this.id !== 0) ops.streamReadStop(this.id);
    return 0;
  }

  /**
   * @param {string | Uint8Array} data
   * @param {string} [encoding]
   * @returns {number}
   */
  write(data, encoding) {
    if (this.id === 0) return errnos.EBADF;
    if (isLarge(data)) return ops.streamSendLent(this.id, [data]);
    if (typeof data !== 'string' || isUtf8(encoding)) return ops.streamSend(this.id, data);
    if (encoding === 'latin1' || encoding === 'ascii') return ops.streamSendLatin1(this.id, data);
    return this.write(Buffer.from(data, encoding));
  }

  /** @param {{ chunk: string | Uint8Array, encoding?: string }[]} entries */
  writev(entries) {
    if (this.id === 0) return errnos.EBADF;
    const pieces = entries.map(({ chunk, encoding }) =>
      typeof chunk !== 'string' || isUtf8(encoding) ? chunk : Buffer.from(chunk, encoding),
    );
    return pieces.some(isLarge) ? ops.streamSendLent(this.id, pieces) : ops.streamSendMany(this.id, pieces);
  }

  /** @param {(status: number) => void} callback runs unless this returns an errno */
  shutdown(callback) {
    const status = this.id === 0 ? errnos.ENOTCONN : ops.streamShutdown(this.id);
    if (status === 0) this.#onShutdown = callback;
    return status;
  }

  /** @param {Uint8Array} data to treat as if it had just been read */
  inject(data) {
    if (this.id !== 0) ops.streamInject(this.id, data);
  }

  /** @param {number} status zero or an errno, to treat as the end of the data */
  injectEnd(status) {
    if (this.id !== 0) ops.streamInjectEnd(this.id, status);
  }

  release() {
    ops.streamClose(this.id, measures);
    this.#finalRead = measures[0];
    this.#finalWritten = measures[1];
  }

  /** @type {(event: number, first: any, second: any) => void} */
  onEvent(event, first, second) {
    // An earlier event of the same phase may have closed the handle.
    if (event === Event.DATA) {
      if (this.id !== 0) this.ondata(first);
    } else if (event === Event.END) {
      if (this.id !== 0) this.onend(first);
    } else if (event === Event.SHUTDOWN) {
      this.#onShutdown(first);
    } else {
      super.onEvent(event, first, second);
    }
  }
}

/** A stream over a descriptor, which may connect or listen. */
class SocketHandle extends StreamHandle {
  /** @type {((status: number, connection?: SocketHandle) => void) | null} */
  onconnection = null;
  /** @type {ConnectRequest | undefined} */
  #connectRequest;

  /**
   * @param {number} status of the op that began connecting
   * @param {ConnectRequest} request completes unless that is an errno
   */
  awaitConnection(status, request) {
    if (status === 0) this.#connectRequest = request;
    return status;
  }

  /** Drops a failed or slow attempt, so that another address can be tried. */
  abandonConnect() {
    this.#connectRequest = undefined;
    if (this.id !== 0) ops.streamAbandonConnect(this.id);
  }

  /** @param {number} backlog */
  listen(backlog) {
    return this.id === 0 ? errnos.EBADF : ops.streamListen(this.id, backlog | 0);
  }

  /** @param {boolean} blocking whether writes wait until all their data is out */
  setBlocking(blocking) {
    if (this.id === 0) return errnos.EINVAL;
    ops.streamSetBlocking(this.id, Boolean(blocking));
    return 0;
  }

  /** @type {(event: number, first: any, second: any) => void} */
  onEvent(event, first, second) {
    if (event === Event.CONNECTION) {
      this.#accept(first, second);
    } else if (event === Event.CONNECTED) {
      const request = this.#connectRequest;
      this.#connectRequest = undefined;
      request?.oncomplete(first);
    } else {
      super.onEvent(event, first, second);
    }
  }

  /**
   * @param {number} status
   * @param {number | undefined} id
   */
  #accept(status, id) {
    let connection;
    if (status === 0) connection = this instanceof TCP ? new TCP(false, id) : new Pipe(false, id);
    if (this.id === 0) connection?.close();
    else this.onconnection(status, connection);
  }
}

class TCP extends SocketHandle {
  #isServer;

  /**
   * @param {boolean} [isServer]
   * @param {number} [id]
   */
  constructor(isServer = false, id = ops.newTCP()) {
    super(id, isServer ? 'TCPSERVERWRAP' : 'TCPWRAP');
    this.#isServer = isServer;
  }

  get resourceName() {
    return this.#isServer ? 'TCPServerWrap' : 'TCPSocketWrap';
  }

  /** @type {(address: string, port: number, flags?: number) => number} */
  bind(address, port, flags = 0) {
    return ops.streamBind(this.id, address, port, flags);
  }

  /** @type {(request: ConnectRequest, address: string, port: number) => number} */
  connect(request, address, port) {
    return this.id === 0 ? errnos.EBADF : this.awaitConnection(ops.streamConnect(this.id, address, port), request);
  }

  /** @param {boolean} enable */
  setNoDelay(enable) {
    return this.id === 0 ? errnos.EBADF : ops.streamSetNoDelay(this.id, enable);
  }

  /** @type {(enable: boolean, seconds: number) => number} */
  setKeepAlive(enable, seconds) {
    return this.id === 0 ? errnos.EBADF : ops.streamSetKeepAlive(this.id, enable, seconds | 0);
  }

  /** Makes close() send a reset. */
  resetOnClose() {
    return this.id === 0 ? errnos.EBADF : ops.streamResetOnClose(this.id);
  }
}

/** A Unix socket or a pipe. */
class Pipe extends SocketHandle {
  /**
   * @param {boolean} [receivesDescriptors]
   * @param {number} [id]
   */
  constructor(receivesDescriptors = false, id = ops.newPipe(receivesDescriptors), asyncType = 'PIPEWRAP') {
    super(id, asyncType);
  }

  get resourceName() {
    return 'PipeWrap';
  }

  /** @param {string} path */
  bind(path) {
    return ops.streamBindPath(this.id, path);
  }

  /** @type {(request: ConnectRequest, path: string) => number} */
  connect(request, path) {
    return this.awaitConnection(ops.streamConnectPath(this.id, path), request);
  }

  /** @param {number} bits to add to the mode of the socket's file */
  addPermissions(bits) {
    return ops.streamAddPermissions(this.id, bits);
  }

  /**
   * Passes a copy of a descriptor along with the data, so the caller may close its own at once.
   * @param {string | Uint8Array} data
   * @param {number} fd
   */
  writeWithDescriptor(data, fd) {
    return this.id === 0 ? errnos.EBADF : ops.streamSendWithDescriptor(this.id, data, fd);
  }

  /** Returns the oldest descriptor that came with the data, or -1. */
  takeDescriptor() {
    return this.id === 0 ? -1 : ops.streamTakeDescriptor(this.id);
  }
}

/**
 * Returns a handle that owns a socket or pipe of any type, or an errno.
 * @param {number} fd
 * @param {boolean} [isServer]
 * @param {string} [type]
 * @returns {any}
 */
function adoptDescriptor(fd, isServer = false, type = ops.descriptorType(fd)) {
  let handle;
  if (type === 'TCP') handle = new TCP(isServer);
  else if (type === 'PIPE') handle = new Pipe();
  else if (type === 'UDP') handle = new (require('internal/dgram/handle').UDP)();
  else return errnos.EINVAL;
  const status = handle.open(fd);
  if (status === 0) return handle;
  handle.close();
  return status;
}

module.exports = { Pipe, StreamHandle, TCP, adoptDescriptor, descriptorType: ops.descriptorType };
