// node:https.
'use strict';

const tls = require('tls');
const { extend } = require('internal/http/common');
const { serveHTTP, serverArguments, serverMethods, storeHTTPOptions } = require('internal/http/server');
const { defineLazyExports } = require('internal/lazy');

/**
 * @this {any}
 * @param {any} [first] options
 * @param {Function} [second] a listener for requests
 */
function Server(first, second) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(first, second);
  const [options, listener] = serverArguments(first, second);
  const negotiates = options.ALPNProtocols || options.ALPNCallback;
  storeHTTPOptions.call(this, options);
  tls.Server.call(this, { noDelay: true, ...options, ...(!negotiates && { ALPNProtocols: ['http/1.1'] }) });
  serveHTTP(this, 'secureConnection', listener);
  this.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => {
    if (!this.emit('clientError', error, socket)) socket.destroy(error);
  });
}
extend(Server, tls.Server, serverMethods);

/** @type {(options?: any, listener?: Function) => any} */
function createServer(options, listener) {
  return new /** @type {any} */ (Server)(options, listener);
}

/** @type {(input: any, options?: any, callback?: Function) => any} */
function request(input, options, callback) {
  const [merged, onResponse] = require('internal/http/client_options').requestArguments(input, options, callback);
  merged._defaultAgent = https.globalAgent;
  return new (require('internal/http/client_request').ClientRequest)(merged, onResponse);
}

/** @type {(input: any, options?: any, callback?: Function) => any} */
function get(input, options, callback) {
  const sent = request(input, options, callback);
  sent.end();
  return sent;
}

/** @type {any} */
const https = { Server, createServer, get, request };
defineLazyExports(https, 'internal/http/https_agent', ['Agent', 'globalAgent']);

module.exports = https;
