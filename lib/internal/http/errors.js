// The errors of node:http.
'use strict';

const { defineError } = require('internal/errors');
const { connectionReset } = require('internal/net/errors');

/** @type {(code: string, Base: any, message: any) => (...args: any[]) => CodedError} */
const define = defineError;

module.exports = {
  connectionReset,
  ERR_HTTP_BODY_NOT_ALLOWED: define(
    'ERR_HTTP_BODY_NOT_ALLOWED',
    Error,
    'Adding content for this request method or response status is not allowed.',
  ),
  ERR_HTTP_CONTENT_LENGTH_MISMATCH: define(
    'ERR_HTTP_CONTENT_LENGTH_MISMATCH',
    Error,
    (actual, declared) =>
      `Response body's content-length of ${actual} byte(s) does not match the content-length of ${declared} byte(s) set in header`,
  ),
  ERR_HTTP_HEADERS_SENT: define(
    'ERR_HTTP_HEADERS_SENT',
    Error,
    (action) => `Cannot ${action} headers after they are sent to the client`,
  ),
  ERR_HTTP_INVALID_HEADER_VALUE: define(
    'ERR_HTTP_INVALID_HEADER_VALUE',
    TypeError,
    (value, name) => `Invalid value "${value}" for header "${name}"`,
  ),
  ERR_HTTP_INVALID_STATUS_CODE: define('ERR_HTTP_INVALID_STATUS_CODE', RangeError, (code) =>
    require('internal/util/inspect').format('Invalid status code: %s', code),
  ),
  ERR_HTTP_REQUEST_TIMEOUT: define('ERR_HTTP_REQUEST_TIMEOUT', Error, 'Request timeout'),
  ERR_HTTP_SOCKET_ASSIGNED: define('ERR_HTTP_SOCKET_ASSIGNED', Error, 'ServerResponse has an already assigned socket'),
  ERR_HTTP_SOCKET_ENCODING: define(
    'ERR_HTTP_SOCKET_ENCODING',
    Error,
    'Changing the socket encoding is not allowed per RFC7230 Section 3.',
  ),
  ERR_HTTP_TRAILER_INVALID: define(
    'ERR_HTTP_TRAILER_INVALID',
    Error,
    'Trailers are invalid with this transfer encoding',
  ),
  ERR_INVALID_CHAR: define(
    'ERR_INVALID_CHAR',
    TypeError,
    (place, name) => `Invalid character in ${place}${name === undefined ? '' : ` ["${name}"]`}`,
  ),
  ERR_INVALID_HTTP_TOKEN: define(
    'ERR_INVALID_HTTP_TOKEN',
    TypeError,
    (role, token) => `${role} must be a valid HTTP token ["${String(token)}"]`,
  ),
  ERR_INVALID_PROTOCOL: define(
    'ERR_INVALID_PROTOCOL',
    TypeError,
    (given, expected) => `Protocol "${given}" not supported. Expected "${expected}"`,
  ),
  ERR_PROXY_INVALID_CONFIG: define('ERR_PROXY_INVALID_CONFIG', Error, (text) => text),
  ERR_PROXY_TUNNEL: define('ERR_PROXY_TUNNEL', Error, (text) => text),
  ERR_UNESCAPED_CHARACTERS: define(
    'ERR_UNESCAPED_CHARACTERS',
    TypeError,
    (what) => `${what} contains unescaped characters`,
  ),
};
