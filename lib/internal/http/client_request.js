// http.ClientRequest. What happens once it has a socket is in client_exchange.js.
'use strict';

const { channel } = require('diagnostics_channel');
const { addAbortSignal } = require('stream');
const { captureScope, runInScope } = require('internal/async_scope');
const { agents, kProxy } = require('internal/http/agent');
const { ClientExchange, closeRequest, failRequest, kScope } = require('internal/http/client_exchange');
const given = require('internal/http/client_options');
const { adoptParsingOptions, debug, kSpan, leniencyOf, toUniqueHeaders } = require('internal/http/common');
const errors = require('internal/http/errors');
const { OutgoingMessage, kErrored } = require('internal/http/outgoing');
const { defaultPolicy, kOutHeaders, kPolicy } = require('internal/http/outgoing_head');
const { startSpan } = require('internal/perf/feed');
const { validateTimeoutMs } = require('internal/timers/timeout');
const { extend } = require('internal/util/extend');
const { noop } = require('internal/util/functions');

const createdChannel = channel('http.client.request.created');
const startChannel = channel('http.client.request.start');

const kPath = Symbol('path');

/** A request with one of these has no body unless its headers say so. */
const bodiless = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT']);

/**
 * @this {any}
 * @param {any} input
 * @param {any} [second]
 * @param {Function} [third]
 */
function ClientRequest(input, second, third) {
  const [options, callback] = given.requestArguments(input, second, third);
  OutgoingMessage.call(this, { highWaterMark: options.highWaterMark });
  const defaultAgent = options._defaultAgent || agents.global;
  const agent = given.chooseAgent(options, defaultAgent);
  const defaultPort = options.defaultPort || agent?.defaultPort;
  this.agent = agent;
  this.path = options.path || '/';
  this.protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  if (this.protocol !== expected) throw errors.ERR_INVALID_PROTOCOL(this.protocol, expected);
  options.port ||= defaultPort || 80;
  options.host = given.hostOf(options);
  initState(this, options);
  if (callback) this.once('response', callback);
  if (options.signal) {
    addAbortSignal(options.signal, this);
    delete options.signal;
  }
  initHeaders(this, options, defaultPort);
  this[kScope] = captureScope('HTTPCLIENTREQUEST', { type: 'HTTPCLIENTREQUEST', req: this });
  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
  if (createdChannel.hasSubscribers) createdChannel.publish({ request: this });
}

/** @type {(request: any, options: any) => void} */
function initState(request, options) {
  request.host = options.host;
  request.socketPath = options.socketPath;
  request.timeout = options.timeout === undefined ? undefined : validateTimeoutMs(options.timeout, 'timeout');
  request.method = given.methodOf(options);
  adoptParsingOptions(request, options);
  request.useChunkedEncodingByDefault = !bodiless.has(request.method);
  request.shouldKeepAlive = given.keepsSockets(request.agent);
  request._last = !request.shouldKeepAlive;
  request.res = request.parser = request.timeoutCb = request.maxHeadersCount = null;
  request.aborted = request.reusedSocket = request.upgradeOrConnect = request._ended = false;
  request[kScope] = request[kSpan] = undefined;
  const uniqueHeaders = toUniqueHeaders(options.uniqueHeaders);
  request[kPolicy] = { ...defaultPolicy, relaxed: leniencyOf(request) > 0, uniqueHeaders };
}

/** @type {(request: any, options: any, defaultPort: number | undefined) => void} */
function initHeaders(request, options, defaultPort) {
  const { headers, auth, setDefaultHeaders = true, setHost = setDefaultHeaders } = options;
  request._removedConnection = request._removedContLen = request._removedTE = setDefaultHeaders === false;
  if (Array.isArray(headers)) {
    const added = routeViaProxy(request, options);
    request._storeHeader(requestLine(request), headers.concat(Array.isArray(headers[0]) ? added : added.flat()));
    return;
  }
  for (const name of Object.keys(headers || {})) request.setHeader(name, headers[name]);
  if (setHost && !request.getHeader('host')) {
    const tunnelsTo = request.method === 'CONNECT' && options.path;
    request.setHeader('Host', tunnelsTo || given.authorityOf(options.host, options.port, defaultPort));
  }
  if (auth && !request.getHeader('authorization')) request.setHeader('Authorization', given.basicAuth(auth));
  for (const [name, value] of routeViaProxy(request, options)) request.setHeader(name, value);
  if (request.getHeader('expect')) request._implicitHeader();
}

