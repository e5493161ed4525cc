// Http2Server, and the parts of it that the secure server shares.
'use strict';

const { captureRejectionSymbol } = require('events');
const net = require('net');
const { validateOptionalObject } = require('internal/http2/headers');
const { copyOptions } = require('internal/http2/options');
const { ServerHttp2Session } = require('internal/http2/server_session');
const { validateSettings } = require('internal/http2/settings');
const { validateFunction } = require('internal/validators');

const kOptions = Symbol('options');
const kSessions = Symbol('sessions');

/** @type {(server: any, socket: any) => void} */
function startSession(server, socket) {
  const options = server[kOptions];
  const session = new ServerHttp2Session(options, socket, server);
  server[kSessions].add(session);
  session.on('close', () => server[kSessions].delete(session));
  session.on('stream', (stream, headers, flags, raw) => server.emit('stream', stream, headers, flags, raw));
  session.on('error', (/** @type {Error} */ error) => server.emit('sessionError', error, session));
  if (server.timeout) session.setTimeout(server.timeout, () => server.emit('timeout', session) || session.destroy());
  if (session.encrypted && Array.isArray(options.origins)) session.origin(...options.origins);
  socket.server = server;
  server.emit('session', session);
}

/**
 * The compatibility API costs nothing until something listens for 'request'.
 * @this {any}
 * @param {string} event
 */
function onNewListener(event) {
  if (event !== 'request') return;
  this.off('newListener', onNewListener);
  this.on('stream', require('internal/http2/compat').streamListener(this[kOptions]));
}

/** @param {any} response */
function answerFailure(response) {
  if (response.headersSent || response.writableEnded) return void response.destroy();
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end('Internal Server Error');
}

/**
 * @template {new (...args: any[]) => any} T
 * @param {T} Base net's or tls's server
 */
const serving = (Base) =>
  class extends Base {
    /** @param {any[]} args the options, a listener for connections and perhaps one for requests */
    constructor(...args) {
      const [options, onConnection, onRequest] = args;
      super(options, onConnection);
      Object.assign(this, { [kOptions]: options, [kSessions]: new Set(), timeout: 0 });
      this.on('newListener', onNewListener);
      if (typeof onRequest === 'function') this.on('request', onRequest);
    }

    /** @type {(milliseconds: number, callback?: Function) => this} */
    setTimeout(milliseconds, callback) {
      if (callback !== undefined) validateFunction(callback, 'callback');
      this.timeout = milliseconds;
      return callback === undefined ? this : this.on('timeout', callback);
    }

    /** @param {object} [settings] */
    updateSettings(settings) {
      validateOptionalObject(settings, 'settings');
      validateSettings(settings);
      const options = /** @type {any} */ (this)[kOptions];
      options.settings = { ...options.settings, ...settings };
    }

    /** @param {Function} [callback] */
    close(callback) {
      super.close(callback);
      for (const session of /** @type {any} */ (this)[kSessions]) session.close();
      return this;
    }

    /** @type {(error: Error, event: string, ...args: any[]) => void} */
    [captureRejectionSymbol](error, event, ...args) {
      const [stream, response] = args;
      if (event === 'request') answerFailure(response);
      else if (event !== 'stream') super[captureRejectionSymbol](error, event, ...args);
      else if (stream.headersSent || stream.closed) stream.destroy(error);
      else stream.respond({ ':status': 500 }, { endStream: true });
    }
  };

/**
 * @this {any}
 * @param {any} socket
 */
function onConnection(socket) {
  startSession(this, socket);
}

/** @type {any} */
const Http2Server = class Http2Server extends serving(net.Server) {};

/** @type {(options?: any, listener?: Function) => any} */
function createServer(options, listener) {
  if (typeof options === 'function') return createServer(undefined, options);
  return new Http2Server(copyOptions(options), onConnection, listener);
}

/** @type {(socket: any, options?: object) => ServerHttp2Session} */
function performServerHandshake(socket, options) {
  return new ServerHttp2Session(copyOptions(options), socket);
}

module.exports = { createServer, kOptions, performServerHandshake, serving, startSession };
