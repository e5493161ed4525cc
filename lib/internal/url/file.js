// Conversion between paths and file: URLs. It is cheap to load: the URL class comes only when one is made.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateString } = require('internal/validators');
const path = require('path');

const errors = () => require('internal/url/errors');
const whatwg = () => require('internal/url/url');

/** @typedef {{ windows?: boolean }} Options */

/**
 * Whether a value passes for a WHATWG URL, as those of other implementations do. The result of url.parse does not.
 * @param {any} value
 */
function isURL(value) {
  return Boolean(value?.href && value.protocol) && value.auth === undefined && value.path === undefined;
}

/** @param {any} given */
function toFileURL(given) {
  if (typeof given !== 'string' && !isURL(given)) throw ERR_INVALID_ARG_TYPE('path', ['string', 'URL'], given);
  const url = typeof given === 'string' ? new (whatwg().URL)(given) : given;
  if (url.protocol !== 'file:') throw errors().ERR_INVALID_URL_SCHEME('file');
  return url;
}

/** @type {(url: any, windows: boolean, decode: (text: string) => string) => string} */
function pathOf(url, windows, decode) {
  const { hostname, pathname } = url;
  if (!windows) {
    if (hostname !== '') throw errors().ERR_INVALID_FILE_URL_HOST(process.platform);
    return pathname.includes('%') ? decode(pathname) : pathname;
  }
  const local = decode(pathname.replaceAll('/', '\\'));
  if (hostname !== '') return `\\\\${decode(require('url').domainToUnicode(hostname))}${local}`;
  if (!/^\\[a-z]:/i.test(local)) throw errors().ERR_INVALID_FILE_URL_PATH('must be absolute', url);
  return local.slice(1);
}

/** @type {(given: any, options?: Options) => string} */
function fileURLToPath(given, options = undefined) {
  const url = toFileURL(given);
  const windows = Boolean(options?.windows);
  if ((windows ? /%2f|%5c/i : /%2f/i).test(url.pathname) && (windows || url.hostname === '')) {
    throw errors().ERR_INVALID_FILE_URL_PATH(`must not include encoded ${windows ? '\\ or /' : '/'} characters`, url);
  }
  return pathOf(url, windows, decodeURIComponent);
}

/** @type {(given: any, options?: Options) => Buffer} */
function fileURLToPathBuffer(given, options = undefined) {
  const { Buffer } = require('buffer');
  const { percentDecodeBytes } = require('internal/url/percent');
  const asBytes = (/** @type {string} */ text) => percentDecodeBytes(Buffer.from(text)).toString('latin1');
  return Buffer.from(pathOf(toFileURL(given), Boolean(options?.windows), asBytes), 'latin1');
}

const needsEscape = /[^\w!$&'()*+,./:;=@-]/;

/** @param {string} absolute */
function escapePath(absolute) {
  if (!needsEscape.test(absolute)) return absolute;
  return encodeURI(absolute.toWellFormed()).replaceAll('?', '%3F').replaceAll('#', '%23').replaceAll('~', '%7E');
}

/** @param {string} given */
function windowsHref(given) {
  const full = given.startsWith('\\\\') ? given : path.win32.resolve(given);
  const forward = (/** @type {string} */ text) => escapePath(text.replaceAll('\\', '/'));
  if (!full.startsWith('\\\\') || /^\\\\\?\\(?!UNC\\)/.test(full)) {
    const slash = /[\\/]$/.test(given) && !full.endsWith('\\') ? '/' : '';
    return `file:///${forward(full.replace(/^\\\\\?\\|^\\/, ''))}${slash}`;
  }
  const share = full.slice(full.startsWith('\\\\?\\') ? 8 : 2);
  const hostEnd = share.indexOf('\\');
  if (hostEnd < 0) throw ERR_INVALID_ARG_VALUE('path', full, 'Missing UNC resource path');
  if (hostEnd === 0) throw ERR_INVALID_ARG_VALUE('path', full, 'Empty UNC servername');
  return `file://${share.slice(0, hostEnd).replace(/[?#/].*/s, '')}${forward(share.slice(hostEnd))}`;
}

/**
 * The href of a path's URL, for callers that need no URL object.
 * @param {string} given
 */
function pathToFileHref(given) {
  const absolute = path.resolve(given);
  return `file://${escapePath(absolute)}${given.endsWith('/') && absolute !== '/' ? '/' : ''}`;
}

/** @type {(given: string, options?: Options) => any} */
function pathToFileURL(given, options = undefined) {
  validateString(given, 'path');
  return new (whatwg().URL)(options?.windows ? windowsHref(given) : pathToFileHref(given));
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isURL, pathToFileHref, pathToFileURL };
