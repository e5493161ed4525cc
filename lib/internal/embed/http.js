// Serves the connections of Go's http.Handler adapter.
'use strict';

const http = require('http');
const net = require('net');

const PEER_HEADER = 'nodus-peer';

/** @type {WeakMap<object, any>} */
const servers = new WeakMap();

/**
 * Makes the socket look like the real client's, which Go describes in a header.
 * @param {any} request
 */
function adoptPeer(request) {
  const { headers, rawHeaders, socket } = request;
  const [secure, address, port] = headers[PEER_HEADER].split(',');
  delete headers[PEER_HEADER];
  rawHeaders.splice(
    rawHeaders.findIndex((name, i) => i % 2 === 0 && name.toLowerCase() === PEER_HEADER),
    2,
  );
  socket.remoteAddress = address;
  socket.remotePort = Number(port);
  socket.remoteFamily = address.includes(':') ? 'IPv6' : 'IPv4';
  socket.encrypted = secure === 'true' || undefined;
}

/** @param {any} listener */
function makeServer(listener) {
  const server = typeof listener === 'function' ? http.createServer(listener) : listener;
  // Go's server has applied its own limits, and its transport must not meet a connection as it times out.
  server.keepAliveTimeout = server.requestTimeout = server.headersTimeout = 0;
  server.requireHostHeader = false;
  const { emit } = server;
  server.emit = function (/** @type {string} */ name, /** @type {any[]} */ ...args) {
    if (args[0] instanceof http.IncomingMessage && PEER_HEADER in args[0].headers) adoptPeer(args[0]);
    return emit.call(this, name, ...args);
  };
  return server;
}

/**
 * @param {any} listener a request listener or a server
 * @param {number} fd
 */
function serve(listener, fd) {
  if (!servers.has(listener)) servers.set(listener, makeServer(listener));
  const socket = new net.Socket({ fd, readable: true, writable: true, allowHalfOpen: true });
  for (const name of ['remoteAddress', 'remotePort', 'remoteFamily']) {
    Object.defineProperty(socket, name, { writable: true, configurable: true });
  }
  socket.unref();
  servers.get(listener).emit('connection', socket);
}

module.exports = { serve };
