// The errors of tls.
'use strict';

const { defineError } = require('internal/errors');

const wrongVersion = () =>
  Object.assign(new Error('error:0A00010A:SSL routines::wrong ssl version'), {
    code: 'ERR_SSL_WRONG_SSL_VERSION',
    library: 'SSL routines',
    reason: 'wrong ssl version',
  });

module.exports = {
  wrongVersion,
  ERR_TLS_ALPN_CALLBACK_INVALID_RESULT: defineError(
    'ERR_TLS_ALPN_CALLBACK_INVALID_RESULT',
    TypeError,
    (value, offered) =>
      `ALPN callback returned a value (${value}) that did not match any of the client's offered protocols (${offered.join(', ')})`,
  ),
  ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS: defineError(
    'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS',
    TypeError,
    'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive',
  ),
  ERR_TLS_CERT_ALTNAME_FORMAT: defineError(
    'ERR_TLS_CERT_ALTNAME_FORMAT',
    SyntaxError,
    'Invalid subject alternative name string',
  ),
  ERR_TLS_CERT_ALTNAME_INVALID: defineError('ERR_TLS_CERT_ALTNAME_INVALID', Error, function (reason, host, cert) {
    Object.assign(this, { reason, host, cert });
    return `Hostname/IP does not match certificate's altnames: ${reason}`;
  }),
  ERR_TLS_HANDSHAKE_TIMEOUT: defineError('ERR_TLS_HANDSHAKE_TIMEOUT', Error, 'TLS handshake timeout'),
  ERR_TLS_INVALID_CONTEXT: defineError(
    'ERR_TLS_INVALID_CONTEXT',
    TypeError,
    (name) => `${name} must be a SecureContext`,
  ),
  ERR_TLS_INVALID_PROTOCOL_METHOD: defineError('ERR_TLS_INVALID_PROTOCOL_METHOD', TypeError, (message) => message),
  ERR_TLS_INVALID_PROTOCOL_VERSION: defineError(
    'ERR_TLS_INVALID_PROTOCOL_VERSION',
    TypeError,
    (version, end) => `${JSON.stringify(version)} is not a valid ${end} TLS protocol version`,
  ),
  ERR_TLS_INVALID_STATE: defineError(
    'ERR_TLS_INVALID_STATE',
    Error,
    'TLS socket connection must be securely established',
  ),
  ERR_TLS_PROTOCOL_VERSION_CONFLICT: defineError(
    'ERR_TLS_PROTOCOL_VERSION_CONFLICT',
    TypeError,
    (version, method) =>
      `TLS protocol version ${JSON.stringify(version)} conflicts with secureProtocol ${JSON.stringify(method)}`,
  ),
  ERR_TLS_REQUIRED_SERVER_NAME: defineError(
    'ERR_TLS_REQUIRED_SERVER_NAME',
    Error,
    '"servername" is required parameter for Server.addContext',
  ),
  ERR_TLS_SNI_FROM_SERVER: defineError(
    'ERR_TLS_SNI_FROM_SERVER',
    Error,
    'Cannot issue SNI from a TLS server-side socket',
  ),
  /** @param {string} feature */
  unsupported: (feature) =>
    Object.assign(new Error(`${feature} is not supported by nodus`), { code: 'ERR_CRYPTO_UNSUPPORTED_OPERATION' }),
};
