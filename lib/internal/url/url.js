// The URL class. It keeps its href, and finds where the parts lie when one is first read.
'use strict';

const { ERR_MISSING_ARGS } = require('internal/errors');
const { toHref, withPart } = require('internal/url/parse');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { kUncloneable } = require('internal/web/cloning');

const percent = () => require('internal/url/percent');
const queries = () => require('internal/url/search_params');

const TUPLE_ORIGIN = /^(?:https?|wss?|ftp):$/;
const SPECIAL = /^(?:https?|wss?|ftp|file):/;
const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

let lastBase = '';
let lastBaseHref = '';

/**
 * @param {string} input
 * @param {string | undefined} base
 * @returns {string} empty if there is no such URL
 */
function resolve(input, base) {
  if (base === undefined) return toHref(input);
  if (base !== lastBase) {
    lastBaseHref = toHref(base);
    lastBase = base;
  }
  return lastBaseHref && toHref(input, lastBaseHref);
}

/** @param {unknown} base */
const optionalText = (base) => (base === undefined ? undefined : `${base}`);

/** @type {(input: string, base?: string) => Error} */
const invalid = (input, base) => require('internal/url/errors').ERR_INVALID_URL(input, base);

/** @type {(value: unknown) => boolean} */
let isOwnURL;

class URL {
  #href = '';
  #schemeEnd = -1;
  #hostStart = 0;
  #hostEnd = 0;
  #pathStart = 0;
  #pathEnd = 0;
  #queryEnd = 0;
  /** @type {any} */
  #params;
  /** Whether #params has changed since #href was written. */
  #stale = false;

  static {
    isOwnURL = (/** @type {any} */ value) => typeof value === 'object' && value !== null && #href in value;
  }

  /**
   * @param {unknown} input
   * @param {unknown} [base]
   */
  constructor(input, base = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('url');
    const text = `${input}`;
    const baseText = optionalText(base);
    this.#href = resolve(text, baseText);
    if (this.#href === '') throw invalid(text, baseText);
  }

  /** @type {(input: unknown, base?: unknown) => URL | null} */
  static parse(input, base = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('url');
    const href = resolve(`${input}`, optionalText(base));
    if (href === '') return null;
    const url = new URL('file:///');
    url.#href = href;
    return url;
  }

  /** @type {(input: unknown, base?: unknown) => boolean} */
  static canParse(input, base = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('url');
    return resolve(`${input}`, optionalText(base)) !== '';
  }

  /** @param {unknown} blob */
  static createObjectURL(blob) {
    return require('internal/url/object_urls').createObjectURL(blob);
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('url');
    require('internal/url/object_urls').revokeObjectURL(`${url}`);
  }

  #current() {
    if (this.#stale) {
      this.#stale = false;
      const query = queries().serializeParams(this.#params);
      this.#replaceQuery(query && `?${query}`);
    }
    return this.#href;
  }

  /** Returns the href, with the positions of its parts up to date. */
  #measured() {
    const href = this.#current();
    if (this.#schemeEnd < 0) this.#measure(href);
    return href;
  }

  /** @param {string} href */
  #measure(href) {
    const hash = href.indexOf('#');
    const queryEnd = hash < 0 ? href.length : hash;
    const query = href.indexOf('?');
    const pathEnd = query < 0 || query > queryEnd ? queryEnd : query;
    const schemeEnd = href.indexOf(':') + 1;
    let hostStart = schemeEnd;
    let hostEnd = schemeEnd;
    let pathStart = schemeEnd;
    if (href.charCodeAt(schemeEnd) === 0x2f && href.charCodeAt(schemeEnd + 1) === 0x2f) {
      hostStart += 2;
      hostEnd = -1;
      for (pathStart = hostStart; pathStart < pathEnd; pathStart++) {
        const code = href.charCodeAt(pathStart);
        if (code === 0x2f) break;
        if (code === 0x3a) hostEnd = pathStart;
        else if (code === 0x40 || code === 0x5d) hostEnd = -1;
        if (code === 0x40) hostStart = pathStart + 1;
      }
      if (hostEnd < 0) hostEnd = pathStart;
    } else if (href.startsWith('/.//', schemeEnd)) {
      // The dot keeps a path that begins with two slashes from reading as a host.
      hostStart = hostEnd = pathStart += 2;
    }
    this.#schemeEnd = schemeEnd;
    this.#hostStart = hostStart;
    this.#hostEnd = hostEnd;
    this.#pathStart = pathStart;
    this.#pathEnd = pathEnd;
    this.#queryEnd = queryEnd;
  }

