// socket.send(): reads its many forms, and sends once the socket is bound and the address known.
'use strict';

const { Buffer } = require('buffer');
const { attempt } = require('internal/dgram/endpoint');
const { ERR_BUFFER_OUT_OF_BOUNDS, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { addressError } = require('internal/errors/system');
const { ERR_SOCKET_DGRAM_IS_CONNECTED } = require('internal/net/errors');
const { validatePort, validateString } = require('internal/validators');

/** @typedef {import('internal/dgram/endpoint').Endpoint} Endpoint */
/** @typedef {{ pieces: Uint8Array[], port?: number, host?: string, callback?: Function }} Datagram */

/**
 * @param {any} data
 * @param {string} name
 * @param {unknown} shown in the error
 * @returns {Uint8Array}
 */
function toBytes(data, name = 'buffer', shown = data) {
  if (data instanceof Uint8Array) return data;
  if (typeof data === 'string') return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw ERR_INVALID_ARG_TYPE(name, ['Buffer', 'TypedArray', 'DataView', 'string'], shown);
}

/** @type {(data: any, offset: number, length: number) => Uint8Array} */
function sliceOf(data, offset, length) {
  const bytes = toBytes(data);
  const start = offset >>> 0;
  const end = start + (length >>> 0);
  if (start > bytes.length) throw ERR_BUFFER_OUT_OF_BOUNDS('offset');
  if (end > bytes.length) throw ERR_BUFFER_OUT_OF_BOUNDS('length');
  return bytes.subarray(start, end);
}

/** @param {any} data */
const piecesOf = (data) =>
  Array.isArray(data) ? Array.from(data, (piece) => toBytes(piece, 'buffer list arguments', data)) : [toBytes(data)];

/**
 * Reads (data, [offset, length], [port], [address], [callback]).
 * @param {any[]} args
 * @param {boolean} connected
 * @returns {Datagram}
 */
function readDatagram(args, connected) {
  const hasRange = connected ? typeof args[2] === 'number' : args[4] || (args[3] && typeof args[3] !== 'function');
  const pieces = hasRange ? [sliceOf(args[0], args[1], args[2])] : piecesOf(args[0]);
  const rest = args.slice(hasRange ? 3 : 1);
  const callbackAt = rest.findIndex((value) => typeof value === 'function');
  const [callback] = callbackAt < 0 ? [] : rest.splice(callbackAt);
  const [port, host] = rest;
  if (connected) {
    if (hasRange ? port || host : args[3] || args[4]) throw ERR_SOCKET_DGRAM_IS_CONNECTED();
    return { pieces, callback };
  }
  const datagram = { pieces, port: validatePort(port, 'Port', false), host, callback };
  if (host !== undefined && host !== null) validateString(host, 'address');
  return datagram;
}

/** @type {(endpoint: Endpoint, datagram: Datagram, address?: string) => void} */
function transmit(endpoint, { pieces, port, host, callback }, address) {
  const { handle } = endpoint;
  const data = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  const describe = (/** @type {number} */ status) => addressError(status, 'send', host, port);
  let status = 0;
  const error =
    (address && endpoint.refusalToSend(address)) ||
    attempt(() => {
      status = handle.send(data, address, port);
      return status;
    }, describe);
  if (!callback) return;
  if (error) process.nextTick(callback, error);
  else if (status === 0) process.nextTick(callback, null, data.length);
  else handle.afterWrite(status, (outcome) => callback(outcome ? describe(outcome) : null, data.length));
}

/** @type {(socket: any, endpoint: Endpoint, args: any[]) => void} */
function send(socket, endpoint, args) {
  const connected = endpoint.connection === 'connected';
  const datagram = readDatagram(args, connected);
  endpoint.running();
  if (connected) {
    transmit(endpoint, datagram);
    return;
  }
  endpoint.whenBound(() => {
    endpoint.resolve(datagram.host, (error, address) => {
      if (!error) transmit(endpoint, datagram, address);
      else process.nextTick(datagram.callback ?? (() => socket.emit('error', error)), error);
    });
  });
}

module.exports = { send };
