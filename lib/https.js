// node:https. TLS loads only when it is used.
'use strict';

const { defineLazyExports } = require('internal/lazy');

/** @type {(options?: any, listener?: Function) => any} */
function createServer(options, listener) {
  return new (require('internal/http/https_server').Server)(options, listener);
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
const https = { createServer, get, request };
defineLazyExports(https, 'internal/http/https_server', ['Server']);
defineLazyExports(https, 'internal/http/https_agent', ['Agent', 'globalAgent']);

module.exports = https;
