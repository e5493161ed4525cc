// One request of a fetch, as it goes on the wire. Diagnostics channels show this object to tracers.
'use strict';

const { Buffer } = require('buffer');
const { chunksOf } = require('internal/fetch/body');
const { defaultFieldsOf } = require('internal/fetch/default_fields');
const { proxyOf } = require('internal/fetch/dial');
const { invalidArgument, lengthMismatch } = require('internal/fetch/errors');
const { fieldName } = require('internal/http/fields');
const { isUint8Array } = require('internal/util/types');

/** The connection decides these. */
const reserved = new Set([
  'connection',
  'content-length',
  'host',
  'transfer-encoding',
  'keep-alive',
  'upgrade',
  'expect',
]);

/** These state their length even with no body. */
const bodied = new Set(['POST', 'PUT', 'PATCH', 'QUERY', 'PROPFIND', 'PROPPATCH']);

class Hop {
  /** @type {string[]} the request's own names and values, in turn */
  #fields = [];
  /** @type {import('internal/fetch/default_fields').Fields | undefined} those that follow, until they are listed */
  #defaults;
  closes = false;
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
    this.path = url.target;
    const { entries } = headers;
    for (let i = 0; i < entries.length; i++) {
      const { field, key, value } = entries[i];
      if (!reserved.has(key)) this.#fields.push(field.name, value);
      else if (key === 'connection') this.closes = value.toLowerCase() === 'close';
      else if (key !== 'host' && key !== 'content-length') throw invalidArgument(`invalid ${key} header`);
    }
    this.#defaults = defaultFieldsOf(state);
    if (state.body !== null) this.#setBody(state.body, headers.get('content-length'));
  }

  /** Names and values, in turn. Tracers add to them. */
  get headers() {
    if (this.#defaults !== undefined) this.#fields.push(...this.#defaults.list);
    this.#defaults = undefined;
    return this.#fields;
  }

  set headers(fields) {
    this.#defaults = undefined;
    this.#fields = fields;
  }

  /** @type {(name: string, value: string) => Hop} */
  addHeader(name, value) {
    this.headers.push(name, value);
    return this;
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
    return chunksOf(this.reader);
  }

  head() {
    const { contentLength, method, isRelayed } = this;
    const headers = isRelayed ? this.headers.concat(...this.proxy.credentials) : this.#fields;
    let text = `${method} ${isRelayed ? this.origin : ''}${this.path} HTTP/1.1\r\nhost: ${this.url.host}\r\n`;
    if (this.upgrade !== null) text += `connection: upgrade\r\nupgrade: ${this.upgrade}\r\n`;
    else text += this.closes ? 'connection: close\r\n' : 'connection: keep-alive\r\n';
    for (let i = 0; i < headers.length; i += 2) text += fieldName(headers[i]).line(headers[i + 1], false);
    if (this.#defaults !== undefined) text += this.#defaults.text;
    if (contentLength === null) return `${text}transfer-encoding: chunked\r\n\r\n`;
    const statesLength = contentLength > 0 || bodied.has(method);
    return statesLength ? `${text}content-length: ${contentLength}\r\n\r\n` : `${text}\r\n`;
  }
}

module.exports = { Hop };
