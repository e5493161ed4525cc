// Http2ServerResponse: a stream's writable side, in the shape of http.ServerResponse.
'use strict';

const { Stream } = /** @type {any} */ (require('stream'));
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateHeaderName } = require('internal/http/fields');
const { exchangeOf, kOnClose } = require('internal/http2/compat_exchange');
const errors = require('internal/http2/errors');
const { kCore } = require('internal/http2/stream_core');
const { ERR_STREAM_WRITE_AFTER_END } = require('internal/streams/errors');
const { nextTick } = require('internal/tasks/ticks');
const { once } = require('internal/util/functions');
const { validateFunction, validateObject, validateString } = require('internal/validators');

const kState = Symbol('state');

/** @param {string} message */
const warnsOnce = (message) => once(() => process.emitWarning(message, 'UnsupportedWarning'));
const warnOfStatusMessage = warnsOnce('Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)');
const warnOfConnection = warnsOnce(
  'The provided connection header is not valid, the value will be dropped from the header and will never be in use.',
);

/** @param {string} name */
function keyOf(name) {
  validateString(name, 'name');
  return name.trim().toLowerCase();
}

/**
 * Reports whether a valid header is to be sent.
 * @type {(key: string, value: unknown) => boolean}
 */
function checkHeader(key, value) {
  if (key.startsWith(':')) throw errors.PSEUDOHEADER_NOT_ALLOWED();
  validateHeaderName(key);
  if (value === undefined || value === null) throw errors.INVALID_HEADER_VALUE(value, key);
  if (key !== 'connection') return true;
  warnOfConnection();
  return false;
}

/** @param {any[]} list pairs, or names and values in turn */
function toPairs(list) {
  if (Array.isArray(list[0])) return list;
  if (list.length % 2 !== 0) throw ERR_INVALID_ARG_VALUE('headers', list);
  return Array.from({ length: list.length / 2 }, (_, index) => list.slice(2 * index, 2 * index + 2));
}

class ResponseState {
  closed = false;
  ending = false;
  destroyed = false;
  /** The stream of a HEAD request can close before the program has ended the response. */
  closeAwaitsEnd = false;
  sendDate = true;
  statusCode = 200;
  /** @type {Map<string, any>} */
  headers = new Map();
  /** @type {Record<string, unknown> | undefined} */
  trailers;

  /** @param {any} stream */
  constructor(stream) {
    this.stream = stream;
  }

  /** @type {(name: string, value: unknown, appends?: boolean) => void} */
  store(name, value, appends = false) {
    const key = keyOf(name);
    if (!checkHeader(key, value)) return;
    const earlier = appends ? this.headers.get(key) : undefined;
    this.headers.set(key, earlier === undefined ? value : [earlier, value].flat());
  }

  respond() {
    const list = [':status', this.statusCode];
    for (const [name, value] of this.headers) list.push(name, value);
    this.stream.respond(list, { endStream: this.ending && this.trailers === undefined, sendDate: this.sendDate });
  }

  get isOpen() {
    return !this.closed && !this.stream.destroyed && !this.stream.closed;
  }
}

/** @type {(response: any, status: number, headers: object) => boolean} */
function inform(response, status, headers) {
  const state = response[kState];
  if (state.stream.headersSent || !state.isOpen) return false;
  state.stream.additionalHeaders({ ...headers, ':status': status });
  return true;
}

class Http2ServerResponse extends Stream {
  /**
   * @param {any} stream
   * @param {object} [options]
   */
  constructor(stream, options) {
    super(options);
    const exchange = exchangeOf(stream);
    exchange.response = this;
    this[kState] = new ResponseState(stream);
    this.writable = true;
    this.req = exchange.request;
  }

  get _header() {
    return this.headersSent;
  }

  get finished() {
    return this[kState].ending;
  }

  get writableEnded() {
    return this[kState].ending;
  }

  get headersSent() {
    return this[kState].stream.headersSent;
  }

  get socket() {
    return this[kState].closed ? undefined : exchangeOf(this[kState].stream).socket;
  }

  get connection() {
    return this.socket;
  }

  get stream() {
    return this[kState].stream;
  }

  get sendDate() {
    return this[kState].sendDate;
  }

  set sendDate(value) {
    this[kState].sendDate = Boolean(value);
  }

  get statusCode() {
    return this[kState].statusCode;
  }

  set statusCode(value) {
    const status = value | 0;
    if (status >= 100 && status < 200) throw errors.INFO_STATUS_NOT_ALLOWED();
    if (status < 100 || status > 599) throw errors.STATUS_INVALID(status);
    this[kState].statusCode = status;
  }

  get statusMessage() {
    warnOfStatusMessage();
    return '';
  }

  set statusMessage(_message) {
    warnOfStatusMessage();
  }

  /** @type {(name: string, value: unknown) => void} */
  setTrailer(name, value) {
    const state = this[kState];
    const key = keyOf(name);
    if (!checkHeader(key, value)) return;
    if (state.trailers === undefined) {
      state.trailers = { __proto__: null };
      state.stream.once('wantTrailers', () => state.stream.sendTrailers(state.trailers));
      state.stream[kCore].expectTrailers();
    }
    state.trailers[key] = value;
  }

  /** @param {object} headers */
  addTrailers(headers) {
    for (const [name, value] of Object.entries(headers)) this.setTrailer(name, value);
  }

  /** @param {string} name */
  getHeader(name) {
    return this[kState].headers.get(keyOf(name));
  }