  /** @param {string} href */
  #become(href) {
    this.#href = href;
    this.#schemeEnd = -1;
  }

  /** @type {(part: string, value: unknown) => void} */
  #edit(part, value) {
    const text = `${value}`;
    this.#become(withPart(this.#current(), part, text));
  }

  /** @param {string} search */
  #replaceQuery(search) {
    const href = this.#measured();
    this.#become(href.slice(0, this.#pathEnd) + search + href.slice(this.#queryEnd));
  }

  #refreshParams() {
    this.#stale = false;
    if (this.#params !== undefined) queries().refillParams(this.#params, this.#search());
  }

  #search() {
    const href = this.#measured();
    return this.#queryEnd - this.#pathEnd > 1 ? href.slice(this.#pathEnd, this.#queryEnd) : '';
  }

  /** @param {0 | 1} index */
  #credential(index) {
    const href = this.#measured();
    const start = this.#schemeEnd + 2;
    return this.#hostStart > start ? (href.slice(start, this.#hostStart - 1).split(':')[index] ?? '') : '';
  }

  toString() {
    return this.#current();
  }

  get href() {
    return this.#current();
  }

  set href(value) {
    const text = `${value}`;
    const href = toHref(text);
    this.#current();
    if (href === '') throw invalid(text);
    this.#become(href);
    this.#refreshParams();
  }

  /** @returns {string} */
  get origin() {
    const href = this.#measured();
    const protocol = href.slice(0, this.#schemeEnd);
    if (TUPLE_ORIGIN.test(protocol)) return `${protocol}//${href.slice(this.#hostStart, this.#pathStart)}`;
    const inner = protocol === 'blob:' ? toHref(href.slice(this.#pathStart, this.#pathEnd)) : '';
    return /^https?:/.test(inner) ? new URL(inner).origin : 'null';
  }

  get protocol() {
    return this.#measured().slice(0, this.#schemeEnd);
  }

  set protocol(value) {
    this.#edit('protocol', value);
  }

  get username() {
    return this.#credential(0);
  }

  set username(value) {
    this.#edit('username', value);
  }

  get password() {
    return this.#credential(1);
  }

  set password(value) {
    this.#edit('password', value);
  }

  get host() {
    return this.#measured().slice(this.#hostStart, this.#pathStart);
  }

  set host(value) {
    this.#edit('host', value);
  }

  get hostname() {
    return this.#measured().slice(this.#hostStart, this.#hostEnd);
  }

  set hostname(value) {
    this.#edit('hostname', value);
  }

  get port() {
    return this.#measured().slice(this.#hostEnd + 1, this.#pathStart);
  }

  set port(value) {
    this.#edit('port', value);
  }

  get pathname() {
    return this.#measured().slice(this.#pathStart, this.#pathEnd);
  }

  set pathname(value) {
    this.#edit('pathname', value);
  }

  get search() {
    return this.#search();
  }

  set search(value) {
    const text = `${value}`;
    const encode = SPECIAL.test(this.#current()) ? percent().encodeSpecialQuery : percent().encodeQuery;
    this.#replaceQuery(text && `?${encode(text.replace(/^\?|[\t\n\r]/g, ''))}`);
    this.#refreshParams();
  }

  get searchParams() {
    if (!isOwnURL(this)) throw new TypeError('Receiver must be an instance of class URL');
    this.#params ??= queries().linkedParams(this.#search(), () => {
      this.#stale = true;
    });
    return this.#params;
  }

  get hash() {
    const href = this.#measured();
    return href.length - this.#queryEnd > 1 ? href.slice(this.#queryEnd) : '';
  }

  set hash(value) {
    const text = `${value}`;
    const hash = text && `#${percent().encodeFragment(text.replace(/^#|[\t\n\r]/g, ''))}`;
    this.#become(this.#measured().slice(0, this.#queryEnd) + hash);
  }

  toJSON() {
    return this.#current();
  }

  /** @type {(depth: number, options: any) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return this;
    const fields = Object.fromEntries(SHOWN.map((name) => [name, this[name]]));
    return inspectAs(this.constructor?.name ?? 'URL', fields, depth, { ...options, depth: (options?.depth ?? 2) + 1 });
  }
}

defineInterface(URL);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}
Object.defineProperty(URL.prototype, kUncloneable, { value: true });

module.exports = { URL, isOwnURL };
