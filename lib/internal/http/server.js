// http.Server, and the parts of it that https.Server and HTTP/2's fallback share.
'use strict';

const { captureRejectionSymbol } = require('events');
const net = require('net');
const { clearInterval, setInterval } = require('timers');
const { ERR_OUT_OF_RANGE } = require('internal/errors');
const { AppTypes } = require('internal/http/app_types');
const { adoptParsingOptions, debug, leniencyOf, toUniqueHeaders } = require('internal/http/common');
const { IncomingMessage } = require('internal/http/incoming');
const { ServerConnection, kIncomingMessage, kServerResponse, kServing } = require('internal/http/server_connection');
const { ServerResponse } = require('internal/http/server_response');
const { STATUS_CODES } = require('internal/http/status_codes');
const { loopNow } = require('internal/timers/driver');
const { extend } = require('internal/util/extend');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/validators');

const kConnectionsCheckingInterval = Symbol('http.server.connectionsCheckingInterval');

/** @type {(options: any, name: string, fallback: number) => number} */
function duration(options, name, fallback) {
  if (options[name] !== undefined) validateInteger(options[name], name, 0);
  return options[name] ?? fallback;
}

/** @type {(options: any, name: string, fallback: boolean) => boolean} */
function flag(options, name, fallback) {
  if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  return options[name] ?? fallback;
}

/** @this {any} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/**
 * @this {any} a server
 * @param {any} options
 */
function storeHTTPOptions(options) {
  const { shouldUpgradeCallback = hasUpgradeListener } = options;
  validateFunction(shouldUpgradeCallback, 'options.shouldUpgradeCallback');
  adoptParsingOptions(this, options);
  const requestTimeout = duration(options, 'requestTimeout', 300_000);
  const headersTimeout = duration(options, 'headersTimeout', Math.min(60_000, requestTimeout));
  if (requestTimeout > 0 && headersTimeout > requestTimeout) {
    throw ERR_OUT_OF_RANGE('headersTimeout', '<= requestTimeout', headersTimeout);
  }
  const rejectsBody = flag(options, 'rejectNonStandardBodyWrites', false);
  // Each request reads the server, which V8 would make a slow table if its later fields came by Object.assign or symbols.
  this[kIncomingMessage] = options.IncomingMessage || IncomingMessage;
  this[kServerResponse] = options.ServerResponse || ServerResponse;
  this[kConnectionsCheckingInterval] ??= undefined;
  this[kServing] = {
    connections: [],
    appTypes: options.IncomingMessage || options.ServerResponse ? undefined : new AppTypes(),
    optimizeEmptyRequests: flag(options, 'optimizeEmptyRequests', false),
    responseOptions: { highWaterMark: options.highWaterMark },
    policy: { relaxed: leniencyOf(this) > 0, uniqueHeaders: toUniqueHeaders(options.uniqueHeaders), rejectsBody },
  };
  this.requestTimeout = requestTimeout;
  this.headersTimeout = headersTimeout;
  this.keepAliveTimeout = duration(options, 'keepAliveTimeout', 5000);
  this.keepAliveTimeoutBuffer = duration(options, 'keepAliveTimeoutBuffer', 1000);
  this.connectionsCheckingInterval = duration(options, 'connectionsCheckingInterval', 30_000);
  this.requireHostHeader = flag(options, 'requireHostHeader', true);
  this.rejectNonStandardBodyWrites = rejectsBody;
  this.shouldUpgradeCallback = shouldUpgradeCallback;
}

/**
 * @this {any} a server
 * @param {any} socket
 */
function connectionListener(socket) {
  debug('SERVER new http connection');
  if (this[kServing] === undefined) {
    // Some packages lend this listener to a server of another kind.
    const defaults = {};
    storeHTTPOptions.call(defaults, {});
    for (const key of Reflect.ownKeys(defaults)) this[key] ??= defaults[key];
  }
  new ServerConnection(this, socket);
}

/** @param {any} server */
const connectionsOf = (server) => [...(server[kServing]?.connections ?? [])];

