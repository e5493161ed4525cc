// Splits text into the fields of a legacy Url. It is lenient, and follows no standard.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateString } = require('internal/validators');

/** @typedef {Record<string, any>} Fields */

const MAX_HOSTNAME_LENGTH = 255;

/**
 * Whether a protocol's URLs have a host only after two slashes. Others, as mailto:, need none.
 * @param {string | null} protocol
 */
const isHierarchical = (protocol) => protocol !== null && /^(?:https?|wss?|ftp|file|gopher):?$/.test(protocol);

/** @param {number} code */
const isBlank = (code) => code <= 0x20 || code === 0xa0 || code === 0xfeff;

/** @param {string} text */
function tidy(text) {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
  const trimmed = text.slice(start, end);
  return trimmed.includes('\\') ? trimmed.replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/')) : trimmed;
}

/** @param {string} text */
const escapeUnsafe = (text) =>
  text.replace(/[\t\n\r "'<>\\^`{|}]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

/** @type {(url: Fields, host: string | null) => void} */
function splitPort(url, host) {
  const colon = host?.search(/:\d*$/) ?? -1;
  if (colon >= 0 && colon < host.length - 1) url.port = host.slice(colon + 1);
  const hostname = colon < 0 ? host : host.slice(0, colon);
  if (hostname) url.hostname = hostname;
}

/** @type {(hostname: string, bracketed: boolean, input: string) => string} */
function checkedHostname(hostname, bracketed, input) {
  if (!bracketed && hostname.includes(':')) throw ERR_INVALID_ARG_VALUE('url', 'Invalid port in url', input);
  if (hostname === '' || hostname.length > MAX_HOSTNAME_LENGTH) return '';
  const lower = hostname.toLowerCase();
  const ascii = !bracketed && /[^\0-\x7f]/.test(lower) ? binding('url').toASCII(lower) : lower;
  if (ascii === '' || ascii.includes('\0') || (!bracketed && /[[\]]/.test(ascii))) {
    throw require('internal/url/errors').ERR_INVALID_URL(input);
  }
  return ascii;
}

/**
 * Fills the fields from auth to port, and returns the text after them.
 * @type {(url: Fields, text: string, input: string) => string}
 */
function takeAuthority(url, text, input) {
  const end = text.search(/[/?#]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const place = authority.slice(at + 1);
  const hostEnd = place.search(/[ "%';<>\\^`{|}]|$/);
  splitPort(url, place.slice(0, hostEnd));

  const given = url.hostname ?? '';
  const bracketed = given.startsWith('[') && given.endsWith(']');
  const hostname = checkedHostname(given, bracketed, input);
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = bracketed ? hostname.slice(1, -1) : hostname;
  const rest = place.slice(hostEnd) + text.slice(end);
  return bracketed && !rest.startsWith('/') ? `/${rest}` : rest;
}

/** @type {(url: Fields, text: string, parseQuery: unknown) => void} */
function takePathAndQuery(url, text, parseQuery) {
  const mark = text.indexOf('?');
  if (mark >= 0) {
    url.search = text.slice(mark);
    url.query = text.slice(mark + 1);
  }
  if (parseQuery) url.query = require('querystring').parse(url.query);
  if (mark !== 0 && text !== '') url.pathname = mark < 0 ? text : text.slice(0, mark);
}

/** @type {(url: Fields, input: string, parseQuery: unknown, slashesDenoteHost: unknown) => Fields} */
function parseInto(url, input, parseQuery, slashesDenoteHost) {
  validateString(input, 'url');
  let rest = tidy(input);
  // The target of a request is taken as it is.
  if (!slashesDenoteHost && /^\/(?!\/\/)[^\s#?@]*(?:\?[^\s#]*)?$/.test(rest)) {
    takePathAndQuery(url, rest, parseQuery);
    url.path = url.href = rest;
    return url;
  }

  const protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  if (protocol !== null) {
    url.protocol = protocol;
    rest = rest.slice(protocol.length);
  }
  if (protocol !== 'javascript:') {
    const slashes = rest.startsWith('//') && (protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest));
    if (slashes) url.slashes = true;
    if (slashes || (protocol && !isHierarchical(protocol)))
      rest = takeAuthority(url, rest.slice(slashes ? 2 : 0), input);
    rest = escapeUnsafe(rest);
  }
  const hash = rest.indexOf('#');
  if (hash >= 0) url.hash = rest.slice(hash);
  takePathAndQuery(url, hash < 0 ? rest : rest.slice(0, hash), parseQuery);
  if (!url.pathname && url.hostname && isHierarchical(protocol)) url.pathname = '/';
  return complete(url);
}

/**
 * Sets the fields that follow from the others.
 * @param {Fields} url
 */
function complete(url) {
  url.path = url.pathname || url.search ? (url.pathname ?? '') + (url.search ?? '') : null;
  url.href = url.format();
  return url;
}

module.exports = { complete, isHierarchical, parseInto, splitPort };
