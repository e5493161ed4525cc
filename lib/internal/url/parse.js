// Turns text into an href, as the URL standard's parser does. It cuts the text at its delimiters, and
// rebuilds only text that is not canonical already.
'use strict';

const { Layout, defaultPort } = require('internal/url/layout');
const { canonicalHost, canonicalPath, canonicalPort, drive, hostnameEnd, joinPath } = require('internal/url/parts');
const percent = require('internal/url/percent');

const OCTET = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';
const LABEL = '[a-z][a-z\\d_-]*';
const HOST = `(?:${LABEL}(?:\\.${LABEL})*|(?:${OCTET}\\.){3}${OCTET})`;
const PORT = '(?::(?!80\\b|443\\b)(?:[1-9]\\d{0,3}|[1-5]\\d{4}))?';
const SEGMENT = '/(?![.%])[!$-.0-;=@-[\\]_a-z~]*';
const TAIL = `(?:${SEGMENT})+(?:\\?[!$-&(-;=?-~]*)?(?:#[!#-;=?-_a-~]*)?$`;

// These two match most hrefs, and most of the paths that a server is asked for, but nothing that needs changing.
const canonical = new RegExp(`^(?:(?:https?|wss?)://${HOST}${PORT}|file://)${TAIL}`);
const canonicalTarget = new RegExp(`^(?!//)${TAIL}`);

// They remember a position for each label and segment, which bounds what they can take.
const MAX_QUICK_LENGTH = 65536;

const scheme = /[a-z][a-z\d+.-]*:/iy;
const untidy = /^[\0- ]|[\t\n\r]|[\0- ]$/;

/** @param {string} text */
const withoutBreaks = (text) => text.replace(/[\t\n\r]/g, '');

/** @param {string} text */
function tidy(text) {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (start < end && text.charCodeAt(end - 1) <= 0x20) end--;
  return withoutBreaks(text.slice(start, end));
}

/** @type {(text: string, mark: string) => number} */
function indexOrEnd(text, mark) {
  const at = text.indexOf(mark);
  return at < 0 ? text.length : at;
}

/** @type {(username: string, password: string) => string} */
function joinCredentials(username, password) {
  if (password === '') return username && `${username}@`;
  return `${username}:${password}@`;
}

/**
 * The href up to the end of the path, for text that begins with an authority. Empty if that is not valid.
 * @type {(protocol: string, text: string, special: boolean) => string}
 */
function fromAuthority(protocol, text, special) {
  const end = indexOrEnd(text, '/');
  let place = text.slice(0, end);
  let credentials = '';
  if (place.includes('@')) {
    const user = place.slice(0, place.lastIndexOf('@'));
    const colon = indexOrEnd(user, ':');
    credentials = joinCredentials(percent.encodeUser(user.slice(0, colon)), percent.encodeUser(user.slice(colon + 1)));
    place = place.slice(user.length + 1);
  }
  const cut = hostnameEnd(place);
  const digits = place.slice(cut + 1);
  const host = cut === 0 && end > 0 ? undefined : canonicalHost(place.slice(0, cut), special);
  const port = digits === '' ? '' : /^\d+$/.test(digits) ? canonicalPort(digits, protocol) : undefined;
  if (host === undefined || port === undefined) return '';
  const path = end < text.length ? canonicalPath(text.slice(end), false) : special ? '/' : '';
  return `${protocol}//${credentials}${host}${port}${path}`;
}

/**
 * A relative path after the folder of a base's path.
 * @type {(base: Layout, text: string, isFile: boolean) => string}
 */
function mergedPath(base, text, isFile) {
  const { href, pathStart } = base;
  if (isFile && drive.test(base.pathname.slice(1))) return canonicalPath(`${base.pathname}/${text}`, true);
  let folderEnd = base.pathEnd;
  // The dots that open a path are applied here, which spares most paths the general work.
  let start = text.startsWith('./') ? -1 : -3;
  do {
    start += 3;
    while (folderEnd > pathStart && href.charCodeAt(--folderEnd) !== 0x2f);
  } while (!isFile && text.startsWith('../', start));
  return canonicalPath(`${href.slice(pathStart, folderEnd)}/${text.slice(start)}`, isFile);
}

