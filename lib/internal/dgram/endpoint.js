// The state behind a dgram.Socket: its handle, and the work that waits for it to be bound.
'use strict';

const { UDP } = require('internal/dgram/handle');
const { errnoDescription, errnoName, errnos } = require('internal/errors/errno');
const { SystemError, addressError, errnoError } = require('internal/errors/system');
const errors = require('internal/net/errors');
const { BindFlags } = require('internal/net/handle');
const { isIP } = require('internal/net/ip');
const sharing = require('internal/net/sharing');
const { descriptorType } = require('internal/net/stream_handle');
const { isUint32 } = require('internal/validators');

/** @type {(host: string, family: number, callback: Function) => void} */
function defaultLookup(host, family, callback) {
  if (isIP(host) === 0) require('dns').lookup(host, family, callback);
  else process.nextTick(callback, null, host);
}

class Endpoint {
  /** @type {UDP | null} */
  handle = null;
  /** @type {'unbound' | 'binding' | 'bound'} */
  binding = 'unbound';
  /** @type {'disconnected' | 'connecting' | 'connected'} */
  connection = 'disconnected';
  /** @type {(() => void)[]} */
  #waiting = [];
  #socket;
  #options;
  #family;

  /**
   * @param {any} socket
   * @param {any} options already checked
   */
  constructor(socket, options) {
    this.#socket = socket;
    this.#options = options;
    this.#family = options.type === 'udp6' ? 6 : 4;
    this.#attach(new UDP());
  }

  get hasWaitingWork() {
    return this.#waiting.length > 0;
  }

  /** Returns the handle, unless the socket is closed. */
  running() {
    if (!this.handle) throw errors.ERR_SOCKET_DGRAM_NOT_RUNNING();
    return this.handle;
  }

  /** @param {UDP} handle */
  #attach(handle) {
    if (this.handle?.hasRef() === false) handle.unref();
    this.handle?.close();
    this.handle = handle;
    handle.owner = this.#socket;
    handle.onmessage = (status, message, sender) => this.#receive(status, message, sender);
  }

  /** @type {(status: number, message: Buffer, sender: any) => void} */
  #receive(status, message, sender) {
    if (status) {
      this.#socket.emit('error', errnoError(status, 'recvmsg'));
    } else if (!this.#options.receiveBlockList?.check(sender.address, sender.family)) {
      sender.size = message.length;
      this.#socket.emit('message', message, sender);
    }
  }

  /**
   * Calls back with the address, unless the socket is closed by then.
   * @param {string | undefined} host loopback if empty
   * @param {(error: Error | null, address: string) => void} callback
   */
  resolve(host, callback) {
    const lookup = this.#options.lookup ?? defaultLookup;
    lookup(host || (this.#family === 6 ? '::1' : '127.0.0.1'), this.#family, (error, address) => {
      if (this.handle) callback(error, address);
    });
  }

  /**
   * Returns an error if nothing may be sent to the address.
   * @param {string} address
   */
  refusalToSend(address) {
    return this.#options.sendBlockList?.check(address, `ipv${isIP(address)}`) ? errors.ERR_IP_BLOCKED(address) : null;
  }

  /**
   * Runs work once the socket is bound, binding it to a free port if need be. A failed bind drops the work.
   * @param {() => void} work
   */
  whenBound(work) {
    if (this.binding === 'unbound') this.#socket.bind({ port: 0, exclusive: true });
    if (this.binding === 'bound' && !this.hasWaitingWork) work();
    else this.#waiting.push(work);
  }

  /** @param {UDP} handle one that is bound already */
  adopt(handle) {
    this.#attach(handle);
    this.#startReceiving();
  }

  /** @type {(fd: number, exclusive: boolean) => void} */
  bindDescriptor(fd, exclusive) {
    if (sharing.cluster && !exclusive) {
      this.#askPrimary({ address: null, port: null, fd, flags: null }, (status) => errnoError(status, 'open'));
      return;
    }
    const type = descriptorType(fd);
    if (type !== 'UDP') throw errors.ERR_INVALID_FD_TYPE(type);
    const status = this.handle.open(fd);
    if (status) throw errnoError(status, 'open');
    this.#startReceiving();
  }

  /** @type {(host: string | undefined, port: number | undefined, exclusive: boolean) => void} */
  bindAddress(host, port, exclusive) {
    const { reuseAddr, reusePort, ipv6Only } = this.#options;
    const flags =
      (reuseAddr ? BindFlags.REUSE_ADDRESS : 0) |
      (reusePort ? BindFlags.REUSE_PORT : 0) |
      (ipv6Only ? BindFlags.IPV6_ONLY : 0);
    this.resolve(host || (this.#family === 6 ? '::' : '0.0.0.0'), (lookupError, address) => {
      const describe = (/** @type {number} */ status) => addressError(status, 'bind', address, port);
      if (lookupError) return this.#failBind(lookupError);
      if (sharing.cluster && !exclusive && !reusePort)
        return this.#askPrimary({ address, port, fd: -1, flags }, describe);
      const error = attempt(() => this.handle.bind(address, port, flags), describe);
      if (error) this.#failBind(error);
      else this.#startReceiving();
    });
  }

  /** @type {(place: object, describe: (status: number) => Error) => void} */
  #askPrimary(place, describe) {
    sharing.cluster._getServer(this.#socket, { ...place, addressType: this.#options.type }, (status, handle) => {
      if (!this.handle) handle?.close();
      else if (status) this.#failBind(describe(status));
      else this.adopt(handle);
    });
  }

  /** @param {Error} error */
  #failBind(error) {
    this.binding = 'unbound';
    this.#waiting = [];
    this.#socket.emit('error', error);
  }

  #startReceiving() {
    const { recvBufferSize, sendBufferSize } = this.#options;
    this.handle.recvStart();
    this.binding = 'bound';
    if (recvBufferSize) this.setBufferSize('receive', recvBufferSize);
    if (sendBufferSize) this.setBufferSize('send', sendBufferSize);
    this.#socket.emit('listening');
    for (const work of this.#waiting.splice(0)) if (this.handle) work();
  }

  /** @type {(direction: 'receive' | 'send', size: number) => void} */
  setBufferSize(direction, size) {
    if (!isUint32(size)) throw errors.ERR_SOCKET_BAD_BUFFER_SIZE();
    checkBufferSize(
      direction,
      size >= 2 ** 31 ? errnos.EINVAL : this.running().setOption(`${direction}BufferSize`, size),
    );
  }

  /** @param {'receive' | 'send'} direction */
  getBufferSize(direction) {
    return checkBufferSize(direction, this.running().getOption(`${direction}BufferSize`));
  }
}

/** @type {(direction: string, result: number) => number} */
function checkBufferSize(direction, result) {
  if (result >= 0) return result;
  const syscall = `uv_${direction === 'send' ? 'send' : 'recv'}_buffer_size`;
  const info = { errno: result, code: errnoName(result), message: errnoDescription(result), syscall };
  throw new SystemError('ERR_SOCKET_BUFFER_SIZE', 'Could not get or set buffer size', info);
}

/**
 * Runs an op that takes an address, and returns what the kernel or the host had against it.
 * @param {() => number} op
 * @param {(status: number) => Error} describe
 * @returns {Error | null}
 */
function attempt(op, describe) {
  try {
    const status = op();
    return status < 0 ? describe(status) : null;
  } catch (refusal) {
    return refusal;
  }
}

module.exports = { Endpoint, attempt };
