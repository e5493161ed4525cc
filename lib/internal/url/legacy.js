// The legacy URL API: url.parse, url.format and url.resolve.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { isHierarchical, parseInto, splitPort } = require('internal/url/legacy_parse');
const { warnAppOnce } = require('internal/util/deprecate_app');
const { validateObject } = require('internal/validators');

/** @typedef {import('internal/url/legacy_parse').Fields} Fields */

const PARSE_WARNING =
  '`url.parse()` behavior is not standardized and prone to errors that have security implications. ' +
  'Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` vulnerabilities.';

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const BLANK = Object.fromEntries(FIELDS.map((field) => [field, null]));

/**
 * Programs call it on objects of their own, which a class would not allow.
 * @type {any}
 */
const Url = function Url() {
  Object.assign(this, BLANK);
};

/** @type {(text: string, mark: string) => string} */
const opening = (text, mark) => (text === '' || text.startsWith(mark) ? text : mark + text);

/** @param {Fields} url */
function authorityOf({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const user = auth ? `${require('querystring').escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return user + host;
  const bare = hostname.includes(':') && !(hostname.startsWith('[') && hostname.endsWith(']'));
  return `${user}${bare ? `[${hostname}]` : hostname}${port ? `:${port}` : ''}`;
}

/** @param {Fields} url */
function formatFields(url) {
  const protocol = !url.protocol || url.protocol.endsWith(':') ? url.protocol || '' : `${url.protocol}:`;
  const authority = authorityOf(url);
  const pathname = `${url.pathname || ''}`.replace(/[#?]/g, encodeURIComponent);
  const query = url.search || typeof url.query !== 'object' ? '' : require('querystring').stringify(url.query);
  const search = opening((url.search || (query && `?${query}`)).replaceAll('#', '%23'), '?');
  const slashes = url.slashes || (authority && isHierarchical(protocol));
  const place = slashes
    ? `//${authority}${opening(pathname, '/')}`
    : (protocol === 'file:' ? '//' : authority) + pathname;
  return protocol + place + search + opening(url.hash || '', '#');
}

/** @type {(url: any, options: any) => string} */
function formatWhatwg(url, options) {
  if (options) validateObject(options, 'options');
  const wants = (/** @type {string} */ part) => Boolean((options || undefined)?.[part] ?? true);
  const copy = new (require('internal/url/url').URL)(url.href);
  if (!wants('fragment')) copy.hash = '';
  if (!wants('search')) copy.search = '';
  if (!wants('auth')) copy.username = copy.password = '';
  const { href, hostname } = copy;
  if (!options?.unicode) return href;
  const start = copy.username || copy.password ? href.indexOf('@') : copy.protocol.length;
  const shown = require('internal/url/parts').toUnicodeDomain(hostname);
  return href.slice(0, start) + href.slice(start).replace(hostname, () => shown);
}

/** @type {(url: any, parseQuery?: unknown, slashesDenoteHost?: unknown) => Fields} */
const toUrl = (url, parseQuery, slashesDenoteHost) =>
  url instanceof Url ? url : new Url().parse(url, parseQuery, slashesDenoteHost);

/** @type {ThisType<Fields> & Record<string, Function>} */
const methods = {
  /** @type {(this: Fields, url: string, parseQueryString?: unknown, slashesDenoteHost?: unknown) => Fields} */
  parse(url, parseQueryString, slashesDenoteHost) {
    return parseInto(this, url, parseQueryString, slashesDenoteHost);
  },
  format() {
    return formatFields(this);
  },
  /** @param {any} relative */
  resolve(relative) {
    return this.resolveObject(toUrl(relative, false, true)).format();
  },
  /** @param {any} relative */
  resolveObject(relative) {
    const target = typeof relative === 'string' ? toUrl(relative, false, true) : relative;
    return require('internal/url/legacy_resolve').resolveInto(Object.assign(new Url(), this), target);
  },
  parseHost() {
    splitPort(this, this.host);
  },
};
Object.assign(Url.prototype, methods);

/** @type {(url: any, parseQueryString?: unknown, slashesDenoteHost?: unknown) => Fields} */
function parse(url, parseQueryString, slashesDenoteHost) {
  warnAppOnce(PARSE_WARNING, 'DEP0169');
  return toUrl(url, parseQueryString, slashesDenoteHost);
}

/** @type {(url: any, options?: any) => string} */
function format(url, options) {
  if (typeof url === 'string') return toUrl(url).format();
  if (typeof url !== 'object' || url === null) throw ERR_INVALID_ARG_TYPE('urlObject', ['Object', 'string'], url);
  const isWhatwg = hooks.isLoaded('internal/url/url') && require('internal/url/url').isOwnURL(url);
  return isWhatwg ? formatWhatwg(url, options) : formatFields(url);
}

/** @type {(from: any, to: any) => string} */
const resolve = (from, to) => toUrl(from, false, true).resolve(to);

/** @type {(from: any, to: any) => Fields} */
const resolveObject = (from, to) => (from ? toUrl(from, false, true).resolveObject(to) : to);

module.exports = { Url, format, parse, resolve, resolveObject };
