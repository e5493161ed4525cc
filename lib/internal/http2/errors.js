// The errors of node:http2, each named without its ERR_HTTP2_ prefix.
'use strict';

const { defineError } = require('internal/errors');
const { codeNames } = require('internal/http2/constants');

/** @type {(name: string, Base: Function, message: string | ((this: any, ...args: any[]) => string)) => (...args: any[]) => CodedError} */
const define = (name, Base, message) => defineError(`ERR_HTTP2_${name}`, Base, message);

/** @type {(this: any, name: string, actual: unknown, min?: number, max?: number) => string} */
function invalidSetting(name, actual, min, max) {
  Object.assign(this, min === undefined ? { actual } : { actual, min, max });
  return `Invalid value for setting "${name}": ${String(actual)}`;
}

/** @type {(this: any, cause?: Error) => string} */
function cancelled(cause) {
  if (cause) this.cause = cause;
  const reason = typeof cause?.message === 'string' ? ` (caused by: ${cause.message})` : '';
  return `The pending stream has been canceled${reason}`;
}

/** What internal/http2/session.go reports of a peer, by errno. */
const faults = new Map([
  [-505, 'Protocol error'],
  [-510, 'Stream was already closed or invalid'],
  [-523, 'Header compression/decompression error'],
  [-524, 'Flow control error'],
  [-537, 'SETTINGS frame contained more than the maximum allowed entries'],
  [-903, 'Received bad client magic byte string'],
  [-904, 'Flooding was detected in this HTTP/2 session, and it must be closed'],
  [-905, 'Too many CONTINUATION frames following a HEADER frame'],
]);

/** @type {(this: any, errno: number) => string} */
function fault(errno) {
  this.errno = errno;
  return faults.get(errno);
}

