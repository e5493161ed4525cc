// Http2ServerRequest: a stream's readable side, in the shape of http.IncomingMessage.
'use strict';

const { Readable } = /** @type {any} */ (require('stream'));
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { exchangeOf, kOnClose } = require('internal/http2/compat_exchange');
const { nextTick } = require('internal/tasks/ticks');
const { validateString } = require('internal/validators');

// Frameworks wrap requests in proxies and in objects that inherit from them, which private fields would break.
const kState = Symbol('state');

const readableOptions = { autoDestroy: false };

/** @typedef {(this: any, ...args: any[]) => void} Listener */

/** @type {Listener} */
function onData(chunk) {
  if (!exchangeOf(this).request.push(chunk)) this.pause();
}

/** @type {Listener} */
function onEnd() {
  exchangeOf(this).request.push(null);
}

/** @type {Listener} */
function onTrailers(trailers, _flags, raw) {
  const { request } = exchangeOf(this);
  Object.assign(request.trailers, trailers);
  request.rawTrailers.push(...raw);
}

/** @param {any} stream */
const resume = (stream) => stream.resume();

class RequestState {
  closed = false;
  didRead = false;
  /** @type {object | undefined} */
  trailers;
  /** @type {string[] | undefined} */
  rawTrailers;

  /**
   * @param {any} stream
   * @param {any} headers
   * @param {string[]} rawHeaders
   */
  constructor(stream, headers, rawHeaders) {
    this.stream = stream;
    this.headers = headers;
    this.rawHeaders = rawHeaders;
  }
}

class Http2ServerRequest extends Readable {
  /**
   * @param {any} stream
   * @param {object} headers
   * @param {object | undefined} options
   * @param {string[]} rawHeaders
   */
  constructor(stream, headers, options, rawHeaders) {
    super(options === undefined ? readableOptions : { ...readableOptions, ...options });
    this[kState] = new RequestState(stream, headers, rawHeaders);
    exchangeOf(stream).request = this;
    stream.on('end', onEnd);
    if (!stream.endAfterHeaders) stream.on('trailers', onTrailers);
  }

  get aborted() {
    return this[kState].stream.aborted;
  }

  get complete() {
    const { closed, stream } = this[kState];
    return this.readableEnded || closed || stream.aborted || stream.destroyed;
  }

  get stream() {
    return this[kState].stream;
  }

  get headers() {
    return this[kState].headers;
  }

  get rawHeaders() {
    return this[kState].rawHeaders;
  }

  get trailers() {
    this[kState].trailers ??= {};
    return this[kState].trailers;
  }

  get rawTrailers() {
    this[kState].rawTrailers ??= [];
    return this[kState].rawTrailers;
  }

  get httpVersionMajor() {
    return 2;
  }

  get httpVersionMinor() {
    return 0;
  }

  get httpVersion() {
    return '2.0';
  }

  get socket() {
    return exchangeOf(this[kState].stream).socket;
  }

  get connection() {
    return this.socket;
  }

  get method() {
    return this[kState].headers[':method'];
  }

  set method(method) {
    validateString(method, 'method');
    if (method.trim() === '') throw ERR_INVALID_ARG_VALUE('method', method);
    this[kState].headers[':method'] = method;
  }

  get authority() {
    const { headers } = this[kState];
    return headers[':authority'] ?? headers.host;
  }

  get scheme() {
    return this[kState].headers[':scheme'];
  }

  get url() {
    return this[kState].headers[':path'];
  }

  set url(url) {
    this[kState].headers[':path'] = url;
  }

  _read() {
    const state = this[kState];
    if (state.didRead) return nextTick(resume, state.stream);
    state.didRead = true;
    state.stream.on('data', onData);
  }

  /** @type {(milliseconds: number, callback?: Function) => this} */
  setTimeout(milliseconds, callback) {
    if (!this[kState].closed) this[kState].stream.setTimeout(milliseconds, callback);
    return this;
  }

  [kOnClose]() {
    const state = this[kState];
    state.closed = true;
    this.push(null);
    if (!state.didRead && !this._readableState.resumeScheduled) this.resume();
    this.emit('close');
  }
}

module.exports = { Http2ServerRequest };
