// Http2SecureServer, which may also speak HTTP/1 to the clients that ask for nothing better.
'use strict';

const { clearTimeout, setTimeout } = require('timers');
const tls = require('tls');
const { copyOptions } = require('internal/http2/options');
const { kOptions, serving, startSession } = require('internal/http2/server');

const http1 = () => require('internal/http/server');

const refusal =
  'HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\nMissing ALPN Protocol, expected `h2` to be available.\n' +
  'If this is a HTTP request: The server was not configured with the `allowHTTP1` option or a listener for the ' +
  '`unknownProtocol` event.\n';

/**
 * @this {any}
 * @param {any} socket
 */
function onSecureConnection(socket) {
  const { allowHTTP1, unknownProtocolTimeout = 10_000 } = this[kOptions];
  if (socket.alpnProtocol !== false && socket.alpnProtocol !== 'http/1.1') return startSession(this, socket);
  if (allowHTTP1) return http1().connectionListener.call(this, socket);
  if (this.emit('unknownProtocol', socket)) return;
  const timer = setTimeout(() => socket.destroy(), unknownProtocolTimeout).unref();
  socket.once('close', () => clearTimeout(timer));
  socket.on('error', () => socket.destroy());
  socket.end(refusal);
}

class Http2SecureServer extends /** @type {any} */ (serving(tls.Server)) {
  #allowsHTTP1;

  /**
   * @param {any} options
   * @param {Function} [listener]
   */
  constructor(options, listener) {
    super(options, onSecureConnection, listener);
    this.#allowsHTTP1 = Boolean(options.allowHTTP1);
    this.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
      if (!this.emit('clientError', error, socket)) socket.destroy(error);
    });
    if (!options.allowHTTP1) return;
    const { Http1IncomingMessage: IncomingMessage, Http1ServerResponse: ServerResponse } = options;
    http1().storeHTTPOptions.call(this, { IncomingMessage, ServerResponse, ...options.http1Options });
    Object.assign(this, { maxHeadersCount: null, maxRequestsPerSocket: 0 });
    this.on('listening', http1().setupConnectionsTracking);
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (this.#allowsHTTP1) http1().httpServerPreClose(this);
    return super.close(callback);
  }

  closeIdleConnections() {
    if (this.#allowsHTTP1) http1().serverMethods.closeIdleConnections.call(this);
  }
}

/** @type {(given?: any, listener?: Function) => any} */
function createSecureServer(given, listener) {
  const options = copyOptions(given);
  if (!options.ALPNCallback) options.ALPNProtocols ??= options.allowHTTP1 ? ['h2', 'http/1.1'] : ['h2'];
  return new Http2SecureServer(options, listener);
}

module.exports = { createSecureServer };
