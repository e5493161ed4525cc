// https.Server.
'use strict';

const tls = require('tls');
const { serveHTTP, serverArguments, serverMethods, storeHTTPOptions } = require('internal/http/server');
const { extend } = require('internal/util/extend');

/** On a server: the plain sockets that do not yet speak HTTP. */
const kHandshaking = Symbol('handshaking');

/** @param {any} server */
function trackHandshakes(server) {
  const sockets = new Set();
  server[kHandshaking] = sockets;
  server.on('connection', (/** @type {any} */ socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  server.on('secureConnection', (/** @type {any} */ socket) => sockets.delete(socket._parent));
}

/**
 * @this {any}
 * @param {any} [first] options
 * @param {Function} [second] a listener for requests
 */
function Server(first, second) {
  if (!(this instanceof /** @type {any} */ (Server))) return new /** @type {any} */ (Server)(first, second);
  const [options, listener] = serverArguments(first, second);
  const negotiates = options.ALPNProtocols || options.ALPNCallback;
  storeHTTPOptions.call(this, options);
  tls.Server.call(this, { noDelay: true, ...options, ...(!negotiates && { ALPNProtocols: ['http/1.1'] }) });
  serveHTTP(this, 'secureConnection', listener);
  trackHandshakes(this);
  this.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
    if (!this.emit('clientError', error, socket)) socket.destroy(error);
  });
}
extend(Server, tls.Server, {
  ...serverMethods,
  closeAllConnections() {
    serverMethods.closeAllConnections.call(this);
    for (const socket of this[kHandshaking] ?? []) socket.destroy();
  },
});

module.exports = { Server: /** @type {any} */ (Server) };
