// Turns text into an href. Text that is already canonical, as most is, never leaves JavaScript.
'use strict';

const ops = binding('url');

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
// A last label that begins with a digit may be a number, and one with xn-- needs checking.
const HOST = `(?:(?:(?!xn--)[a-z\\d_-]+\\.)*(?!xn--)[a-z][a-z\\d_-]*|(?:${OCTET}\\.){3}${OCTET})`;
const PORT = '(?::(?!80\\b|443\\b)(?:[1-9]\\d{0,3}|[1-5]\\d{4}|6[0-4]\\d{3}))?';
const ORIGIN = `(?:https?|wss?)://${HOST}${PORT}`;
const SEGMENT = '/(?!\\.\\.?(?:[/?#]|$)|\\.?%2[eE])[!$-.0-;=@-[\\]_a-z~]*';
const TAIL = `(?:${SEGMENT})+(?:\\?[!$-&(-;=?-~]*)?(?:#[!#-;=?-_a-~]*)?$`;

const canonical = new RegExp(`^(?:${ORIGIN}|file://)${TAIL}`);
const bareOrigin = new RegExp(`^${ORIGIN}$`);
const webOrigin = /^(?:https?|wss?):\/\/[^/]*|^file:\/\/(?=\/(?![a-zA-Z]:))/;
const relativePath = /^[\w.@~-][^:/?#]*(?:[/?#]|$)/;

// The expressions remember a position for each label and segment, which bounds what they can take.
const MAX_QUICK_LENGTH = 65536;

/**
 * Joins a path to the href of a hierarchical URL, without checking the result.
 * @param {string} input
 * @param {string} base
 */
function join(input, base) {
  const origin = webOrigin.exec(base)?.[0];
  if (origin === undefined) return '';
  if (input[0] === '/') return input[1] === '/' ? '' : origin + input;
  if (!relativePath.test(input)) return '';
  const pathEnd = base.search(/[?#]|$/);
  let folderEnd = base.lastIndexOf('/', pathEnd);
  let start = input.startsWith('./') ? 2 : 0;
  for (; input.startsWith('../', start); start += 3) {
    if (folderEnd > origin.length) folderEnd = base.lastIndexOf('/', folderEnd - 1);
  }
  return base.slice(0, folderEnd + 1) + input.slice(start);
}

/**
 * @param {string} input
 * @param {string} [base] an href
 * @returns {string} empty if the input is no URL
 */
function toHref(input, base = '') {
  if (input.length + base.length < MAX_QUICK_LENGTH) {
    if (canonical.test(input)) return input;
    if (bareOrigin.test(input)) return `${input}/`;
    const joined = base === '' ? '' : join(input, base);
    if (canonical.test(joined)) return joined;
  }
  return ops.parse(input, base);
}

/** @type {(href: string, part: string, value: string) => string} */
const withPart = (href, part, value) => ops.edit(href, part, value);

/** @param {string} domain */
function toAsciiDomain(domain) {
  const edited = domain === '' ? '' : withPart('ws://-/', 'hostname', domain).slice('ws://'.length, -1);
  return edited === '-' && domain !== '-' ? '' : edited;
}

/** @param {string} hostname a canonical one */
const toUnicodeDomain = (hostname) => (hostname.includes('xn--') ? ops.toUnicode(hostname) : hostname);

module.exports = { toAsciiDomain, toHref, toUnicodeDomain, withPart };
