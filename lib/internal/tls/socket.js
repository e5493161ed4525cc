// tls.TLSSocket: a net.Socket whose handle is a TLS layer, over a connection of its own or another stream.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { kCreateHandle } = require('internal/net/connect');
const { Socket } = require('internal/net/socket');
const { attachHandle } = require('internal/net/socket_state');
const { Pipe, StreamHandle, TCP } = require('internal/net/stream_handle');
const { getOption } = require('internal/options');
const { convertALPNProtocols, splitProtocols } = require('internal/tls/alpn');
const { NativeContext } = require('internal/tls/context');
const errors = require('internal/tls/errors');
const { TLSHandle, kNotices } = require('internal/tls/handle');
const { inspectionMethods } = require('internal/tls/inspection');
const { answerQuestion, kContext, questionsWanted } = require('internal/tls/questions');
const { extend } = require('internal/util/extend');
const { validateFunction, validateInt32, validateObject, validateString } = require('internal/validators');

const ops = binding('tls');

const kSession = Symbol('session');
const kServerName = Symbol('serverName');

/**
 * Called with the socket when its handshake ends, before any data moves. It returns whether to go on.
 * A client that tls.connect() did not make has none, and is left to call `socket.ssl.verifyError()`.
 */
const kJudgePeer = Symbol('judgePeer');

let warnedOfKeyLog = false;

