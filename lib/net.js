// node:net: TCP and Unix sockets.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { normalizeArgs } = require('internal/net/arguments');
const selection = require('internal/net/family_selection');
const { isIP, isIPv4, isIPv6 } = require('internal/net/ip');

/** @param {any[]} args */
function connect(...args) {
  const normalized = normalizeArgs(args);
  const [options] = normalized;
  const socket = new (require('internal/net/socket').Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

/**
 * @param {any} [options]
 * @param {Function} [listener]
 */
function createServer(options, listener) {
  return new (require('internal/net/server').Server)(options, listener);
}

/** @type {Record<string, any>} */
const net = {
  _normalizeArgs: normalizeArgs,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  getDefaultAutoSelectFamily: selection.getDefaultAutoSelectFamily,
  setDefaultAutoSelectFamily: selection.setDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: selection.getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout: selection.setDefaultAutoSelectFamilyAttemptTimeout,
};

// Many packages load this module only for isIP, so streams wait until a socket is wanted.
defineLazyExports(net, 'internal/net/socket', ['Socket']);
defineLazyExports(net, 'internal/net/server', ['Server']);
defineLazyExports(net, 'internal/net/block_list', ['BlockList']);
defineLazyExports(net, 'internal/net/socket_address', ['SocketAddress']);
defineLazy(net, 'Stream', () => require('internal/net/socket').Socket);
defineLazy(net, '_createServerHandle', () => require('internal/net/listen').createServerHandle);

module.exports = net;
