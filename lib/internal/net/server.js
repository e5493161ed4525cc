// net.Server: turns accepted handles into sockets, and closes once they all have.
'use strict';

const { channel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { errnoError } = require('internal/errors/system');
const { ERR_SERVER_NOT_RUNNING } = require('internal/net/errors');
const { kGeneration, listen } = require('internal/net/listen');
const { Socket, toKeepAliveSeconds } = require('internal/net/socket');
const { applySocketOptions } = require('internal/net/socket_state');
const { extend } = require('internal/util/extend');
const { validateNumber } = require('internal/validators');

const serverChannel = channel('net.server.socket');

/**
 * @this {any}
 * @param {any} [options]
 * @param {Function} [listener]
 */
function Server(options, listener) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(options, listener);
  EventEmitter.call(this);
  if (typeof options === 'function') {
    initServer(this, {}, options);
  } else if (options === undefined || typeof options === 'object') {
    initServer(this, options ?? {}, listener);
  } else {
    throw ERR_INVALID_ARG_TYPE('options', 'Object', options);
  }
}

/** @type {(server: any, options: any, listener: unknown) => void} */
function initServer(server, options, listener) {
  const { keepAliveInitialDelay, highWaterMark, blockList } = options;
  if (keepAliveInitialDelay !== undefined) validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  if (highWaterMark !== undefined) validateNumber(highWaterMark, 'options.highWaterMark');
  if (blockList) {
    require('internal/net/block_list').validateBlockList(blockList, 'options.blockList');
    server.blockList = blockList;
  }
  server[kGeneration] = 0;
  server._connections = 0;
  server._handle = null;
  server._workers = [];
  server._unref = false;
  server.allowHalfOpen = options.allowHalfOpen || false;
  server.pauseOnConnect = Boolean(options.pauseOnConnect);
  server.noDelay = Boolean(options.noDelay);
  server.keepAlive = Boolean(options.keepAlive);
  server.keepAliveInitialDelay = toKeepAliveSeconds(keepAliveInitialDelay);
  server.highWaterMark = highWaterMark >= 0 ? highWaterMark : require('stream').getDefaultHighWaterMark();
  if (typeof listener === 'function') server.on('connection', listener);
}

/** @param {any} handle */
function describeEnds(handle) {
  /** @type {import('internal/net/handle').Endpoint[]} */
  const [local, remote] = [{}, {}];
  if (handle.getsockname(local) !== 0) return undefined;
  handle.getpeername(remote);
  return {
    __proto__: null,
    localAddress: local.address,
    localPort: local.port,
    localFamily: local.family,
    remoteAddress: remote.address,
    remotePort: remote.port,
    remoteFamily: remote.family,
  };
}

/** @type {(server: any, handle: any) => boolean} */
function isBlocked(server, handle) {
  const remote = {};
  return handle.getpeername(remote) === 0 && server.blockList.check(remote.address, remote.family);
}

/**
 * @this {any}
 * @param {number} status
 * @param {any} handle
 */
function onConnection(status, handle) {
  const server = this.owner;
  if (status) {
    server.emit('error', errnoError(status, 'accept'));
  } else if (server._connections >= (server.maxConnections ?? Number.POSITIVE_INFINITY)) {
    server.emit('drop', describeEnds(handle));
    handle.close();
  } else if (server.blockList && isBlocked(server, handle)) {
    handle.close();
  } else {
    admit(server, handle);
  }
}

/** @type {(server: any, handle: any) => void} */
function admit(server, handle) {
  const socket = new Socket({
    handle,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    highWaterMark: server.highWaterMark,
    noDelay: server.noDelay,
    keepAlive: server.keepAlive,
    keepAliveInitialDelay: server.keepAliveInitialDelay * 1000,
  });
  applySocketOptions(socket);
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
  if (serverChannel.hasSubscribers) serverChannel.publish({ socket });
}

/**
 * Closes the server once the child processes that were sent its connections say that those have ended.
 * @param {any} server
 */
function awaitWorkers(server) {
  let awaited = server._workers.length;
  server._connections++;
  for (const worker of server._workers) {
    worker.close(() => {
      if (--awaited > 0) return;
      server._connections = 0;
      server._emitCloseIfDrained();
    });
  }
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const methods = {
  /** @param {any[]} args */
  listen(...args) {
    listen(this, args);
    return this;
  },

  _watchHandle() {
    this._handle.owner = this;
    this._handle.onconnection = onConnection;
    // Connections inherit the option, which saves each a system call.
    if (this.noDelay) this._handle.setNoDelay?.(true);
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    if (!this._handle) return this._pipeName ?? null;
    const local = {};
    const status = this._handle.getsockname?.(local);
    if (status === 0) return local;
    if (this._pipeName || !this._handle.setNoDelay) return this._pipeName ?? null;
    throw errnoError(status, 'address');
  },

  /**
   * Counts the connections, including those that were sent to child processes.
   * @param {(error: Error | null, count?: number) => void} callback
   */
  getConnections(callback) {
    let total = this._connections;
    let awaited = this._workers.length;
    if (awaited === 0) process.nextTick(callback, null, total);
    for (const worker of this._workers) {
      worker.getConnections((/** @type {Error} */ error, /** @type {number} */ count) => {
        if (awaited <= 0) return;
        awaited = error ? 0 : awaited - 1;
        total += count;
        if (error) process.nextTick(callback, error);
        else if (awaited === 0) process.nextTick(callback, null, total);
      });
    }
    return this;
  },

  /** @param {Function} [callback] */
  close(callback) {
    this[kGeneration]++;
    const handle = this._handle;
    if (typeof callback === 'function')
      this.once('close', handle ? callback : () => callback(ERR_SERVER_NOT_RUNNING()));
    this._handle = null;
    handle?.close();
    if (this._workers.length > 0) awaitWorkers(this);
    else this._emitCloseIfDrained();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await require('internal/util/promisify').promisify(this.close).call(this);
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) process.nextTick(() => this.emit('close'));
  },

  /**
   * Notes the connections that a child process holds.
   * @param {any} worker an emitter of 'exit', with getConnections(callback) and close(callback)
   */
  _setupWorker(worker) {
    this._workers.push(worker);
    worker.once('exit', () => {
      this._workers = this._workers.filter((/** @type {unknown} */ other) => other !== worker);
    });
  },

  /** @type {(this: any, error: Error, event: string, socket: any) => void} */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },
};

module.exports = { Server: extend(Server, EventEmitter, methods) };