module.exports = {
  ERROR: define('ERROR', Error, fault),
  INVALID_SETTING_TYPE: define('INVALID_SETTING_VALUE', TypeError, invalidSetting),
  ALTSVC_INVALID_ORIGIN: define('ALTSVC_INVALID_ORIGIN', TypeError, 'HTTP/2 ALTSVC frames require a valid origin'),
  ALTSVC_LENGTH: define('ALTSVC_LENGTH', TypeError, 'HTTP/2 ALTSVC frames are limited to 16382 bytes'),
  CONNECT_AUTHORITY: define('CONNECT_AUTHORITY', Error, ':authority header is required for CONNECT requests'),
  CONNECT_PATH: define('CONNECT_PATH', Error, 'The :path header is forbidden for CONNECT requests'),
  CONNECT_SCHEME: define('CONNECT_SCHEME', Error, 'The :scheme header is forbidden for CONNECT requests'),
  GOAWAY_SESSION: define('GOAWAY_SESSION', Error, 'New streams cannot be created after receiving a GOAWAY'),
  HEADERS_AFTER_RESPOND: define(
    'HEADERS_AFTER_RESPOND',
    Error,
    'Cannot specify additional headers after response initiated',
  ),
  HEADERS_SENT: define('HEADERS_SENT', Error, 'Response has already been initiated.'),
  HEADER_SINGLE_VALUE: define(
    'HEADER_SINGLE_VALUE',
    TypeError,
    (name) => `Header field "${name}" must only have a single value`,
  ),
  INFO_STATUS_NOT_ALLOWED: define('INFO_STATUS_NOT_ALLOWED', RangeError, 'Informational status codes cannot be used'),
  INVALID_CONNECTION_HEADERS: define(
    'INVALID_CONNECTION_HEADERS',
    TypeError,
    (name) => `HTTP/1 Connection specific headers are forbidden: "${name}"`,
  ),
  INVALID_HEADER_VALUE: define(
    'INVALID_HEADER_VALUE',
    TypeError,
    (value, name) => `Invalid value "${value}" for header "${name}"`,
  ),
  INVALID_INFO_STATUS: define(
    'INVALID_INFO_STATUS',
    RangeError,
    (status) => `Invalid informational status code: ${status}`,
  ),
  INVALID_ORIGIN: define('INVALID_ORIGIN', TypeError, 'HTTP/2 ORIGIN frames require a valid origin'),
  INVALID_PACKED_SETTINGS_LENGTH: define(
    'INVALID_PACKED_SETTINGS_LENGTH',
    RangeError,
    'Packed settings length must be a multiple of six',
  ),
  INVALID_PSEUDOHEADER: define(
    'INVALID_PSEUDOHEADER',
    TypeError,
    (name) => `"${name}" is an invalid pseudoheader or is used incorrectly`,
  ),
  INVALID_SESSION: define('INVALID_SESSION', Error, 'The session has been destroyed'),
  INVALID_SETTING_VALUE: define('INVALID_SETTING_VALUE', RangeError, invalidSetting),
  INVALID_STREAM: define('INVALID_STREAM', Error, 'The stream has been destroyed'),
  MAX_PENDING_SETTINGS_ACK: define(
    'MAX_PENDING_SETTINGS_ACK',
    Error,
    'Maximum number of pending settings acknowledgements',
  ),
  NESTED_PUSH: define('NESTED_PUSH', Error, 'A push stream cannot initiate another push stream.'),
  NO_SOCKET_MANIPULATION: define(
    'NO_SOCKET_MANIPULATION',
    Error,
    'HTTP/2 sockets should not be directly manipulated (e.g. read and written)',
  ),
  ORIGIN_LENGTH: define('ORIGIN_LENGTH', TypeError, 'HTTP/2 ORIGIN frames are limited to 16382 bytes'),
  OUT_OF_STREAMS: define(
    'OUT_OF_STREAMS',
    Error,
    'No stream ID is available because maximum stream ID has been reached',
  ),
  PAYLOAD_FORBIDDEN: define(
    'PAYLOAD_FORBIDDEN',
    Error,
    (status) => `Responses with ${status} status must not have a payload`,
  ),
  PING_CANCEL: define('PING_CANCEL', Error, 'HTTP2 ping cancelled'),
  PING_LENGTH: define('PING_LENGTH', RangeError, 'HTTP2 ping payload must be 8 bytes'),
  PSEUDOHEADER_NOT_ALLOWED: define('PSEUDOHEADER_NOT_ALLOWED', TypeError, 'Cannot set HTTP/2 pseudo-headers'),
  PUSH_DISABLED: define('PUSH_DISABLED', Error, 'HTTP/2 client has disabled push streams'),
  SEND_FILE: define('SEND_FILE', Error, 'Directories cannot be sent'),
  SEND_FILE_NOSEEK: define('SEND_FILE_NOSEEK', Error, 'Offset or length can only be specified for regular files'),
  SESSION_ERROR: define('SESSION_ERROR', Error, (code) => `Session closed with error code ${code}`),
  SOCKET_BOUND: define('SOCKET_BOUND', Error, 'The socket is already bound to an Http2Session'),
  SOCKET_UNBOUND: define('SOCKET_UNBOUND', Error, 'The socket has been disconnected from the Http2Session'),
  STATUS_101: define('STATUS_101', Error, 'HTTP status code 101 (Switching Protocols) is forbidden in HTTP/2'),
  STATUS_INVALID: define('STATUS_INVALID', RangeError, (status) => `Invalid status code: ${status}`),
  STREAM_CANCEL: define('STREAM_CANCEL', Error, cancelled),
  STREAM_ERROR: define(
    'STREAM_ERROR',
    Error,
    (code) => `Stream closed with error code ${code in codeNames ? `NGHTTP2_${codeNames[code]}` : code}`,
  ),
  TOO_MANY_CUSTOM_SETTINGS: define(
    'TOO_MANY_CUSTOM_SETTINGS',
    Error,
    'Number of custom settings exceeds MAX_ADDITIONAL_SETTINGS',
  ),
  TOO_MANY_INVALID_FRAMES: define('TOO_MANY_INVALID_FRAMES', Error, 'Too many invalid HTTP/2 frames'),
  TRAILERS_ALREADY_SENT: define('TRAILERS_ALREADY_SENT', Error, 'Trailing headers have already been sent'),
  TRAILERS_NOT_READY: define(
    'TRAILERS_NOT_READY',
    Error,
    'Trailing headers cannot be sent until after the wantTrailers event is emitted',
  ),
  UNSUPPORTED_PROTOCOL: define('UNSUPPORTED_PROTOCOL', Error, (protocol) => `protocol "${protocol}" is unsupported.`),
};
