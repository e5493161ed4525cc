// node:_http_server, an old way in to part of node:http.
'use strict';

const server = require('internal/http/server');

module.exports = {
  STATUS_CODES: require('internal/http/status_codes').STATUS_CODES,
  Server: server.Server,
  ServerResponse: require('internal/http/server_response').ServerResponse,
  _connectionListener: server.connectionListener,
  httpServerPreClose: server.httpServerPreClose,
  kConnectionsCheckingInterval: server.kConnectionsCheckingInterval,
  kServerResponse: require('internal/http/server_connection').kServerResponse,
  setupConnectionsTracking: server.setupConnectionsTracking,
  storeHTTPOptions: server.storeHTTPOptions,
};
