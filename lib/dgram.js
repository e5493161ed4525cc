// node:dgram: UDP sockets.
'use strict';

const { channel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { Endpoint, attempt } = require('internal/dgram/endpoint');
const { UDP } = require('internal/dgram/handle');
const { send } = require('internal/dgram/send');
const { ERR_MISSING_ARGS } = require('internal/errors');
const { errnos } = require('internal/errors/errno');
const { addressError, errnoError } = require('internal/errors/system');
const errors = require('internal/net/errors');
const { extend } = require('internal/util/extend');
const validators = require('internal/validators');

const { validateNumber, validateString } = validators;

const kEndpoint = Symbol('endpoint');
const socketChannel = channel('udp.socket');

/** @param {any} options */
function validateOptions(options) {
  for (const name of ['recvBufferSize', 'sendBufferSize']) {
    if (options[name]) validators.validateUint32(options[name], `options.${name}`);
  }
  for (const name of ['receiveBlockList', 'sendBlockList']) {
    if (options[name]) require('internal/net/block_list').validateBlockList(options[name], `options.${name}`);
  }
  if (options.lookup !== undefined) validators.validateFunction(options.lookup, 'lookup');
  if (options.type !== 'udp4' && options.type !== 'udp6') throw errors.ERR_SOCKET_BAD_TYPE();
  validators.validateAbortSignal(options.signal, 'options.signal');
}

/**
 * @this {any}
 * @param {any} type 'udp4', 'udp6' or options
 * @param {Function} [listener]
 */
function Socket(type, listener) {
  EventEmitter.call(this);
  const options = typeof type === 'object' ? { ...type } : { type };
  validateOptions(options);
  Object.assign(this, { type: options.type, [kEndpoint]: new Endpoint(this, options) });
  initListeners(this, listener, options.signal);
}

/** @type {(socket: any, listener: unknown, signal: any) => void} */
function initListeners(socket, listener, signal) {
  if (typeof listener === 'function') socket.on('message', listener);
  const closeIfOpen = () => socket._handle && socket.close();
  if (signal?.aborted) closeIfOpen();
  else if (signal) require('internal/net/listen').closeOnAbort(socket, signal, closeIfOpen);
  if (socketChannel.hasSubscribers) socketChannel.publish({ socket });
}

/** @type {(status: number, syscall: string) => void} */
function check(status, syscall) {
  if (status) throw errnoError(status, syscall);
}

/**
 * Calls back when the socket is bound, unless this attempt fails.
 * @type {(socket: any, callback: Function) => void}
 */
function awaitListening(socket, callback) {
  const forget = () => socket.off('listening', succeed).off(EventEmitter.errorMonitor, forget);
  const succeed = () => callback.call(forget());
  socket.on('listening', succeed).on(EventEmitter.errorMonitor, forget);
}

/** @type {(socket: any, port: number, host: string, callback?: Function) => void} */
function connectTo(socket, port, host, callback) {
  const endpoint = socket[kEndpoint];
  if (callback) socket.once('connect', callback);
  endpoint.resolve(host, (/** @type {Error} */ lookupError, /** @type {string} */ address) => {
    const describe = (/** @type {number} */ status) => addressError(status, 'connect', host, port);
    const error =
      lookupError || endpoint.refusalToSend(address) || attempt(() => endpoint.handle.connect(address, port), describe);
    endpoint.connection = error ? 'disconnected' : 'connected';
    process.nextTick(() => {
      if (!error) socket.emit('connect');
      else if (!callback) socket.emit('error', error);
      else callback.call(socket.off('connect', callback), error);
    });
  });
}

/** @param {any} socket */
function connectedHandle(socket) {
  if (socket[kEndpoint].connection !== 'connected') throw errors.ERR_SOCKET_DGRAM_NOT_CONNECTED();
  return socket[kEndpoint].running();
}

/** @type {(socket: any, syscall: string, group: string, device?: string) => void} */
function changeMembership(socket, syscall, group, device) {
  const handle = socket[kEndpoint].running();
  if (!group) throw ERR_MISSING_ARGS('multicastAddress');
  check(handle.setMembership(syscall.startsWith('add'), group, device), syscall);
}

/** @type {(socket: any, syscall: string, source: string, group: string, device?: string) => void} */
function changeSourceMembership(socket, syscall, source, group, device) {
  const handle = socket[kEndpoint].running();
  validateString(source, 'sourceAddress');
  validateString(group, 'groupAddress');
  check(source ? handle.setMembership(syscall.startsWith('add'), group, device, source) : errnos.EINVAL, syscall);
}

/** @type {(socket: any, syscall: string, option: string, hops: number, fewest: number) => number} */
function setHopLimit(socket, syscall, option, hops, fewest) {
  validateNumber(hops, 'ttl');
  check(
    hops >= fewest && hops <= 255 ? socket[kEndpoint].running().setOption(option, hops | 0) : errnos.EINVAL,
    syscall,
  );
  return hops;
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const methods = {
  get _handle() {
    return this[kEndpoint]?.handle;
  },

  /** @param {any[]} args */
  bind(...args) {
    const endpoint = this[kEndpoint];
    endpoint.running();
    if (endpoint.binding !== 'unbound') throw errors.ERR_SOCKET_ALREADY_BOUND();
    endpoint.binding = 'binding';
    if (typeof args.at(-1) === 'function') awaitListening(this, args.pop());
    const [first, second] = args;
    const { port, address, fd, exclusive } =
      typeof first === 'object' && first ? first : { port: first, address: second, fd: 0, exclusive: false };
    if (first instanceof UDP) endpoint.adopt(first);
    else if (validators.isInt32(fd) && fd > 0) endpoint.bindDescriptor(fd, exclusive);
    else endpoint.bindAddress(address, port, exclusive);
    return this;
  },

  /** @type {(this: any, port: number, address?: any, callback?: Function) => void} */
  connect(port, address = '', callback = undefined) {
    const number = validators.validatePort(port, 'Port', false);
    const [host, done] = typeof address === 'function' ? ['', address] : [address, callback];
    validateString(host, 'address');
    const endpoint = this[kEndpoint];
    if (endpoint.connection !== 'disconnected') throw errors.ERR_SOCKET_DGRAM_IS_CONNECTED();
    endpoint.connection = 'connecting';
    endpoint.whenBound(() => connectTo(this, number, host, done));
  },

  disconnect() {
    check(connectedHandle(this).disconnect(), 'connect');
    this[kEndpoint].connection = 'disconnected';
  },

  /** @param {any[]} args */
  send(...args) {
    send(this, this[kEndpoint], args);
  },

  /** @type {(this: any, data: any, offset: number, length: number, port: number, address: string, callback?: Function) => void} */
  sendto(data, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(address, 'address');
    this.send(data, offset, length, port, address, callback);
  },

  /** @param {Function} [callback] */
  close(callback) {
    const endpoint = this[kEndpoint];
    if (typeof callback === 'function') this.on('close', callback);
    if (endpoint.hasWaitingWork) {
      endpoint.whenBound(() => this.close());
    } else {
      endpoint.running().close();
      endpoint.handle = null;
      process.nextTick(() => this.emit('close'));
    }
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    const local = {};
    check(this[kEndpoint].running().getsockname(local), 'getsockname');
    return local;
  },

  remoteAddress() {
    const remote = {};
    this[kEndpoint].running();
    check(connectedHandle(this).getpeername(remote), 'getpeername');
    return remote;
  },

  /** @param {boolean} flag */
  setBroadcast(flag) {
    check(this[kEndpoint].running().setOption('broadcast', flag ? 1 : 0), 'setBroadcast');
  },

  /** @param {number} ttl */
  setTTL(ttl) {
    return setHopLimit(this, 'setTTL', 'ttl', ttl, 1);
  },

  /** @param {number} ttl */
  setMulticastTTL(ttl) {
    return setHopLimit(this, 'setMulticastTTL', 'multicastTTL', ttl, -1);
  },

  /** @param {boolean} flag */
  setMulticastLoopback(flag) {
    check(this[kEndpoint].running().setOption('multicastLoopback', flag ? 1 : 0), 'setMulticastLoopback');
    return flag;
  },

  /** @param {string} device */
  setMulticastInterface(device) {
    const handle = this[kEndpoint].running();
    validateString(device, 'interfaceAddress');
    check(handle.setMulticastInterface(device), 'setMulticastInterface');
  },

  /** @type {(group: string, device?: string) => void} */
  addMembership(group, device) {
    changeMembership(this, 'addMembership', group, device);
  },

  /** @type {(group: string, device?: string) => void} */
  dropMembership(group, device) {
    changeMembership(this, 'dropMembership', group, device);
  },

  /** @type {(source: string, group: string, device?: string) => void} */
  addSourceSpecificMembership(source, group, device) {
    changeSourceMembership(this, 'addSourceSpecificMembership', source, group, device);
  },

  /** @type {(source: string, group: string, device?: string) => void} */
  dropSourceSpecificMembership(source, group, device) {
    changeSourceMembership(this, 'dropSourceSpecificMembership', source, group, device);
  },

  /** @param {number} size */
  setRecvBufferSize(size) {
    this[kEndpoint].setBufferSize('receive', size);
  },

  /** @param {number} size */
  setSendBufferSize(size) {
    this[kEndpoint].setBufferSize('send', size);
  },

  getRecvBufferSize() {
    return this[kEndpoint].getBufferSize('receive');
  },

  getSendBufferSize() {
    return this[kEndpoint].getBufferSize('send');
  },

  getSendQueueSize() {
    return this[kEndpoint].running().sendQueue.size;
  },

  getSendQueueCount() {
    return this[kEndpoint].running().sendQueue.count;
  },

  ref() {
    this._handle?.ref();
    return this;
  },

  unref() {
    this._handle?.unref();
    return this;
  },
};

extend(Socket, EventEmitter, methods);

/** @type {(type: any, listener?: Function) => any} */
const createSocket = (type, listener) => new Socket(type, listener);

module.exports = { createSocket, Socket };
