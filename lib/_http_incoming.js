// node:_http_incoming, an old way in to part of node:http.
'use strict';

const { IncomingMessage, resumeSocket } = require('internal/http/incoming');

module.exports = { IncomingMessage, readStart: resumeSocket, readStop: (/** @type {any} */ socket) => socket?.pause() };
