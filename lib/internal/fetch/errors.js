// The causes of a failed fetch, with the names and codes that programs know from undici.
'use strict';

/** @type {(name: string, code: string, fallback?: string) => (message?: string) => Error} */
const define = (name, code, fallback) => (message) => Object.assign(new Error(message ?? fallback), { name, code });

module.exports = {
  bodyTimeout: define('BodyTimeoutError', 'UND_ERR_BODY_TIMEOUT', 'Body Timeout Error'),
  connectTimeout: define('ConnectTimeoutError', 'UND_ERR_CONNECT_TIMEOUT', 'Connect Timeout Error'),
  headersOverflow: define('HeadersOverflowError', 'UND_ERR_HEADERS_OVERFLOW', 'Headers Overflow Error'),
  headersTimeout: define('HeadersTimeoutError', 'UND_ERR_HEADERS_TIMEOUT', 'Headers Timeout Error'),
  invalidArgument: define('InvalidArgumentError', 'UND_ERR_INVALID_ARG'),
  lengthMismatch: define(
    'RequestContentLengthMismatchError',
    'UND_ERR_REQ_CONTENT_LENGTH_MISMATCH',
    'Request body length does not match content-length header',
  ),
  socketError: define('SocketError', 'UND_ERR_SOCKET', 'other side closed'),
};
