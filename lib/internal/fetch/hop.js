// One request of a fetch, as it goes on the wire. Diagnostics channels show this object to tracers.
'use strict';

const { Buffer } = require('buffer');
const { chunksOf } = require('internal/fetch/body');
const { proxyOf } = require('internal/fetch/dial');
const { invalidArgument, lengthMismatch } = require('internal/fetch/errors');
const { fieldName } = require('internal/http/fields');
const { isUint8Array } = require('internal/util/types');

/** The connection decides these. */
const reserved = new Set(['transfer-encoding', 'keep-alive', 'upgrade', 'expect']);

const conditions = ['if-modified-since', 'if-none-match', 'if-unmodified-since', 'if-match', 'if-range'];
/** These state their length even with no body. */
const bodied = new Set(['POST', 'PUT', 'PATCH', 'QUERY', 'PROPFIND', 'PROPPATCH']);

/** @type {(state: any) => string | undefined} */
function refererOf({ url, settings: { referrer, referrerPolicy: policy } }) {
  if (!/^https?:/.test(referrer) || policy === 'no-referrer') return undefined;
  const from = Object.assign(new (require('internal/url/url').URL)(referrer), { username: '', password: '', hash: '' });
  const downgrades = from.protocol === 'https:' && url.protocol !== 'https:';
  const isSameOrigin = from.origin === url.origin;
  if (downgrades && /^$|strict|downgrade/.test(policy)) return undefined;
  if (policy === 'same-origin' && !isSameOrigin) return undefined;
  const isWhole =
    /unsafe|downgrade/.test(policy) || (isSameOrigin && policy !== 'origin' && policy !== 'strict-origin');
  return isWhole ? from.href : `${from.origin}/`;
}

/** @param {any} url */
function targetOf(url) {
  const { pathname, search } = url;
  // A query that is there but empty is kept.
  return search === '' && /^[^#]*\?(?:#|$)/.test(url.href) ? `${pathname}?` : pathname + search;
}

class Hop {
  /**
   * Names and values, in turn.
   * @type {string[]}
   */
  headers = [];
  closes = false;
  #conditional = false;
  /** @type {string | null} */
  upgrade = null;
  /**
   * Null for a body that is sent in chunks.
   * @type {number | null}
   */
  contentLength = 0;
  /** @type {string | Uint8Array | undefined} */
  bytes;
  /**
   * A web stream's reader, for a body that is not in memory.
   * @type {any}
   */
  reader;

  /** @param {import('internal/fetch/request').RequestState} state */
  constructor(state) {
    const { url, headers } = state;
    this.url = url;
    this.origin = url.origin;
    this.proxy = proxyOf(url);
    this.method = state.method;
    this.path = targetOf(url);
    for (const { name, key } of headers.fields()) this.#addGiven(name, key, headers.get(key));
    this.#addDefaults(state);
    if (state.body !== null) this.#setBody(state.body, headers.get('content-length'));
  }

  /** @type {(name: string, value: string) => Hop} */
  addHeader(name, value) {
    this.headers.push(name, value);
    return this;
  }

  /** @type {(name: string, key: string, value: string) => void} */
  #addGiven(name, key, value) {
    if (reserved.has(key)) throw invalidArgument(`invalid ${key} header`);
    if (key.startsWith('if-')) this.#conditional ||= conditions.includes(key);
    if (key === 'connection') this.closes = value.toLowerCase() === 'close';
    else if (key !== 'host' && key !== 'content-length') this.addHeader(name, value);
  }

  /** @param {import('internal/fetch/request').RequestState} state */
  #addDefaults(state) {
    const { headers, settings } = state;
    const offer = (/** @type {string} */ key, /** @type {string | undefined} */ value) =>
      value === undefined || headers.has(key) || this.addHeader(key, value);
    offer('accept', '*/*');
    offer('accept-language', '*');
    if (settings.referrer !== 'about:client') offer('referer', refererOf(state));
    offer('sec-fetch-mode', settings.mode);
    offer('user-agent', 'node');
    if (settings.cache === 'no-cache') offer('cache-control', 'max-age=0');
    if (
      settings.cache === 'no-store' ||
      settings.cache === 'reload' ||
      (settings.cache === 'default' && this.#conditional)
    ) {
      offer('pragma', 'no-cache');
      offer('cache-control', 'no-cache');
    }
    const codings = this.url.protocol === 'https:' ? 'br, gzip, deflate, zstd' : 'gzip, deflate';
    offer('accept-encoding', headers.has('range') ? 'identity' : codings);
  }

  /** @type {(body: import('internal/fetch/body').Body, declared: string | null) => void} */
  #setBody(body, declared) {
    const { source } = body;
    this.contentLength = declared === null ? null : Number(declared);
    if (typeof source === 'string' || isUint8Array(source)) this.bytes = source;
    const size = this.bytes === undefined ? source?.size : Buffer.byteLength(this.bytes);
    if (declared !== null && (!/^\d+$/.test(declared) || (size ?? this.contentLength) !== this.contentLength))
      throw lengthMismatch();
    this.contentLength ??= size ?? null;
    if (this.bytes === undefined) this.reader = (source?.stream() ?? body.stream).getReader();
  }

  /** Whether its proxy reads the request, where for others it only opens a tunnel. */
  get isRelayed() {
    return this.proxy !== undefined && this.upgrade === null && this.url.protocol === 'http:';
  }

  chunks() {
    return chunksOf(this.reader, true);
  }

  head() {
    const { contentLength, method, isRelayed } = this;
    const headers = isRelayed ? this.headers.concat(...this.proxy.credentials) : this.headers;
    let text = `${method} ${isRelayed ? this.origin : ''}${this.path} HTTP/1.1\r\nhost: ${this.url.host}\r\n`;
    if (this.upgrade !== null) text += `connection: upgrade\r\nupgrade: ${this.upgrade}\r\n`;
    else text += this.closes ? 'connection: close\r\n' : 'connection: keep-alive\r\n';
    for (let i = 0; i < headers.length; i += 2) text += fieldName(headers[i]).line(headers[i + 1], false);
    if (contentLength === null) return `${text}transfer-encoding: chunked\r\n\r\n`;
    const statesLength = contentLength > 0 || bodied.has(method);
    return statesLength ? `${text}content-length: ${contentLength}\r\n\r\n` : `${text}\r\n`;
  }
}

module.exports = { Hop };
