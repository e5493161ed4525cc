// net.Socket: a Duplex over a stream handle.
'use strict';

const { Buffer } = require('buffer');
const { Duplex } = /** @type {any} */ (require('stream'));
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { errnos } = require('internal/errors/errno');
const { errnoError } = require('internal/errors/system');
const errors = require('internal/net/errors');
const { SocketState, attachHandle, kState, startReading, stopReading } = require('internal/net/socket_state');
const { TCP, adoptDescriptor, descriptorType } = require('internal/net/stream_handle');
const { extend } = require('internal/util/extend');
const { validateFunction, validateInt32, validateNumber } = require('internal/validators');

/** @type {any} */
const base = Duplex.prototype;

/** @param {any} options */
function validateOptions(options) {
  if (options.objectMode || options.readableObjectMode || options.writableObjectMode) {
    const name = ['objectMode', 'readableObjectMode', 'writableObjectMode'].find((key) => options[key]);
    throw ERR_INVALID_ARG_VALUE(`options.${name}`, options[name], 'is not supported');
  }
  if (options.keepAliveInitialDelay !== undefined) {
    validateNumber(options.keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  }
  if (options.typeOfService !== undefined) validateInt32(options.typeOfService, 'options.typeOfService', 0, 255);
  if (options.blockList) require('internal/net/block_list').validateBlockList(options.blockList, 'options.blockList');
}

/** @param {number} fd */
function openDescriptor(fd) {
  validateInt32(fd, 'fd', 0);
  const type = descriptorType(fd);
  if (type !== 'TCP' && type !== 'PIPE') throw errors.ERR_INVALID_FD_TYPE(type);
  const handle = adoptDescriptor(fd, false, type);
  if (typeof handle === 'number') throw errnoError(handle, 'open');
  return handle;
}

/** @param {number | undefined} milliseconds */
const toKeepAliveSeconds = (milliseconds) => Math.max(Math.trunc(milliseconds / 1000) || 0, 0);

/**
 * @this {any}
 * @param {any} [given]
 */
function Socket(given) {
  if (!(this instanceof Socket)) return new /** @type {any} */ (Socket)(given);
  const options = typeof given === 'number' ? { fd: given } : { ...given };
  validateOptions(options);
  const state = new SocketState();
  state.noDelay = Boolean(options.noDelay);
  state.keepAlive = Boolean(options.keepAlive);
  state.keepAliveSeconds = toKeepAliveSeconds(options.keepAliveInitialDelay);
  state.typeOfService = options.typeOfService;
  state.blockList = options.blockList;
  initFields(this, state);

  options.allowHalfOpen = Boolean(options.allowHalfOpen);
  options.autoDestroy = true;
  // 'close' waits for the handle, and strings reach it as they are.
  options.emitClose = options.decodeStrings = false;
  Duplex.call(this, options);
  initReading(this, options);
}

/**
 * @param {any} socket
 * @param {SocketState} state
 */
function initFields(socket, state) {
  socket[kState] = state;
  socket.connecting = socket._hadError = false;
  socket._parent = socket._host = socket._sockname = socket._peername = null;
  socket._pendingData = socket.server = socket._server = null;
  socket._pendingEncoding = '';
}

/**
 * @param {any} socket
 * @param {any} options
 */
function initReading(socket, options) {
  const handle = options.handle ?? (options.fd === undefined ? undefined : openDescriptor(options.fd));
  if (typeof options.onread === 'object' && options.onread !== null) {
    socket[kState].bufferReader = require('internal/net/buffer_reader').BufferReader.from(socket, options.onread);
  }
  socket.on('end', notePeerEnded);
  if (handle === undefined) return;
  attachHandle(socket, handle);
  if (options.readable === false) return;
  if (options.pauseOnCreate) {
    stopReading(socket);
    socket.readableFlowing = false;
  } else if (!options.manualStart) {
    socket.read(0);
  }
}

/** @this {any} */
function notePeerEnded() {
  this[kState].endedByPeer = !this.allowHalfOpen;
}

/**
 * @param {any} socket
 * @param {number} status of the handle's write
 * @param {Function} callback
 */
function finishWrite(socket, status, callback) {
  socket[kState].idleTimer?.resume();
  if (status === 0 && socket.encrypted)
    process.nextTick(callback); // so the tick's other writes share a record
  else if (status === 0) callback();
  else if (status < 0) callback(errnoError(status, 'write'));
  else socket._handle.afterWrite(status, (/** @type {number} */ outcome) => finishWrite(socket, outcome, callback));
}

/** @type {(socket: any, isList: boolean, data: any, encoding: string, callback: Function) => void} */
function writeOnceConnected(socket, isList, data, encoding, callback) {
  const giveUp = () => callback(errors.ERR_SOCKET_CLOSED_BEFORE_CONNECTION());
  socket._pendingData = data;
  socket._pendingEncoding = encoding;
  socket.once('close', giveUp).once('connect', () => {
    socket.off('close', giveUp);
    socket._pendingData = null;
    socket._pendingEncoding = '';
    socket._writeGeneric(isList, data, encoding, callback);
  });
}

/** @type {(data: any, encoding?: string) => number} */
function sizeOf(data, encoding) {
  if (Array.isArray(data)) return data.reduce((sum, entry) => sum + sizeOf(entry.chunk, entry.encoding), 0);
  return typeof data === 'string' ? Buffer.byteLength(data, encoding) : (data?.length ?? 0);
}

/**
 * @param {any} socket
 * @param {boolean} hadError
 */
function closeHandle(socket, hadError) {
  const state = socket[kState];
  const { handle } = state;
  const status = state.resetOnClose ? handle.resetOnClose() : 0;
  state.resetOnClose = false;
  handle.close(() => socket.emit('close', hadError));
  state.bytesRead = handle.bytesRead;
  state.bytesWritten = handle.bytesWritten;
  socket._handle = socket._sockname = null;
  if (status) socket.emit('error', errnoError(status, 'reset'));
}

/** @param {any} socket */
function resumeBufferReader(socket) {
  const reader = socket[kState].bufferReader;
  if (reader === undefined) return;
  if (reader.paused) process.nextTick(() => reader.deliver());
  reader.paused = false;
  if (socket._handle && !socket.connecting) startReading(socket);
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {any[]} args */
  connect(...args) {
    require('internal/net/connect').connectSocket(this, args);
    return this;
  },

  _read() {
    const state = this[kState];
    if (state.handle && !this.connecting) {
      startReading(this);
    } else if (!state.awaitsConnectionToRead) {
      state.awaitsConnectionToRead = true;
      this.once('connect', () => {
        state.awaitsConnectionToRead = false;
        this._read();
      });
    }
  },

  /** @param {number} [size] */
  read(size) {
    resumeBufferReader(this);
    return base.read.call(this, size);
  },

  pause() {
    const reader = this[kState].bufferReader;
    if (reader !== undefined) {
      reader.paused = true;
      stopReading(this);
    }
    return base.pause.call(this);
  },

  resume() {
    resumeBufferReader(this);
    return base.resume.call(this);
  },

  /** @type {(this: any, chunk: any, encoding?: any, callback?: Function) => boolean} */
  write(chunk, encoding, callback) {
    if (!this[kState].endedByPeer || !this.writableEnded) return base.write.call(this, chunk, encoding, callback);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    const report = typeof encoding === 'function' ? encoding : callback;
    if (typeof report === 'function') process.nextTick(report, error);
    this.destroy(error);
    return false;
  },

  /** @type {(this: any, data: any, encoding: string, callback: Function) => void} */
  _write(data, encoding, callback) {
    this._writeGeneric(false, data, encoding, callback);
  },

  /** @type {(this: any, entries: any[], callback: Function) => void} */
  _writev(entries, callback) {
    this._writeGeneric(true, entries, '', callback);
  },

  /**
   * Mocking libraries replace this to see every write.
   * @type {(this: any, isList: boolean, data: any, encoding: string, callback: Function) => void}
   */
  _writeGeneric(isList, data, encoding, callback) {
    const { handle } = this[kState];
    if (this.connecting) writeOnceConnected(this, isList, data, encoding, callback);
    else if (handle) finishWrite(this, isList ? handle.writev(data) : handle.write(data, encoding), callback);
    else callback(errors.ERR_SOCKET_CLOSED());
  },

  /** @type {(this: any, data?: any, encoding?: any, callback?: Function) => any} */
  end(data, encoding, callback) {
    base.end.call(this, data, encoding, callback);
    return this;
  },

  /** @param {Function} callback */
  _final(callback) {
    if (this.connecting) {
      this.once('connect', () => this._final(callback));
      return;
    }
    const status = this._handle?.shutdown(() => callback()) ?? errnos.ENOTCONN;
    if (status === errnos.ENOTCONN || status > 0) callback();
    else if (status < 0) callback(errnoError(status, 'shutdown'));
  },

  /** @type {(this: any, error: Error | null, callback: Function) => void} */
  _destroy(error, callback) {
    const state = this[kState];
    const hadHandle = Boolean(state.handle);
    this.connecting = false;
    state.dialer?.cancel();
    state.idleTimer?.restart(0);
    if (hadHandle) closeHandle(this, Boolean(error));
    callback(error);
    if (!hadHandle) process.nextTick(() => this.emit('close'));
    if (this._server) {
      this._server._connections--;
      this._server._emitCloseIfDrained?.();
    }
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(errors.ERR_SOCKET_CLOSED());
    if (!(this._handle instanceof TCP)) throw errors.ERR_INVALID_HANDLE_TYPE();
    const reset = () => {
      this[kState].resetOnClose = true;
      return this.destroy();
    };
    return this.connecting ? this.once('connect', reset) : reset();
  },

  /** @type {(this: any, milliseconds: number, callback?: Function) => any} */
  setTimeout(milliseconds, callback) {
    if (this.destroyed) return this;
    this.timeout = milliseconds;
    const limit = require('internal/timers/timeout').validateTimeoutMs(milliseconds, 'msecs');
    const state = this[kState];
    if (limit > 0) state.idleTimer ??= new (require('internal/net/idle_timer').IdleTimer)(this);
    state.idleTimer?.restart(limit);
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return limit > 0 ? this.once('timeout', callback) : this.off('timeout', callback);
  },

  _onTimeout() {
    this.emit('timeout');
  },

  /** Lets a timeout that has fired fire again. */
  _unrefTimer() {
    this[kState].idleTimer?.resume();
  },

  setNoDelay(enable = true) {
    const state = this[kState];
    if (state.noDelay === Boolean(enable)) return this;
    state.noDelay = Boolean(enable);
    state.handle?.setNoDelay?.(state.noDelay);
    return this;
  },

  /** @type {(this: any, enable?: boolean, initialDelay?: number) => any} */
  setKeepAlive(enable, initialDelay) {
    const state = this[kState];
    const seconds = toKeepAliveSeconds(initialDelay);
    if (state.keepAlive === Boolean(enable) && (!enable || state.keepAliveSeconds === seconds)) return this;
    state.keepAlive = Boolean(enable);
    state.keepAliveSeconds = seconds;
    state.handle?.setKeepAlive?.(state.keepAlive, seconds);
    return this;
  },

  /** @param {number} tos */
  setTypeOfService(tos) {
    if (Number.isNaN(tos)) throw ERR_INVALID_ARG_TYPE('tos', 'number', tos);
    validateInt32(tos, 'tos', 0, 255);
    this[kState].typeOfService = tos;
    const status = !this.pending && this._handle.setNoDelay ? this._handle.setOption('typeOfService', tos) : 0;
    if (status) throw errnoError(status, 'setTypeOfService');
    return this;
  },

  getTypeOfService() {
    if (this.pending || !this._handle.setNoDelay) return this[kState].typeOfService ?? 0;
    const tos = this._handle.getOption('typeOfService');
    if (tos < 0) throw errnoError(tos, 'getTypeOfService');
    return tos;
  },

  ref() {
    if (!this._handle) return this.once('connect', this.ref);
    this._handle.ref?.();
    return this;
  },

  unref() {
    if (!this._handle) return this.once('connect', this.unref);
    this._handle.unref?.();
    return this;
  },

  address() {
    return this._getsockname();
  },

  _getsockname() {
    if (this._sockname) return this._sockname;
    const local = {};
    if (this._handle?.getsockname?.(local) === 0) this._sockname = local;
    return local;
  },

  _getpeername() {
    if (this._peername) return this._peername;
    const remote = {};
    if (!this.connecting && this._handle?.getpeername?.(remote) === 0) this._peername = remote;
    return remote;
  },

  get _handle() {
    return this[kState]?.handle;
  },

  set _handle(handle) {
    this[kState] ??= new SocketState();
    this[kState].handle = handle;
  },

  get _connecting() {
    return this.connecting;
  },

  get pending() {
    return !this._handle || this.connecting;
  },

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get bytesRead() {
    return this._handle ? this._handle.bytesRead : this[kState]?.bytesRead;
  },

  get _bytesDispatched() {
    return this._handle ? this._handle.bytesWritten : this[kState]?.bytesWritten;
  },

  get bytesWritten() {
    const waiting = this.writableBuffer;
    return waiting && this._bytesDispatched + sizeOf(waiting) + sizeOf(this._pendingData, this._pendingEncoding);
  },
};

extend(Socket, Duplex, methods);

for (const [suffix, field] of Object.entries({ Address: 'address', Family: 'family', Port: 'port' })) {
  for (const [end, source] of Object.entries({ local: '_getsockname', remote: '_getpeername' })) {
    Object.defineProperty(Socket.prototype, end + suffix, {
      enumerable: true,
      configurable: true,
      get() {
        return this[source]()[field];
      },
    });
  }
}

module.exports = { Socket: /** @type {any} */ (Socket), toKeepAliveSeconds };