  getHeaderNames() {
    return [...this[kState].headers.keys()];
  }

  getHeaders() {
    return { __proto__: null, ...Object.fromEntries(this[kState].headers) };
  }

  /** @param {string} name */
  hasHeader(name) {
    return this[kState].headers.has(keyOf(name));
  }

  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    if (this.headersSent) throw errors.HEADERS_SENT();
    if (key === 'date') this[kState].sendDate = false;
    this[kState].headers.delete(key);
  }

  /** @type {(name: string, value: unknown) => this} */
  setHeader(name, value) {
    if (typeof name === 'string' && this.headersSent) throw errors.HEADERS_SENT();
    this[kState].store(name, value);
    return this;
  }

  /** @type {(name: string, value: unknown) => this} */
  appendHeader(name, value) {
    if (typeof name === 'string' && this.headersSent) throw errors.HEADERS_SENT();
    this[kState].store(name, value, true);
    return this;
  }

  flushHeaders() {
    if (!this[kState].closed && !this.headersSent) this.writeHead(this[kState].statusCode);
  }

  /** @type {(statusCode: number, second?: any, third?: any) => this} a status message, if any, and headers */
  writeHead(statusCode, second, third) {
    const state = this[kState];
    if (!state.isOpen) return this;
    if (this.headersSent) throw errors.HEADERS_SENT();
    if (typeof second === 'string') warnOfStatusMessage();
    const headers = third === undefined && typeof second === 'object' ? second : third;
    if (Array.isArray(headers)) {
      const pairs = toPairs(headers);
      for (const [name] of pairs) state.headers.delete(keyOf(name));
      for (const [name, value] of pairs) state.store(name, value, true);
    } else if (typeof headers === 'object' && headers !== null) {
      for (const name of Object.keys(headers)) state.store(name, headers[name]);
    }
    state.statusCode = statusCode;
    state.respond();
    return this;
  }

  _implicitHeader() {
    this.writeHead(this[kState].statusCode);
  }

  cork() {
    this[kState].stream.cork();
  }

  uncork() {
    this[kState].stream.uncork();
  }

  /** @type {(chunk: any, second?: any, third?: Function) => boolean} an encoding, if any, and a callback */
  write(chunk, second, third) {
    const state = this[kState];
    const callback = typeof second === 'function' ? second : third;
    if (state.destroyed && !state.ending && !state.closed) return false;
    if (state.ending || state.closed) {
      const error = state.ending ? ERR_STREAM_WRITE_AFTER_END() : errors.INVALID_STREAM();
      if (typeof callback === 'function') nextTick(callback, error);
      this.destroy(error);
      return false;
    }
    if (!state.stream.headersSent) this.writeHead(state.statusCode);
    return state.stream.write(chunk, typeof second === 'function' ? undefined : second, callback);
  }

  /** @type {(first?: any, second?: any, third?: Function) => this} a chunk and its encoding, if any, and a callback */
  end(first, second, third) {
    const state = this[kState];
    const { stream } = state;
    const callback = typeof first === 'function' ? first : typeof second === 'function' ? second : third;
    if (state.closed || state.ending) {
      if (typeof callback === 'function') nextTick(callback);
      return this;
    }
    const hasChunk = first !== undefined && first !== null && first !== callback;
    if (hasChunk) this.write(first, second === callback ? undefined : second);
    state.ending = true;
    if (typeof callback === 'function') (stream.writableEnded ? this : stream).once('finish', callback);
    if (!stream.headersSent) this.writeHead(state.statusCode);
    if (state.closeAwaitsEnd) nextTick(() => this[kOnClose]());
    else if (!stream.destroyed) stream.end();
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    const state = this[kState];
    if (state.destroyed) return;
    state.destroyed = true;
    state.stream.destroy(error);
  }

  /** @type {(milliseconds: number, callback?: Function) => this} */
  setTimeout(milliseconds, callback) {
    if (!this[kState].closed) this[kState].stream.setTimeout(milliseconds, callback);
    return this;
  }

  /** @type {(headers: object, callback: Function) => void} */
  createPushResponse(headers, callback) {
    validateFunction(callback, 'callback');
    const { closed, stream } = this[kState];
    if (closed) return nextTick(callback, errors.INVALID_STREAM());
    stream.pushStream(headers, (/** @type {Error} */ error, /** @type {any} */ pushed) => {
      if (error) callback(error);
      else callback(null, new Http2ServerResponse(pushed));
    });
  }

  /** @type {(statusCode: number, headers?: object) => boolean} */
  writeInformation(statusCode, headers) {
    return inform(this, statusCode, headers);
  }

  writeContinue() {
    return inform(this, 100, {});
  }

  /** @param {any} hints */
  writeEarlyHints(hints) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = require('internal/http/server_response').joinLinks(link);
    return links !== '' && inform(this, 103, { ...others, link: links });
  }

  [kOnClose]() {
    const state = this[kState];
    state.closeAwaitsEnd = state.stream.headRequest && !state.ending;
    if (state.closeAwaitsEnd || state.closed) return;
    state.closed = true;
    this.emit('finish');
    this.emit('close');
  }
}

const sharedWithStream = ['Corked', 'Finished', 'HighWaterMark', 'Length', 'NeedDrain', 'ObjectMode'];
for (const name of sharedWithStream.map((suffix) => `writable${suffix}`)) {
  Object.defineProperty(Http2ServerResponse.prototype, name, {
    configurable: true,
    get() {
      return this[kState].stream[name];
    },
  });
}

module.exports = { Http2ServerResponse };
