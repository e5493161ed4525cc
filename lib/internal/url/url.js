// The URL class. It keeps its href, and finds where the parts lie when one is first read.
'use strict';

const { ERR_MISSING_ARGS } = require('internal/errors');
const { Layout, defaultPort } = require('internal/url/layout');
const { toHref } = require('internal/url/parse');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { kUncloneable } = require('internal/web/cloning');

/** @type {typeof import('internal/url/search_params') | undefined} */
let queries;
/** @type {typeof import('internal/url/setters') | undefined} */
let setters;

const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

/** @param {unknown} base */
const optionalText = (base) => (base === undefined ? undefined : `${base}`);

/** @type {(input: string, base?: string) => Error} */
const invalid = (input, base) => require('internal/url/errors').ERR_INVALID_URL(input, base);

/** @type {(value: unknown) => boolean} */
let isOwnURL;

class URL {
  #href = '';
  /** @type {Layout | undefined} */
  #layout;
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
    this.#href = toHref(text, baseText);
    if (this.#href === '') throw invalid(text, baseText);
  }

  /** @type {(input: unknown, base?: unknown) => URL | null} */
  static parse(input, base = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('url');
    const href = toHref(`${input}`, optionalText(base));
    if (href === '') return null;
    const url = new URL('file:///');
    url.#href = href;
    return url;
  }

  /** @type {(input: unknown, base?: unknown) => boolean} */
  static canParse(input, base = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('url');
    return toHref(`${input}`, optionalText(base)) !== '';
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
    return this.#stale ? this.#takeQuery() : this.#href;
  }

  #takeQuery() {
    this.#stale = false;
    const query = queries.serializeParams(this.#params);
    const parts = URL.#partsOf(this);
    this.#become(parts.splice(parts.pathEnd, parts.queryEnd, query && `?${query}`));
    return this.#href;
  }

  #search() {
    return URL.#partsOf(this).search;
  }

  /** @type {(url: URL) => Layout} */
  static #partsOf(url) {
    if (url.#stale) url.#takeQuery();
    url.#layout ??= new Layout(url.#href);
    return url.#layout;
  }

  /** @param {string} href */
  #become(href) {
    this.#href = href;
    this.#layout = undefined;
  }

  /** @type {(url: URL, part: string, value: unknown) => void} */
  static #edit(url, part, value) {
    const text = `${value}`;
    setters ??= require('internal/url/setters');
    const href = setters[part](URL.#partsOf(url), text);
    url.#become(href);
  }

  #refreshParams() {
    if (this.#params !== undefined) queries.refillParams(this.#params, this.#search());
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
    if (this.#stale) this.#takeQuery();
    if (href === '') throw invalid(text);
    this.#become(href);
    this.#refreshParams();
  }

  /** @returns {string} */
  get origin() {
    const parts = URL.#partsOf(this);
    const { protocol } = parts;
    if (defaultPort(protocol)) return `${protocol}//${parts.host}`;
    const inner = protocol === 'blob:' ? toHref(parts.pathname) : '';
    return /^https?:/.test(inner) ? new URL(inner).origin : 'null';
  }

  get protocol() {
    return URL.#partsOf(this).protocol;
  }

  set protocol(value) {
    URL.#edit(this, 'protocol', value);
  }

  get username() {
    return URL.#partsOf(this).credentials[0];
  }

  set username(value) {
    URL.#edit(this, 'username', value);
  }

  get password() {
    return URL.#partsOf(this).credentials[1] ?? '';
  }

  set password(value) {
    URL.#edit(this, 'password', value);
  }

  get host() {
    return URL.#partsOf(this).host;
  }

  set host(value) {
    URL.#edit(this, 'host', value);
  }

  get hostname() {
    return URL.#partsOf(this).hostname;
  }

  set hostname(value) {
    URL.#edit(this, 'hostname', value);
  }

  get port() {
    return URL.#partsOf(this).port;
  }

  set port(value) {
    URL.#edit(this, 'port', value);
  }

  get pathname() {
    return URL.#partsOf(this).pathname;
  }

  set pathname(value) {
    URL.#edit(this, 'pathname', value);
  }

  get search() {
    return this.#search();
  }

  set search(value) {
    URL.#edit(this, 'search', value);
    this.#refreshParams();
  }

  get searchParams() {
    return this.#params ?? this.#linkParams();
  }

  #linkParams() {
    queries ??= require('internal/url/search_params');
    this.#params = queries.linkedParams(this.#search(), this, URL.#markStale);
    return this.#params;
  }

  /** @param {URL} url */
  static #markStale(url) {
    url.#stale = true;
  }

  get hash() {
    return URL.#partsOf(this).hash;
  }

  set hash(value) {
    URL.#edit(this, 'hash', value);
  }

  toJSON() {
    return this.#current();
  }

  /** @type {(depth: number, options: any) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return `${this.constructor.name} {}`;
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
