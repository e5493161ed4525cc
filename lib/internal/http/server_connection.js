// One connection of a server: its requests in, and its responses out in the same order.
'use strict';

const { channel } = require('diagnostics_channel');
const { captureScope } = require('internal/async_scope');
const { describeExchange, kSpan, leniencyOf } = require('internal/http/common');
const errors = require('internal/http/errors');
const {
  addBody,
  completeMessage,
  isUntouched,
  resumeSocket,
  setHead,
  settleSignal,
} = require('internal/http/incoming');
const { MAX_HEADERS_COUNT } = require('internal/http/incoming_headers');
const { KeepAliveTimer } = require('internal/http/keep_alive_timer');
const { announceDrain, emitClose, kConnection } = require('internal/http/outgoing');
const { kPolicy } = require('internal/http/outgoing_head');
const { freeParser, parsers } = require('internal/http/parser');
const { Says, arrivedWhole, codeOf, methods } = require('internal/http/reader');
const { dispatch, isOrdinary } = require('internal/http/server_dispatch');
const { kNext } = require('internal/http/server_response');
const { STATUS_CODES } = require('internal/http/status_codes');
const { startReading, stopReading } = require('internal/net/socket_state');
const { nextTick } = require('internal/tasks/ticks');
const { loopNow } = require('internal/timers/driver');
const { setUnrefTimeout } = require('internal/timers/timeout');

const kIncomingMessage = Symbol('IncomingMessage');
const kServerResponse = Symbol('ServerResponse');
/** On a server: its connections, and what its options say of each message. */
const kServing = Symbol('serving');

/** A client that has just finished a TLS handshake is about to send, and gets this many milliseconds to. */
const FIRST_REQUEST_GRACE = 100;

/** Up to this size, a second copy of a body costs little beside the Buffer that a reader of text is spared. */
const MAX_TEXT_BODY = 2048;

const startChannel = channel('http.server.request.start');
const finishChannel = channel('http.server.response.finish');

const statusByErrorCode = new Map([
  ['HPE_HEADER_OVERFLOW', 431],
  ['HPE_CHUNK_EXTENSIONS_OVERFLOW', 413],
  ['ERR_HTTP_REQUEST_TIMEOUT', 408],
]);

function refuseEncoding() {
  throw errors.ERR_HTTP_SOCKET_ENCODING();
}

/** @param {any} socket */
const closeWhenFlushed = (socket) => (socket.destroySoon ? socket.destroySoon() : socket.end());

/** @type {(response: any, request: any) => void} */
function closeQuietExchange(response, request) {
  emitClose(response);
  if (isUntouched(request)) request._dumpAndCloseReadable();
  else request._dump();
}

/** @type {(parser: any, request: any) => void} */
function forgetRequest(parser, request) {
  if (parser.incoming === request) parser.incoming = null;
}

/** The connection's listeners on its socket, by event. */
const socketListeners = Object.entries({
  data: 'onData',
  end: 'onPeerEnd',
  close: 'onClose',
  error: 'fail',
  drain: 'onDrain',
  timeout: 'onTimeout',
  pause: 'onPause',
  resume: 'onResume',
  newListener: 'onNewListener',
}).map(([event, method]) => ({
  event,
  /** @this {any} */
  listener(/** @type {unknown} */ argument) {
    this[kConnection]?.[method](argument);
  },
}));

class ServerConnection {
  /**
   * The responses that have not finished, linked by kNext. The first has the socket.
   * @type {any}
   */
  #first;
  /** @type {any} the last of them, unless that is the first */
  #last;
  /**
   * The request that is being read.
   * @type {any}
   */
  #request;
  /** @type {{ accept(rest: Buffer): void } | undefined} */
  #upgrade;
  /** Bytes that responses hold while they wait for their turn. */
  #backlog = 0;
  /** How many requests have counted against maxRequestsPerSocket. */
  requestCount = 0;
  /** When the unfinished request, or the wait for the first, began. A request that comes in one read reads no clock. */
  #startedAt = loopNow();
  /** @type {KeepAliveTimer | undefined} */
  #keepAliveTimer;
  #failed = false;
  /** Its index among the server's connections. A Set would keep those that have left alive through young collections. */
  #place;

  /**
   * @param {any} server
   * @param {any} socket
   */
  constructor(server, socket) {
    this.server = server;
    this.socket = socket;
    this.serving = server[kServing];
    this.parser = parsers.alloc();
    this.parser.socket = socket;
    socket.server = server;
    socket.parser = this.parser;
    socket.setEncoding = refuseEncoding;
    socket._paused = false;
    socket._httpMessage = null;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    this.#place = this.serving.connections.push(this) - 1;

    const { reader } = this.parser;
    const maxFields = typeof server.maxHeadersCount === 'number' ? server.maxHeadersCount || 0 : MAX_HEADERS_COUNT;
    reader.start(this, { maxHeaderSize: server.maxHeaderSize, maxFields, leniency: leniencyOf(server) });
    reader.scope = captureScope('HTTPINCOMINGMESSAGE', { type: 'HTTPINCOMINGMESSAGE', socket });
    const hasOtherReader = socket.listenerCount('data') > 0;
    for (const { event, listener } of socketListeners) socket.on(event, listener);
    socket[kConnection] = this;
    if (!hasOtherReader) reader.attach(socket, MAX_TEXT_BODY);
  }

