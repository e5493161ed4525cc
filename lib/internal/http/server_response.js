// http.ServerResponse.
'use strict';

const { channel } = require('diagnostics_channel');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { kSpan } = require('internal/http/common');
const errors = require('internal/http/errors');
const { CHUNKED, fieldName, flat, hasInvalidCharacter } = require('internal/http/fields');
const { OutgoingMessage, adoptSocket, emitClose, kConnection } = require('internal/http/outgoing');
const { forEachField, kOutHeaders, kPolicy } = require('internal/http/outgoing_head');
const { STATUS_CODES } = require('internal/http/status_codes');
const { observed, startSpan } = require('internal/perf/feed');
const { extend } = require('internal/util/extend');
const { validateInteger, validateObject } = require('internal/validators');

/** The response that follows this one on its connection, while both are unfinished. */
const kNext = Symbol('next');

const createdChannel = channel('http.server.response.created');

/**
 * @this {any}
 * @param {any} request
 * @param {any} [options]
 */
function ServerResponse(request, options) {
  OutgoingMessage.call(this, options);
  this.req = request;
  this.statusCode = 200;
  this.statusMessage = undefined;
  this.sendDate = true;
  this._hasBody = request.method !== 'HEAD';
  this._sent100 = false;
  this._expect_continue = false;
  this._maxRequestsPerSocket = 0;
  this[kNext] = undefined;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.shouldKeepAlive = false;
    this.useChunkedEncodingByDefault = CHUNKED.test(request.headers?.te);
  }
  this[kSpan] = observed.http > 0 ? startSpan('http', 'HttpRequest') : undefined;
  if (createdChannel.hasSubscribers) createdChannel.publish({ request, response: this });
}

/** @type {Map<number, { reason: string, line: string }>} */
const statusLines = new Map();

/** @type {(code: number, reason: string) => string} */
function statusLine(code, reason) {
  const last = statusLines.get(code);
  if (last?.reason === reason) return last.line;
  const text = `${reason}`;
  if (hasInvalidCharacter(text)) throw errors.ERR_INVALID_CHAR('statusMessage');
  const line = flat('HTTP/1.1 ', code, ' ', text, '\r\n');
  statusLines.set(code, { reason: text, line });
  return line;
}

/**
 * Lays the headers given to writeHead over those already set. An array may repeat a name.
 * @type {(response: any, headers: any) => void}
 */
function mergeHeaders(response, headers) {
  const repeats = Array.isArray(headers);
  if (repeats) forEachField(headers, (name) => name && response.removeHeader(name));
  forEachField(headers, (name, value) => {
    if (!name) return;
    if (repeats) response.appendHeader(name, value);
    else response.setHeader(name, value);
  });
}

const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s=]+(?:=(?:"[^"\r\n]*"|[^;"\s]*))?)*$/;

/** @param {unknown} links */
function joinLinks(links) {
  const list = Array.isArray(links) ? links : [links];
  for (const link of list) {
    if (typeof link === 'string' && LINK.test(link)) continue;
    const example = '"</styles.css>; rel=preload; as=style"';
    throw ERR_INVALID_ARG_VALUE('hints', link, `must be an array or string of format ${example}`);
  }
  return list.join(', ');
}

/** @this {any} */
function onSocketClose() {
  if (this._httpMessage) emitClose(this._httpMessage);
}

extend(ServerResponse, OutgoingMessage, {
  statusCode: 200,
  statusMessage: undefined,

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw errors.ERR_HTTP_SOCKET_ASSIGNED();
    adoptSocket(this, socket);
    if (this[kConnection] === undefined) socket.on('close', onSocketClose);
    if (this._eventsCount > 0) this.emit('socket', socket);
    if (this._header !== null || this.outputSize > 0) this._flush();
  },

  /** @param {any} socket */
  detachSocket(socket) {
    if (this[kConnection] === undefined) socket.removeListener('close', onSocketClose);
    socket._httpMessage = this.socket = null;
  },

  /** @type {(this: any, code: number, headers?: any, callback?: Function) => boolean} */
  writeInformation(code, headers, callback) {
    if (this._header) throw errors.ERR_HTTP_HEADERS_SENT('write');
    validateInteger(code, 'statusCode', 100, 199);
    if (code === 101) throw errors.ERR_HTTP_INVALID_STATUS_CODE(code);
    let text = `HTTP/1.1 ${code} ${STATUS_CODES[code] ?? 'unknown'}\r\n`;
    forEachField(headers ?? {}, (name, value) => {
      text += fieldName(name).line(value, this[kPolicy].relaxed);
    });
    return this._writeRaw(`${text}\r\n`, 'latin1', callback);
  },

  /** @param {Function} [callback] */
  writeContinue(callback) {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  },

  /** @param {Function} [callback] */
  writeProcessing(callback) {
    this.writeInformation(102, null, callback);
  },

  /** @type {(this: any, hints: any, callback?: Function) => void} */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = joinLinks(link ?? []);
    if (links !== '') this.writeInformation(103, { Link: links, ...others }, callback);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /** @type {(this: any, status: number, reason?: any, headers?: any) => any} */
  writeHead(status, reason, headers) {
    if (this._header) throw errors.ERR_HTTP_HEADERS_SENT('write');
    const code = status | 0;
    if (code < 100 || code > 999) throw errors.ERR_HTTP_INVALID_STATUS_CODE(status);
    const hasReason = typeof reason === 'string';
    let given = hasReason ? headers : (headers ?? reason);
    this.statusCode = code;
    this.statusMessage = hasReason ? reason : this.statusMessage || STATUS_CODES[code] || 'unknown';
    if (this[kOutHeaders]) {
      if (given) mergeHeaders(this, given);
      given = this[kOutHeaders];
    }
    const firstLine = statusLine(code, this.statusMessage);
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    // A client that was never told to continue may or may not send its body.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(firstLine, given);
    return this;
  },
});

module.exports = { joinLinks, kNext, ServerResponse: /** @type {any} */ (ServerResponse) };