/** @param {any} server */
function checkDeadlines(server) {
  const now = loopNow();
  for (const connection of connectionsOf(server)) connection.checkDeadlines(now);
}

/** @this {any} */
function setupConnectionsTracking() {
  clearInterval(this[kConnectionsCheckingInterval]);
  this[kConnectionsCheckingInterval] = setInterval(checkDeadlines, this.connectionsCheckingInterval, this).unref();
}

/** @param {any} server */
function httpServerPreClose(server) {
  serverMethods.closeIdleConnections.call(server);
  clearInterval(server[kConnectionsCheckingInterval]);
}

/**
 * Makes a server that has stored its options speak HTTP on the streams of that event.
 * @type {(server: any, event: string, requestListener?: Function) => void}
 */
function serveHTTP(server, event, requestListener) {
  server.httpAllowHalfOpen = false;
  server.timeout = server.maxRequestsPerSocket = 0;
  server.maxHeadersCount = null;
  if (requestListener) server.on('request', requestListener);
  server.on(event, connectionListener).on('listening', setupConnectionsTracking);
}

/** @param {any} response */
function answerFailure(response) {
  if (response.headersSent || response.writableEnded) {
    response.destroy();
    return;
  }
  for (const name of response.getHeaderNames()) response.removeHeader(name);
  response.statusCode = 500;
  response.end(STATUS_CODES[500]);
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const serverMethods = {
  /** @param {Function} [callback] */
  close(callback) {
    httpServerPreClose(this);
    net.Server.prototype.close.call(this, callback);
    return this;
  },

  closeAllConnections() {
    for (const { socket } of connectionsOf(this)) socket.destroy();
  },

  closeIdleConnections() {
    for (const connection of connectionsOf(this)) connection.closeIfIdle();
  },

  /** @type {(this: any, milliseconds: number, callback?: Function) => any} */
  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    return callback ? this.on('timeout', callback) : this;
  },

  [Symbol.asyncDispose]() {
    return new Promise((resolve, reject) => this.close((error) => (error ? reject(error) : resolve(undefined))));
  },

  /** @type {(this: any, error: Error, event: string, ...args: any[]) => void} */
  [captureRejectionSymbol](error, event, ...args) {
    if (event === 'request') answerFailure(args[1]);
    else Object.getPrototypeOf(serverPrototypeOf(this))[captureRejectionSymbol].call(this, error, event, ...args);
  },
};

/**
 * The prototype in a server's chain that has these methods.
 * @param {object} server
 */
function serverPrototypeOf(server) {
  const parent = Object.getPrototypeOf(server);
  return parent[captureRejectionSymbol] === serverMethods[captureRejectionSymbol] ? serverPrototypeOf(parent) : server;
}

/**
 * Sorts out the arguments of a server's constructor.
 * @type {(options: any, listener: any) => [any, Function | undefined]}
 */
function serverArguments(options, listener) {
  if (typeof options === 'function') return [{}, options];
  validateObject(options ?? {}, 'options');
  return [options ?? {}, listener];
}

/**
 * @this {any}
 * @param {any} [first] options
 * @param {Function} [second] a listener for requests
 */
function Server(first, second) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(first, second);
  const [options, listener] = serverArguments(first, second);
  const { noDelay, keepAlive, keepAliveInitialDelay, highWaterMark, blockList } = options;
  storeHTTPOptions.call(this, options);
  const socketOptions = { noDelay: noDelay ?? true, keepAlive, keepAliveInitialDelay, highWaterMark, blockList };
  net.Server.call(this, { allowHalfOpen: true, ...socketOptions });
  serveHTTP(this, 'connection', listener);
}
extend(Server, net.Server, serverMethods);

module.exports = {
  Server: /** @type {any} */ (Server),
  connectionListener,
  httpServerPreClose,
  kConnectionsCheckingInterval,
  serveHTTP,
  serverArguments,
  serverMethods,
  setupConnectionsTracking,
  storeHTTPOptions,
};
