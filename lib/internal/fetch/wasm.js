// What WebAssembly.compileStreaming does with a Response.
'use strict';

const { ERR_INVALID_ARG_TYPE, defineError } = require('internal/errors');
const { Response } = require('internal/fetch/response');

const ERR_WEBASSEMBLY_RESPONSE = defineError(
  'ERR_WEBASSEMBLY_RESPONSE',
  TypeError,
  (problem) => `WebAssembly response ${problem}`,
);

/** @param {any} response */
async function readModule(response) {
  if (!(response instanceof Response))
    throw ERR_INVALID_ARG_TYPE('source', ['Response', 'Promise resolving to Response'], response);
  const { headers, ok, status, bodyUsed } = /** @type {any} */ (response);
  const type = headers.get('content-type');
  if (type !== 'application/wasm') throw ERR_WEBASSEMBLY_RESPONSE(`has unsupported MIME type '${type}'`);
  if (!ok) throw ERR_WEBASSEMBLY_RESPONSE(`has status code ${status}`);
  if (bodyUsed) throw ERR_WEBASSEMBLY_RESPONSE('body has already been used');
  return /** @type {any} */ (response).bytes();
}

/**
 * @param {any} response
 * @param {(bytesOrError: unknown, url?: string) => void} finish fails unless it is given a URL
 */
function streamWasm(response, finish) {
  readModule(response).then((bytes) => finish(bytes, response.url), finish);
}

module.exports = { streamWasm };
