// Puts one part of a URL in canonical form.
'use strict';

const ops = binding('url');

// Patterns for the usual hosts and paths that need no change, and so no call to Go.
const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const LABEL = '[a-z][a-z\\d_-]*';
const HOST = `(?:${LABEL}(?:\\.${LABEL})*|(?:${OCTET}\\.){3}${OCTET})`;
const PATH = '(?:/(?![.%])[!$-.0-;=@-[\\]_a-z~]*)+';
// They remember a position for each label and segment, and for longer text Go is the quicker.
const MAX_QUICK_LENGTH = 512;

const usualHost = new RegExp(HOST, 'y');
const usualPath = new RegExp(PATH, 'y');

/**
 * A pattern anchored at the end would go back over all of the text before it failed.
 * @type {(sticky: RegExp, text: string) => boolean}
 */
function matchesWhole(sticky, text) {
  sticky.lastIndex = 0;
  return text.length < MAX_QUICK_LENGTH && sticky.test(text) && sticky.lastIndex === text.length;
}

/** @param {string} text */
const withoutBreaks = (text) => (/[\t\n\r]/.test(text) ? text.replace(/[\t\n\r]/g, '') : text);

/**
 * Returns undefined if the host is not valid.
 * @type {(text: string, special: boolean) => string | undefined}
 */
function canonicalHost(text, special) {
  if (text === '') return special ? undefined : '';
  return matchesWhole(usualHost, text) ? text : ops.canonicalHost(text, special) || undefined;
}

/**
 * The path must be empty, or begin with a slash.
 * @type {(text: string, protocol: string) => string}
 */
const canonicalPath = (text, protocol) => (matchesWhole(usualPath, text) ? text : ops.canonicalPath(text, protocol));

/** @param {string} domain */
const toAsciiDomain = (domain) => ops.canonicalHost(domain.replace(/[\t\n\r]|[/?#\\].*/gs, ''), true);

/** @param {string} hostname a canonical one */
const toUnicodeDomain = (hostname) => (hostname.includes('xn--') ? ops.toUnicode(hostname) : hostname);

module.exports = {
  HOST,
  PATH,
  canonicalHost,
  canonicalPath,
  matchesWhole,
  toAsciiDomain,
  toUnicodeDomain,
  withoutBreaks,
};