/**
 * Addresses a plain request to its agent's proxy, if it has one. Returns the fields to add.
 * @type {(request: any, options: any) => string[][]}
 */
function routeViaProxy(request, options) {
  const proxy = request.agent?.[kProxy];
  if (request.protocol !== 'http:' || !proxy?.serves(options)) return [];
  if (request.path.startsWith('/'))
    request.path = `http://${given.authorityOf(options.host, options.port, 80)}${request.path}`;
  return proxy.fieldsFor(request.agent);
}

/** @param {any} request */
const requestLine = (request) => `${request.method} ${request.path} HTTP/1.1\r\n`;

/** @type {(request: any, options: any) => void} */
function connectWithoutAgent(request, options) {
  debug('CLIENT use createConnection');
  const where = { ...options, path: options.socketPath || undefined };
  let settled = false;
  const settle = (/** @type {Error | null} */ error, /** @type {any} */ socket) => {
    if (settled) return;
    settled = true;
    request.onSocket(socket, error);
  };
  try {
    const socket = options.createConnection(where, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error, undefined);
  }
}

/** @type {(request: any, socket: any, failure: CodedError | undefined) => void} */
function useSocket(request, socket, failure) {
  if (!failure && !request.destroyed) {
    new ClientExchange(request, socket).start();
    return;
  }
  if (failure?.proxyTunnelTimeout) request.emit('timeout');
  request.destroyed = true;
  // A socket that has carried nothing of this request is as good as new.
  if (!failure && request.agent && socket?.destroyed === false) socket.emit('free');
  else socket?.on('error', noop).destroy();
  const reason =
    failure || request[kErrored] || socket?.errored || (!request.aborted && errors.connectionReset('socket hang up'));
  if (reason) failRequest(request, reason);
  closeRequest(request);
}

/** @type {(request: any, action: (socket: any) => void) => void} */
function onceConnected(request, action) {
  const { socket } = request;
  if (!socket) request.once('socket', () => onceConnected(request, action));
  else if (socket.connecting) socket.once('connect', () => action(socket));
  else action(socket);
}

extend(ClientRequest, OutgoingMessage, {
  get path() {
    return this[kPath];
  },
  set path(path) {
    this[kPath] = given.checkPath(path);
  },

  _implicitHeader() {
    if (this._header) throw errors.ERR_HTTP_HEADERS_SENT('render');
    given.methodOf(this);
    this._storeHeader(requestLine(this), this[kOutHeaders]);
  },

  _finish() {
    OutgoingMessage.prototype._finish.call(this);
    this[kSpan] = startSpan('http', 'HttpClient');
    if (startChannel.hasSubscribers) startChannel.publish({ request: this });
  },

  /** @type {(this: any, socket: any, error?: Error) => void} */
  onSocket(socket, error) {
    // The socket may fail in the tick before it is put to use.
    let failure = error;
    const noteFailure = (/** @type {Error} */ early) => {
      failure ||= early;
    };
    socket?.on('error', noteFailure);
    process.nextTick(() => {
      socket?.off('error', noteFailure);
      runInScope(this[kScope], useSocket, undefined, this, socket, failure);
    });
  },

  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  /** @type {(this: any, milliseconds: number, callback?: Function) => any} */
  setTimeout(milliseconds, callback) {
    if (this._ended) return this;
    const limit = validateTimeoutMs(milliseconds, 'msecs');
    if (callback) this.once('timeout', callback);
    ClientExchange.relayTimeout(this);
    onceConnected(this, (socket) => socket.setTimeout(limit));
    return this;
  },

  /** @param {Function} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  /** @param {boolean} [noDelay] */
  setNoDelay(noDelay) {
    onceConnected(this, (socket) => socket.setNoDelay(noDelay));
  },

  /** @type {(this: any, enable?: boolean, initialDelay?: number) => void} */
  setSocketKeepAlive(enable, initialDelay) {
    onceConnected(this, (socket) => socket.setKeepAlive(enable, initialDelay));
  },
});

module.exports = { ClientRequest: /** @type {any} */ (ClientRequest) };