/** @type {(text: string, base: Layout | undefined) => string} */
function fromFile(text, base) {
  const startsWithDrive = (/** @type {string} */ path) => drive.test(path.slice(0, indexOrEnd(path, '/')));
  if (text.startsWith('//')) {
    const rest = text.slice(2);
    if (startsWithDrive(rest)) return `file://${canonicalPath(`/${rest}`, true)}`;
    const end = indexOrEnd(rest, '/');
    const host = end === 0 ? '' : canonicalHost(rest.slice(0, end), true);
    if (host === undefined) return '';
    return `file://${host === 'localhost' ? '' : host}${canonicalPath(rest.slice(end) || '/', true)}`;
  }
  const rooted = text.startsWith('/');
  const path = rooted ? text : `/${text}`;
  if (base === undefined || startsWithDrive(path.slice(1)))
    return (base?.root ?? 'file://') + canonicalPath(path, true);
  if (!rooted) return base.root + mergedPath(base, text, true);
  const basePath = base.pathname;
  return base.root + canonicalPath(startsWithDrive(basePath.slice(1)) ? basePath.slice(0, 3) + path : path, true);
}

/**
 * The href up to the end of the path, or '' if there is none.
 * @param {string} protocol
 * @param {string} given the text between the protocol and the query
 * @param {Layout | undefined} base only one that the text may be relative to
 */
function fromPlace(protocol, given, base) {
  const special = defaultPort(protocol) !== undefined;
  const text = special && given.includes('\\') ? given.replaceAll('\\', '/') : given;
  if (protocol === 'file:') return fromFile(text, base);
  if (text.startsWith('//') || (special && base === undefined)) {
    let start = special ? 0 : 2;
    while (special && text[start] === '/') start++;
    return fromAuthority(protocol, text.slice(start), special);
  }
  if (text.startsWith('/')) return joinPath(base?.root ?? protocol, canonicalPath(text, false));
  if (base !== undefined) return joinPath(base.root, mergedPath(base, text, false));
  // A space that ends the path is escaped, or removing the query would lose it.
  const opaque = percent.encodeControls(text);
  return protocol + (opaque.endsWith(' ') ? `${opaque.slice(0, -1)}%20` : opaque);
}

/** @type {(protocol: string, query: string) => string} */
const encodeQuery = (protocol, query) =>
  defaultPort(protocol) === undefined ? percent.encodeQuery(query) : percent.encodeSpecialQuery(query);

/** @type {(input: string, base: Layout | undefined) => string} */
function rebuild(input, base) {
  const text = untidy.test(input) ? tidy(input) : input;
  scheme.lastIndex = 0;
  const schemeEnd = scheme.test(text) ? scheme.lastIndex : 0;
  if (schemeEnd === 0 && (base === undefined || (base.isOpaque && !text.startsWith('#')))) return '';
  const protocol = schemeEnd > 0 ? text.slice(0, schemeEnd).toLowerCase() : base.protocol;
  const isRelative = schemeEnd === 0 || (protocol === base?.protocol && defaultPort(protocol) !== undefined);

  const queryEnd = indexOrEnd(text, '#');
  const pathEnd = Math.min(indexOrEnd(text, '?'), queryEnd);
  let href =
    isRelative && pathEnd === schemeEnd
      ? base.href.slice(0, pathEnd < queryEnd ? base.pathEnd : base.queryEnd)
      : fromPlace(protocol, text.slice(schemeEnd, pathEnd), isRelative ? base : undefined);
  if (href === '') return '';
  if (pathEnd < queryEnd) href += encodeQuery(protocol, text.slice(pathEnd, queryEnd));
  return queryEnd < text.length ? href + percent.encodeFragment(text.slice(queryEnd)) : href;
}

// Programs resolve many URLs against one base.
let lastBase = '';
/** @type {Layout | undefined} */
let lastLayout;
/** The root of the last base, if a canonical path can simply follow it. */
let lastRoot = '';

/** @param {string} base */
function rememberBase(base) {
  const href = toHref(base);
  lastLayout = href === '' ? undefined : new Layout(href);
  lastRoot = href.startsWith('http') && lastLayout.hasHost ? lastLayout.root : '';
  lastBase = base;
}

/**
 * @param {string} input
 * @param {string} [base]
 * @returns {string} empty if the input or the base is no URL
 */
function toHref(input, base = undefined) {
  const isShort = input.length < MAX_QUICK_LENGTH;
  if (base === undefined) return isShort && canonical.test(input) ? input : rebuild(input, undefined);
  if (base !== lastBase) rememberBase(base);
  if (lastLayout === undefined) return '';
  if (isShort && lastRoot !== '' && canonicalTarget.test(input)) return lastRoot + input;
  return isShort && canonical.test(input) ? input : rebuild(input, lastLayout);
}

module.exports = { encodeQuery, joinCredentials, toHref, withoutBreaks };
