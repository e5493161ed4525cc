// node:http2. A client loads none of the server, and the reverse.
'use strict';

const { constants } = require('internal/http2/constants');
const { sensitiveHeaders } = require('internal/http2/headers');
const { getDefaultSettings, getPackedSettings, getUnpackedSettings } = require('internal/http2/settings');
const { defineLazyExports } = require('internal/lazy');

Object.assign(exports, { constants, getDefaultSettings, getPackedSettings, getUnpackedSettings, sensitiveHeaders });
defineLazyExports(exports, 'internal/http2/connect', ['connect']);
defineLazyExports(exports, 'internal/http2/server', ['createServer', 'performServerHandshake']);
defineLazyExports(exports, 'internal/http2/secure_server', ['createSecureServer']);
defineLazyExports(exports, 'internal/http2/compat_request', ['Http2ServerRequest']);
defineLazyExports(exports, 'internal/http2/compat_response', ['Http2ServerResponse']);
