// A server's stream: responses and pushes.
'use strict';

const { httpDate } = require('internal/http/date');
const { Block } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const fields = require('internal/http2/headers');
const { serverChannels } = require('internal/http2/reporting');
const { Http2Stream } = require('internal/http2/stream');
const { kCore } = require('internal/http2/stream_core');
const { nextTick } = require('internal/tasks/ticks');
const { validateFunction } = require('internal/validators');

const ops = binding('http2');
const { Pseudo, pack, putIn, toList, validateOptionalObject, valueIn } = fields;

/** @typedef {import('internal/http2/stream_core').StreamCore} StreamCore */
/** @typedef {import('internal/http2/headers').HeaderList} HeaderList */

const NO_STREAM_ID = -509;

/** @param {number} status */
const forbidsBody = (status) => status === 204 || status === 205 || status === 304;

/**
 * Checks that the stream may respond.
 * @param {any} stream
 * @returns {StreamCore}
 */
function unansweredCore(stream) {
  const core = stream[kCore];
  if (stream.destroyed || core.closed) throw errors.INVALID_STREAM();
  if (core.headersSent) throw errors.HEADERS_SENT();
  return core;
}

/**
 * Adds the status and date that a response lacks, and returns the status.
 * @type {(list: HeaderList, sendDate?: boolean, keepsStatus?: boolean) => number}
 */
function completeResponse(list, sendDate, keepsStatus) {
  const given = valueIn(list, ':status');
  const status = given | 0 || 200;
  if (given !== status && !(keepsStatus && given | 0)) putIn(list, ':status', status);
  if ((sendDate ?? true) && (valueIn(list, 'date') ?? null) === null) putIn(list, 'date', httpDate());
  if (status < 200 || status > 599) throw errors.STATUS_INVALID(status);
  return status;
}

/** @type {(core: StreamCore, list: HeaderList, end: boolean) => void} */
function sendResponse(core, list, end) {
  const { stream } = core;
  const packed = pack(list, Pseudo.RESPONSE, core.session.isStrict);
  core.sentList = list;
  core.sentHeaders = undefined;
  core.headersSent = true;
  core.sendHeaders(Block.RESPONSE, packed, end);
  if (end) stream.end();
  core.settle();
  if (serverChannels.finish.hasSubscribers) {
    serverChannels.finish.publish({ stream, headers: stream.sentHeaders, flags: Number(end) });
  }
}

/** @type {(stream: any, headers: object) => void} */
function announce(stream, headers) {
  serverChannels.created.publish({ stream, headers });
  serverChannels.start.publish({ stream, headers });
}

/**
 * Makes the stream for a request, whether the client's or a promised one.
 * @type {(session: import('internal/http2/session_core').SessionCore, id: number, headers: any, ended: boolean) => ServerHttp2Stream}
 */
function openServerStream(session, id, headers, ended) {
  const stream = new ServerHttp2Stream(session);
  const core = stream[kCore];
  session.register(core, id);
  core.scheme = headers[':scheme'];
  core.authority = headers[':authority'] ?? headers.host;
  core.endAfterHeaders = ended;
  core.timing?.reach('timeToFirstHeader');
  if (ended) core.endReading();
  if (headers[':method'] === 'HEAD') {
    core.headRequest = core.dataEnded = true;
    stream.end();
  }
  if (serverChannels.created.hasSubscribers || serverChannels.start.hasSubscribers) announce(stream, headers);
  return stream;
}

class ServerHttp2Stream extends Http2Stream {
  get pushAllowed() {
    const { closed, session } = this[kCore];
    return (
      !this.destroyed && !closed && !session.closed && !session.destroyed && session.owner.remoteSettings.enablePush
    );
  }

  /** @type {(headers?: object, options?: any) => void} */
  respond(headers, options) {
    const core = unansweredCore(this);
    validateOptionalObject(options, 'options');
    const list = toList(headers, true);
    const status = completeResponse(list, options?.sendDate, Array.isArray(headers));
    if (options?.waitForTrailers) core.trailers = 'expected';
    const end = Boolean(options?.endStream) || forbidsBody(status) || core.headRequest;
    if (end) core.trailers = 'none';
    sendResponse(core, list, end);
  }

  /** @type {(fd: any, headers?: object, options?: object) => void} */
  respondWithFD(fd, headers, options) {
    require('internal/http2/file_response').respondWithFD(this, fd, headers, options);
  }

  /** @type {(path: any, headers?: object, options?: object) => void} */
  respondWithFile(path, headers, options) {
    require('internal/http2/file_response').respondWithFile(this, path, headers, options);
  }

  /** @param {object} [headers] */
  additionalHeaders(headers) {
    const core = this[kCore];
    if (this.destroyed || core.closed) throw errors.INVALID_STREAM();
    if (core.headersSent) throw errors.HEADERS_AFTER_RESPOND();
    const list = toList(headers);
    if ((valueIn(list, ':status') ?? null) !== null) {
      const status = valueIn(list, ':status') | 0;
      if (status === 101) throw errors.STATUS_101();
      if (status < 100 || status >= 200) throw errors.INVALID_INFO_STATUS(status);
      putIn(list, ':status', status);
    }
    core.sendHeaders(Block.INFORMATIONAL, pack(list, Pseudo.RESPONSE, core.session.isStrict), false);
    core.sentInfoHeaders ??= [];
    core.sentInfoHeaders.push(fields.listToObject(list));
  }

  /** @type {(headers: object, first: any, second?: Function) => void} options, if any, and a callback */
  pushStream(headers, first, second) {
    const { id, session, scheme, authority } = this[kCore];
    if (!this.pushAllowed) throw errors.PUSH_DISABLED();
    if (id % 2 === 0) throw errors.NESTED_PUSH();
    const [options, callback] = typeof first === 'function' ? [undefined, first] : [first, second];
    validateFunction(callback, 'callback');
    validateOptionalObject(options, 'options');
    const list = toList(headers);
    const named = valueIn(list, 'host') === undefined ? authority : undefined;
    for (const [name, value] of Object.entries({
      ':method': 'GET',
      ':authority': named,
      ':scheme': scheme,
      ':path': '/',
    })) {
      if (value !== undefined && valueIn(list, name) === undefined) putIn(list, name, value);
    }
    const { text, count } = pack(list, Pseudo.REQUEST, session.isStrict);
    const promised = ops.sessionPromise(session.id, id, text, count);
    if (promised < 0)
      return nextTick(callback, promised === NO_STREAM_ID ? errors.OUT_OF_STREAMS() : errors.INVALID_STREAM());
    const request = fields.listToObject(list);
    const stream = openServerStream(session, promised, request, true);
    stream[kCore].sentList = list;
    if (options?.endStream) stream.end();
    nextTick(callback, null, stream, request, 0);
  }
}

module.exports = { completeResponse, forbidsBody, openServerStream, sendResponse, unansweredCore };