/** @param {any} options */
function validateCallbacks({ isServer, SNICallback, ALPNCallback, ALPNProtocols, pskCallback }) {
  if (isServer && SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (ALPNCallback) validateFunction(ALPNCallback, 'options.ALPNCallback');
  if (ALPNCallback && ALPNProtocols) throw errors.ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS();
  if (!pskCallback) return;
  validateFunction(pskCallback, 'options.pskCallback');
  throw errors.unsupported('TLS with a pre-shared key');
}

/** @param {any} options */
function contextOf(options) {
  const { context } = options.secureContext || options.credentials || require('tls').createSecureContext(options);
  if (!(context instanceof NativeContext)) throw errors.ERR_TLS_INVALID_CONTEXT('context');
  return context;
}

/**
 * Returns a socket with a stream handle: the one given, if it has one.
 * @param {any} stream
 */
function carrierFor(stream) {
  if (stream instanceof Socket && stream._handle instanceof StreamHandle && stream._handle.id !== 0) return stream;
  if (typeof stream.pause !== 'function') throw ERR_INVALID_ARG_TYPE('socket', ['net.Socket', 'Duplex'], stream);
  return new (require('internal/net/relay').RelaySocket)(stream);
}

/**
 * @this {any}
 * @param {any} [stream]
 * @param {any} [given]
 */
function TLSSocket(stream, given) {
  const options = { ...given };
  validateCallbacks(options);
  convertALPNProtocols(options.ALPNProtocols, options);
  this[kContext] = contextOf(options);
  const carrier = stream ? carrierFor(stream) : undefined;
  initFields(this, options);
  const { highWaterMark, signal, onread, noDelay, keepAlive, keepAliveInitialDelay, blockList } = options;
  Socket.call(this, {
    allowHalfOpen: stream ? stream.allowHalfOpen : options.allowHalfOpen,
    highWaterMark,
    signal,
    onread,
    noDelay,
    keepAlive,
    keepAliveInitialDelay,
    blockList,
  });
  this.server = options.server;
  this.on('error', this._tlsError);
  // A signal that had already aborted.
  if (this.destroyed) return void carrier?.destroy();
  const lower = carrier?._handle ?? (options.pipe ? new Pipe() : new TCP());
  attachHandle(this, new TLSHandle(lower, carrier, Boolean(options.isServer)));
  if (carrier) follow(this, carrier, stream);
  else this.connecting = true;
  if (options.pauseOnConnect) this.readableFlowing = false;
  if (options.isServer) process.nextTick(() => this._start());
}

/** @type {(socket: any, options: any) => void} */
function initFields(socket, options) {
  socket._tlsOptions = options;
  socket._secureEstablished = socket._controlReleased = socket.authorized = false;
  socket.secureConnecting = socket.encrypted = true;
  socket.servername = socket.alpnProtocol = socket.authorizationError = null;
  socket._SNICallback = (options.isServer && options.SNICallback) || null;
  socket.ALPNCallback = options.ALPNCallback;
  socket._requestCert = Boolean(options.requestCert) || !options.isServer;
  socket._rejectUnauthorized = Boolean(options.rejectUnauthorized);
  socket[kSession] = socket[kServerName] = undefined;
  socket[kJudgePeer] = options.isServer ? judgeClient : undefined;
}

/** @param {any} socket */
function judgeClient(socket) {
  if (!socket._requestCert) return true;
  const objection = socket._handle.verifyError();
  socket.authorized = !objection;
  if (!objection) return true;
  socket.authorizationError = objection.code;
  if (socket._rejectUnauthorized) socket.destroy();
  return !socket.destroyed;
}

/**
 * Ties a TLS socket's life to that of the stream under it.
 * @type {(socket: any, carrier: any, stream: any) => void}
 */
function follow(socket, carrier, stream) {
  carrier.on('error', (/** @type {Error} */ error) => socket._emitTLSError(error));
  carrier.on('close', () => socket.destroy());
  if (!(stream instanceof Socket)) return;
  socket._parent = stream;
  if (stream.destroyed) process.nextTick(() => socket.destroy());
  socket.connecting = stream.connecting || (!stream._handle && !stream.destroyed);
  if (!socket.connecting) return;
  stream.once('connect', () => {
    socket.connecting = false;
    socket.emit('connect');
  });
}

/** @param {any} socket */
function beginHandshake(socket) {
  const handle = socket._handle;
  if (!handle) return;
  const carrier = handle._parentWrap;
  // What was written in the clear goes first, and what was read is the start of the handshake.
  if (carrier?.writableLength > 0 && carrier.writable) return void carrier.write('', () => beginHandshake(socket));
  while (carrier?.readableLength > 0) handle._parent.inject(Buffer.from(carrier.read(), carrier.readableEncoding));
  if (carrier?._readableState.ended) handle._parent.injectEnd(0);
  const { isServer, ALPNProtocols } = socket._tlsOptions;
  handle.start(socket[kContext].build(), {
    protocols: splitProtocols(ALPNProtocols),
    logsKeys: Boolean(getOption('--tls-keylog') || socket.listenerCount('keylog')),
    serverName: socket[kServerName],
    session: socket[kSession],
    requestsCertificate: socket._requestCert,
    requiresCertificate: socket._rejectUnauthorized,
    ...(isServer && questionsWanted(socket)),
  });
  socket.read(0);
}

/** @param {Buffer} line */
function appendToKeyLog(line) {
  if (!warnedOfKeyLog) {
    process.emitWarning(
      'Using --tls-keylog makes TLS connections insecure by writing secret key material to file ' +
        getOption('--tls-keylog'),
    );
  }
  warnedOfKeyLog = true;
  require('fs').appendFile(getOption('--tls-keylog'), line, { mode: 0o600 }, (/** @type {Error} */ error) => {
    if (error) process.emitWarning(`Failed to write TLS keylog: ${error}`);
  });
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const methods = {
  ...inspectionMethods,

  get ssl() {
    return this._handle;
  },

  // Packages clear it, as they may in Node, when they are done with a socket.
  set ssl(_handle) {},

  /** @param {any} lower */
  [kCreateHandle](lower) {
    return new TLSHandle(lower, undefined, Boolean(this._tlsOptions.isServer));
  },

  /** @param {any[]} args */
  connect(...args) {
    // The handle was made before anyone knew whether the address would be a path.
    const [{ path }] = require('internal/net/arguments').normalizeArgs(args);
    if (path && this._handle?._parent instanceof TCP && !this._handle._parentWrap) {
      this._handle.close();
      this._handle = null;
    }
    return Socket.prototype.connect.apply(this, args);
  },

  _start() {
    if (!this._handle || this._handle.started) return;
    this._handle.started = true;
    if (this.connecting) this.once('connect', () => beginHandshake(this));
    else beginHandshake(this);
  },

  /** @param {import('internal/tls/questions').Question} question */
  [kNotices.question](question) {
    answerQuestion(this, question);
  },

  [kNotices.secured]() {
    const handle = this._handle;
    this.alpnProtocol = handle.getALPNNegotiatedProtocol();
    this.servername = handle.outcome?.serverName || this[kServerName] || false;
    if (this._tlsOptions.requestOCSP && !this._tlsOptions.isServer) {
      this.emit('OCSPResponse', handle.details?.staple.length > 0 ? handle.details.staple : null);
    }
    if (this.destroyed) return;
    this._secureEstablished = true;
    if (this[kJudgePeer]?.(this) === false || this.destroyed) return;
    ops.approve(handle.id);
    this.secureConnecting = false;
    this.emit('secure');
  },

  /** @param {Buffer} line */
  [kNotices.keyLog](line) {
    if (getOption('--tls-keylog')) appendToKeyLog(line);
    this.emit('keylog', line);
  },

  /** @param {Buffer} session */
  [kNotices.session](session) {
    this[kSession] = session;
    // A session with a peer that is then refused must not be kept.
    if (this.secureConnecting) this.once('secure', () => this.emit('session', session));
    else this.emit('session', session);
  },

  /**
   * Until the socket is handed to the program, its errors are '_tlsError' events and are never thrown.
   * @param {Error} error
   */
  _tlsError(error) {
    this.emit('_tlsError', error);
    return this._controlReleased ? error : null;
  },

  /** @param {Error} error */
  _emitTLSError(error) {
    if (this._tlsError(error)) this.emit('error', error);
  },

  _releaseControl() {
    if (this._controlReleased) return false;
    this._controlReleased = true;
    this.off('error', this._tlsError);
    return true;
  },

  /** @param {string} name */
  setServername(name) {
    validateString(name, 'name');
    if (this._tlsOptions.isServer) throw errors.ERR_TLS_SNI_FROM_SERVER();
    this[kServerName] = name;
  },

  /** @param {string | Uint8Array} session */
  setSession(session) {
    if (typeof session !== 'string' && !ArrayBuffer.isView(session)) {
      throw ERR_INVALID_ARG_TYPE('session', ['string', 'Buffer'], session);
    }
    this[kSession] = Buffer.from(/** @type {any} */ (session), 'latin1');
  },

  getSession() {
    return this.destroyed ? null : this[kSession];
  },

  getTLSTicket() {
    const session = this.getSession();
    return session?.length > 2 ? session.subarray(2, 2 + session.readUInt16BE(0)) : undefined;
  },

  /** @param {any} context a secure context, or the options for one */
  setKeyCert(context) {
    this[kContext] = contextOf(context?.context ? { secureContext: context } : context);
  },

  /** @param {number} size */
  setMaxSendFragment(size) {
    validateInt32(size, 'size');
    return Boolean(this._handle) && ops.setMaxFragment(this._handle.id, size);
  },

  /** @type {(this: any, options: object, callback?: (error: Error) => void) => boolean | undefined} */
  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    const error = this.getProtocol() === 'TLSv1.3' ? errors.wrongVersion() : errors.unsupported('Renegotiation');
    if (callback) process.nextTick(callback, error);
    return false;
  },

  // It is always refused.
  disableRenegotiation() {},

  enableTrace() {
    throw errors.unsupported('Tracing TLS');
  },
};

module.exports = { TLSSocket: extend(TLSSocket, Socket, methods), kJudgePeer, validateCallbacks };