  /** Closes the connection unless a request is being read or answered. */
  closeIfIdle() {
    const { socket } = this;
    if (socket[kConnection] !== this || this.#request !== undefined || this.parser.reader.midMessage) return;
    if (!this.#unfinished().every((response) => response.finished)) return;
    const grace = socket.encrypted && this.#startedAt >= 0 ? this.#startedAt + FIRST_REQUEST_GRACE - loopNow() : 0;
    if (grace > 0) setUnrefTimeout(() => this.closeIfIdle(), grace);
    else socket.destroy();
  }

  /** @param {number} now */
  checkDeadlines(now) {
    if (this.#startedAt < 0) return;
    const { headersTimeout, requestTimeout } = this.server;
    const age = now - this.#startedAt;
    const headIsLate = this.#request === undefined && headersTimeout > 0 && age > headersTimeout;
    if (!headIsLate && !(requestTimeout > 0 && age > requestTimeout)) return;
    this.#startedAt = -1;
    this.fail(errors.ERR_HTTP_REQUEST_TIMEOUT());
  }

  /** @type {(word: number, target: string, fields: string) => void} */
  onHead(word, target, fields) {
    const { server, socket } = this;
    if (socket.destroyed) {
      this.parser.reader.stop();
      return;
    }
    const app = isOrdinary(server, word) ? this.serving.appTypes?.of(server) : undefined;
    const request = app ? new app.Request(socket) : new server[kIncomingMessage](socket);
    setHead(request, word, fields, server);
    request.method = methods[codeOf(word)];
    request.url = target;
    this.#request = this.parser.incoming = request;
    this.#keepAliveTimer?.onRequest();
    if (request.upgrade) {
      request.upgrade = request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
      if (request.upgrade) {
        this.#upgrade = require('internal/http/server_upgrade').beginUpgrade(this, request, arrivedWhole(word));
        return;
      }
    }
    if (!(word & Says.BODY) && this.serving.optimizeEmptyRequests) request._dumpAndCloseReadable();
    dispatch(this, request, this.#createResponse(app?.Response ?? server[kServerResponse], request, word), word);
  }

  /** @type {(Response: any, request: any, word: number) => any} */
  #createResponse(Response, request, word) {
    const { server, socket, serving } = this;
    const response = new Response(request, serving.responseOptions);
    response.shouldKeepAlive = (word & Says.KEEP_ALIVE) !== 0;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response[kPolicy] = serving.policy;
    response[kConnection] = this;
    if (startChannel.hasSubscribers) startChannel.publish({ request, response, socket, server });
    if (this.#first === undefined) {
      this.#first = response;
      response.assignSocket(socket);
    } else {
      (this.#last ?? this.#first)[kNext] = response;
      this.#last = response;
      if (this.#isFlooded) this.#throttle(true);
    }
    return response;
  }

  #unfinished() {
    const responses = [];
    for (let response = this.#first; response !== undefined; response = response[kNext]) responses.push(response);
    return responses;
  }

  /** @param {Buffer | string} chunk */
  onBody(chunk) {
    if (this.#request !== undefined) addBody(this.#request, chunk);
  }

  /** @param {string} trailers */
  onEnd(trailers) {
    const request = this.#request;
    this.#request = undefined;
    this.#startedAt = -1;
    if (request === undefined) return;
    completeMessage(request, trailers);
    resumeSocket(this.socket);
  }

  /** @param {Buffer} rest */
  onUnparsed(rest) {
    if (this.#upgrade === undefined) this.parser.reader.execute(rest);
    else this.#upgrade.accept(rest);
  }

  /** @param {Error} error */
  onParseError(error) {
    this.fail(error);
  }

  afterRead() {
    if (this.#startedAt < 0 && this.parser.reader.midMessage) this.#startedAt = loopNow();
    if (this.socket.timeout > 0) this.socket._unrefTimer?.();
  }

  /** @param {any} response */
  onResponseFinished(response) {
    const { server, socket } = this;
    const request = response.req;
    if (finishChannel.hasSubscribers) finishChannel.publish({ request, response, socket, server });
    response[kSpan]?.(describeExchange(request, request.url, response));
    if (this.#first !== response) return;
    const next = response[kNext];
    this.#first = next;
    if (next === this.#last) this.#last = undefined;
    if (next !== undefined) response[kNext] = undefined;
    response.detachSocket(socket);
    if (this.#retire(request)) nextTick(closeQuietExchange, response, request);
    // The request's 'end' comes first.
    else nextTick(nextTick, emitClose, response);
    if (response._last) closeWhenFlushed(socket);
    else if (next === undefined) this.#awaitNextRequest();
    else this.#takeTurn(next);
  }

  /**
   * Discards a body that nobody reads. Returns whether the request is so idle that it may be closed without events.
   * @param {any} request
   */
  #retire(request) {
    const { parser } = this;
    settleSignal(request);
    const quiet = request.complete && isUntouched(request);
    if (!quiet && !request._consuming && !request.readableDidRead) request._dump();
    if (quiet || request.readableEnded) forgetRequest(parser, request);
    else request.on('end', forgetRequest.bind(undefined, parser, request));
    return quiet;
  }

  /** @param {any} response */
  #takeTurn(response) {
    const { socket } = this;
    if (response.destroyed) {
      socket.destroy(response.errored);
      return;
    }
    const hadOutput = response.outputData.length > 0;
    socket.cork();
    response.assignSocket(socket);
    if (hadOutput) this.#sendFollowers();
    socket.uncork();
  }

  /** Adds the pipelined responses that have ended to the write of the first. Each still finishes in its turn. */
  #sendFollowers() {
    for (let earlier = this.#first; earlier?.[kNext] !== undefined && this.socket.writable; earlier = earlier[kNext]) {
      const response = earlier[kNext];
      if (!earlier.finished || earlier._last || !response.finished || response.destroyed) return;
      response._flushOutput(this.socket);
    }
  }

  #awaitNextRequest() {
    if (this.socket._paused) this.onBacklog(0);
    if (!(this.server.keepAliveTimeout > 0) || this.socket[kConnection] !== this) return;
    this.#keepAliveTimer ??= new KeepAliveTimer(this);
    this.#keepAliveTimer.onIdle();
  }

  /** Whether the peer sends requests and does not read the responses. */
  get #isFlooded() {
    const { socket } = this;
    return this.#last !== undefined && (socket.writableNeedDrain || this.#backlog >= socket.writableHighWaterMark);
  }

  /** @param {boolean} paused */
  #throttle(paused) {
    const { socket } = this;
    if (socket[kConnection] !== this) return;
    socket._paused = paused;
    if (paused) socket.pause();
    else socket.resume();
  }

  /** @param {number} change in the bytes that wait */
  onBacklog(change) {
    this.#backlog += change;
    if (this.socket._paused && !this.#isFlooded) this.#throttle(false);
  }

  /** @param {Buffer} data */
  onData(data) {
    this.parser.reader.execute(data);
  }

  onDrain() {
    this.onBacklog(0);
    announceDrain(this.socket._httpMessage);
  }

  onPause() {
    if (this.parser.reader.attached) stopReading(this.socket);
  }

  onResume() {
    const { socket } = this;
    if (socket._paused) socket.pause();
    else if (this.parser.reader.attached && socket._handle && socket.readableFlowing) startReading(socket);
  }

  /** @param {string} event */
  onNewListener(event) {
    if (event === 'data' || event === 'readable') this.parser.reader.detach();
  }

  onTimeout() {
    const { socket } = this;
    const heardByRequest = this.#request?.emit('timeout', socket);
    const heardByResponse = socket._httpMessage?.emit('timeout', socket);
    if (!this.server.emit('timeout', socket) && !heardByRequest && !heardByResponse) socket.destroy();
  }

  onPeerEnd() {
    const { reader } = this.parser;
    if (reader.midMessage) reader.finish();
    else if (this.server.httpAllowHalfOpen && this.#first !== undefined) (this.#last ?? this.#first)._last = true;
    else this.socket.end();
  }

  /** @param {CodedError} error */
  fail(error) {
    const { socket } = this;
    if (this.#failed && error === socket.errored) return;
    this.#failed = true;
    if (this.server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = statusByErrorCode.get(error?.code) ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  onClose() {
    const responses = this.#unfinished();
    this.#first = this.#last = undefined;
    this.#leave();
    for (const response of responses) response.req.destroy(errors.connectionReset('aborted'));
    for (const response of responses) emitClose(response);
  }

  #leave() {
    const { connections } = this.serving;
    const last = connections.pop();
    if (last !== this) connections[this.#place] = last;
    last.#place = this.#place;
    this.socket[kConnection] = undefined;
    this.#keepAliveTimer?.stop();
    freeParser(this.parser, null, this.socket);
  }

  /** Leaves the socket to another protocol. */
  release() {
    const { socket } = this;
    if (socket[kConnection] !== this) return;
    this.#leave();
    for (const { event, listener } of socketListeners) socket.removeListener(event, listener);
    socket.setEncoding = Object.getPrototypeOf(socket).setEncoding;
    // Earlier requests may still be unanswered.
    if (this.#first !== undefined) socket.once('close', () => this.#unfinished().forEach(emitClose));
  }
}

module.exports = { ServerConnection, kIncomingMessage, kServerResponse, kServing };
