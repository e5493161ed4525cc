// Turns a server's 'stream' events into the 'request' events of the compatibility API.
'use strict';

const { Http2ServerRequest } = require('internal/http2/compat_request');
const { Http2ServerResponse } = require('internal/http2/compat_response');

/** @type {(response: any, status: number) => void} */
function turnDown(response, status) {
  response.statusCode = status;
  response.end();
}

/** @param {any} options the server's */
function streamListener(options) {
  const Request = options.Http2ServerRequest ?? Http2ServerRequest;
  const Response = options.Http2ServerResponse ?? Http2ServerResponse;
  /** @type {(this: any, stream: any, headers: any, flags: number, raw: string[]) => void} */
  return function onStream(stream, headers, _flags, raw) {
    const request = new Request(stream, headers, undefined, raw);
    const response = new Response(stream);
    const { expect } = headers;
    if (headers[':method'] === 'CONNECT') {
      if (!this.emit('connect', request, response)) turnDown(response, 405);
    } else if (expect === undefined) {
      this.emit('request', request, response);
    } else if (expect !== '100-continue') {
      if (!this.emit('checkExpectation', request, response)) turnDown(response, 417);
    } else if (!this.emit('checkContinue', request, response)) {
      response.writeContinue();
      this.emit('request', request, response);
    }
  };
}

module.exports = { streamListener };
