// The errors of net, dgram and tty.
'use strict';

const { defineError } = require('internal/errors');

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = {
  connectionReset,
  ERR_INVALID_ADDRESS: defineError('ERR_INVALID_ADDRESS', Error, 'Invalid socket address'),
  ERR_INVALID_ADDRESS_FAMILY: defineError('ERR_INVALID_ADDRESS_FAMILY', RangeError, function (family, host, port) {
    Object.assign(this, { host, port });
    return `Invalid address family: ${family} ${host}:${port}`;
  }),
  ERR_INVALID_FD_TYPE: defineError('ERR_INVALID_FD_TYPE', TypeError, (type) => `Unsupported fd type: ${type}`),
  ERR_INVALID_HANDLE_TYPE: defineError('ERR_INVALID_HANDLE_TYPE', TypeError, 'This handle type cannot be sent'),
  ERR_INVALID_IP_ADDRESS: defineError('ERR_INVALID_IP_ADDRESS', TypeError, (ip) => `Invalid IP address: ${ip}`),
  ERR_IP_BLOCKED: defineError('ERR_IP_BLOCKED', Error, (ip) => `IP(${ip}) is blocked by net.BlockList`),
  ERR_SERVER_ALREADY_LISTEN: defineError(
    'ERR_SERVER_ALREADY_LISTEN',
    Error,
    'Listen method has been called more than once without closing.',
  ),
  ERR_SERVER_NOT_RUNNING: defineError('ERR_SERVER_NOT_RUNNING', Error, 'Server is not running.'),
  ERR_SOCKET_ALREADY_BOUND: defineError('ERR_SOCKET_ALREADY_BOUND', Error, 'Socket is already bound'),
  ERR_SOCKET_BAD_BUFFER_SIZE: defineError(
    'ERR_SOCKET_BAD_BUFFER_SIZE',
    TypeError,
    'Buffer size must be a positive integer',
  ),
  ERR_SOCKET_BAD_TYPE: defineError(
    'ERR_SOCKET_BAD_TYPE',
    TypeError,
    'Bad socket type specified. Valid types are: udp4, udp6',
  ),
  ERR_SOCKET_CLOSED: defineError('ERR_SOCKET_CLOSED', Error, 'Socket is closed'),
  ERR_SOCKET_CLOSED_BEFORE_CONNECTION: defineError(
    'ERR_SOCKET_CLOSED_BEFORE_CONNECTION',
    Error,
    'Socket closed before the connection was established',
  ),
  ERR_SOCKET_DGRAM_IS_CONNECTED: defineError('ERR_SOCKET_DGRAM_IS_CONNECTED', Error, 'Already connected'),
  ERR_SOCKET_DGRAM_NOT_CONNECTED: defineError('ERR_SOCKET_DGRAM_NOT_CONNECTED', Error, 'Not connected'),
  ERR_SOCKET_DGRAM_NOT_RUNNING: defineError('ERR_SOCKET_DGRAM_NOT_RUNNING', Error, 'Not running'),
  ERR_STREAM_WRAP: defineError('ERR_STREAM_WRAP', Error, 'Stream has StringDecoder set or is in objectMode'),
};
