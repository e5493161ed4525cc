// Puts one part of a URL, or a piece of it, in the form that a parsed URL would have. Invalid text throws.
'use strict';

const { toHref } = require('internal/url/parse');
const { canonicalPath, toAsciiDomain, withoutBreaks } = require('internal/url/parts');
const { encodeControls, encodeFragment, encodeSpecialQuery, encodeUser } = require('internal/url/percent');

/** @type {Record<string, string>} */
const DEFAULT_PORTS = { __proto__: null, ftp: '21', file: '', http: '80', https: '443', ws: '80', wss: '443' };

/** @type {(value: string | undefined, what: string) => string} */
function required(value, what) {
  if (!value) throw new SyntaxError(`Invalid ${what}`);
  return value;
}

/** @param {string} text */
function pathname(text) {
  // The padding keeps a piece from the middle of a path from being read as a whole segment.
  const padding = text.startsWith('/') ? '' : '/-';
  return canonicalPath(padding + withoutBreaks(text), 'https:').slice(padding.length);
}

/** @param {string} text */
function port(text) {
  const digits = /^\d+/.exec(withoutBreaks(text))?.[0];
  return required(Number(digits) < 65536 ? `${Number(digits)}` : '', 'port');
}

/** @type {Record<string, (text: string) => string>} */
const encoders = {
  protocol: (text) => required(toHref(`${text}://x`).split(':')[0], 'protocol'),
  username: encodeUser,
  password: encodeUser,
  hostname: (text) => required(toAsciiDomain(text), 'hostname'),
  ipv6: (text) => required(/^[\da-f[\]:]+$/.exec(text.toLowerCase())?.[0], 'address'),
  port,
  pathname,
  opaquePath: (text) => encodeControls(withoutBreaks(text).replace(/[?#].*/s, '')),
  search: (text) => encodeSpecialQuery(withoutBreaks(text)),
  hash: (text) => encodeFragment(withoutBreaks(text)),
};

module.exports = { DEFAULT_PORTS, encoders };
