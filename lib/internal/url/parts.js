// Puts the host, port or path of a URL in canonical form.
'use strict';

const { defaultPort } = require('internal/url/layout');
const { encodeControls, encodePath } = require('internal/url/percent');

const ops = binding('url');

// A name that needs no more than lower case: ASCII, with a last label that is no number.
const plainName = /^[\w.-]*$/;
const mayEndInNumber = /(?:^|\.)\d[^.]*\.?$/;
const dotSegment = /\/(?:\.|%2e){1,2}(?:\/|$)/i;
const drive = /^[a-z][:|]$/i;

/**
 * Returns undefined if the host is not valid.
 * @type {(text: string, special: boolean) => string | undefined}
 */
function canonicalHost(text, special) {
  if (!special && !text.startsWith('[')) return /[\0 #/:<>?@[\\\]^|]/.test(text) ? undefined : encodeControls(text);
  const lower = plainName.test(text) ? text.toLowerCase() : '';
  return (lower === '' || mayEndInNumber.test(lower) ? ops.parseHost(text) : lower) || undefined;
}

/**
 * Returns the port after its colon, '' for the protocol's default, or undefined if it is out of range.
 * @type {(digits: string, protocol: string) => string | undefined}
 */
function canonicalPort(digits, protocol) {
  const number = Number(digits);
  if (number > 65535) return undefined;
  return digits === '' || `${number}` === defaultPort(protocol) ? '' : `:${number}`;
}

/**
 * Where the host name ends, in text that may go on to a port.
 * @param {string} text
 */
function hostnameEnd(text) {
  const colon = text.indexOf(':', text.startsWith('[') ? text.indexOf(']') : 0);
  return colon < 0 ? text.length : colon;
}

/** @type {(path: string, isFile: boolean) => string} */
function withoutDots(path, isFile) {
  const kept = [];
  let dots = 0;
  for (const segment of path.slice(1).split('/')) {
    const spelt = segment.length <= 6 ? segment.replace(/%2e/gi, '.') : '';
    dots = spelt === '.' || spelt === '..' ? spelt.length : 0;
    if (dots === 0) kept.push(segment);
    else if (dots === 2 && !(isFile && kept.length === 1 && drive.test(kept[0]))) kept.pop();
  }
  if (dots > 0) kept.push('');
  return `/${kept.join('/')}`;
}

/**
 * @param {string} text empty, or beginning with a slash
 * @param {boolean} isFile
 */
function canonicalPath(text, isFile) {
  const path = encodePath(dotSegment.test(text) ? withoutDots(text, isFile) : text);
  return isFile && path[2] === '|' ? path.replace(/^(\/[a-z])\|(?=\/|$)/i, '$1:') : path;
}

/**
 * @param {string} root all that comes before the path
 * @param {string} path
 */
const joinPath = (root, path) => (path.startsWith('//') && !root.includes('/') ? `${root}/.${path}` : root + path);

/** @param {string} domain */
const toAsciiDomain = (domain) => canonicalHost(domain.replace(/[\t\n\r]|[/?#\\].*/gs, ''), true) ?? '';

/** @param {string} hostname a canonical one */
const toUnicodeDomain = (hostname) => (hostname.includes('xn--') ? ops.toUnicode(hostname) : hostname);

module.exports = {
  canonicalHost,
  canonicalPath,
  canonicalPort,
  drive,
  hostnameEnd,
  joinPath,
  toAsciiDomain,
  toUnicodeDomain,
};
