// node:url. Each part loads on first use, since most programs want only one.
'use strict';

const { ERR_MISSING_ARGS } = require('internal/errors');
const { defineLazyExports } = require('internal/lazy');
const { fileURLToPath, fileURLToPathBuffer, pathToFileURL } = require('internal/url/file');

const hosts = () => require('internal/url/parts');

/** @param {unknown} domain */
function domainToASCII(domain) {
  if (arguments.length === 0) throw ERR_MISSING_ARGS('domain');
  return hosts().toAsciiDomain(`${domain}`);
}

/** @param {unknown} domain */
function domainToUnicode(domain) {
  if (arguments.length === 0) throw ERR_MISSING_ARGS('domain');
  return hosts().toUnicodeDomain(domainToASCII(domain));
}

/** @type {Record<string, any>} */
const api = {};
defineLazyExports(api, 'internal/url/legacy', ['Url', 'parse', 'resolve', 'resolveObject', 'format']);
defineLazyExports(api, 'internal/url/url', ['URL']);
defineLazyExports(api, 'internal/url/pattern', ['URLPattern']);
defineLazyExports(api, 'internal/url/search_params', ['URLSearchParams']);
Object.assign(api, { domainToASCII, domainToUnicode, pathToFileURL, fileURLToPath, fileURLToPathBuffer });
defineLazyExports(api, 'internal/url/http_options', ['urlToHttpOptions']);

module.exports = api;
