// A client request's time on a socket: reading its response, and then freeing or closing the socket.
'use strict';

const { channel } = require('diagnostics_channel');
const { destroyScope } = require('internal/async_scope');
const { describeExchange, kSpan, leniencyOf } = require('internal/http/common');
const { connectionReset } = require('internal/http/errors');
const {
  IncomingMessage,
  addBody,
  completeMessage,
  resumeSocket,
  setHead,
  settleSignal,
} = require('internal/http/incoming');
const { adoptSocket, announceDrain, emitClose } = require('internal/http/outgoing');
const { freeParser, parsers } = require('internal/http/parser');
const { Says, codeOf, expectationOf } = require('internal/http/reader');

const errorChannel = channel('http.client.request.error');
const responseChannel = channel('http.client.response.finish');

const kScope = Symbol('scope');

/** @type {(request: any, error: Error) => void} */
function failRequest(request, error) {
  if (errorChannel.hasSubscribers) errorChannel.publish({ request, error });
  request.emit('error', error);
}

/** @param {any} request */
function closeRequest(request) {
  destroyScope(request[kScope]);
  request[kScope] = undefined;
  emitClose(request);
}

class ClientExchange {
  #request;
  #socket;
  /** @type {any} */
  #parser = parsers.alloc();
  /**
   * The response being read, unless it is an interim one.
   * @type {any}
   */
  #reading;
  #failed = false;
  #released = false;
  #listeners = {
    error: (/** @type {Error} */ error) => this.#onSocketError(error),
    data: (/** @type {Buffer} */ data) => this.#parser?.reader.execute(data),
    end: () => this.#onSocketEnd(),
    close: () => this.#onSocketClose(),
    drain: () => announceDrain(this.#request),
  };
  #relayToResponse = () => this.#request.res.emit('timeout');

  /**
   * @param {any} request
   * @param {any} socket
   */
  constructor(request, socket) {
    this.#request = request;
    this.#socket = socket;
  }

  /**
   * Makes a request emit 'timeout' when its socket does.
   * @param {any} request
   */
  static relayTimeout(request) {
    if (request.timeoutCb) return;
    // V8 puts a function that is written straight into a property in its old space, where it would keep the request.
    request.timeoutCb = request.emit.bind(request, 'timeout');
    request.socket?.once('timeout', request.timeoutCb);
  }

  start() {
    const request = this.#request;
    const socket = this.#socket;
    const { reader } = this.#parser;
    const { maxHeaderSize, method } = request;
    reader.start(this, {
      responses: true,
      maxHeaderSize,
      leniency: leniencyOf(request),
      expect: expectationOf(method),
    });
    reader.scope = request[kScope];
    this.#parser.socket = socket;
    socket.parser = request.parser = this.#parser;
    if (request.timeout !== undefined || request.agent?.options?.timeout) ClientExchange.relayTimeout(request);
    adoptSocket(request, socket);
    for (const event in this.#listeners) socket.on(event, this.#listeners[event]);
    if (request.timeoutCb) socket.once('timeout', request.timeoutCb);
    request.emit('socket', socket);
    request._flush();
    // One that closed before it had these listeners will say no more.
    if (socket.closed && !request._closed) process.nextTick(() => this.#onSocketClose());
  }

  /** @type {(word: number, reason: string, fields: string) => void} */
  onHead(word, reason, fields) {
    const request = this.#request;
    if (request.res) {
      // A second response to one request.
      this.#stopReading();
      this.#socket.destroy();
      return;
    }
    const response = new IncomingMessage(this.#socket);
    setHead(response, word, fields, request);
    response.statusCode = codeOf(word);
    response.statusMessage = reason;
    if (!response.upgrade && response.statusCode < 200 && response.statusCode >= 100 && response.statusCode !== 101) {
      this.#inform(response);
      return;
    }
    response.req = request;
    request.res = this.#reading = this.#parser.incoming = response;
    if (!response.upgrade) this.#respond(response, (word & Says.KEEP_ALIVE) !== 0);
  }

  /** @param {any} response */
  #inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    if (statusCode === 100) this.#request.emit('continue');
    const version = { httpVersion, httpVersionMajor, httpVersionMinor };
    this.#request.emit('information', { statusCode, statusMessage, ...version, headers, rawHeaders });
  }

  /** @type {(response: any, keepAlive: boolean) => void} */
  #respond(response, keepAlive) {
    const request = this.#request;
    request.shouldKeepAlive &&= keepAlive;
    response.on('end', () => this.#onResponseEnd());
    if (!request.writableFinished) request.once('finish', () => this.#releaseIfDone());
    this.#socket.on('timeout', this.#relayToResponse);
    request[kSpan]?.(
      describeExchange(
        request,
        `${request.protocol}//${request.getHeader('host') ?? request.host}${request.path}`,
        response,
      ),
    );
    if (responseChannel.hasSubscribers) responseChannel.publish({ request, response });
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  /** @param {Buffer} chunk */
  onBody(chunk) {
    if (this.#reading) addBody(this.#reading, chunk);
  }

  /** @param {string} trailers */
  onEnd(trailers) {
    const response = this.#reading;
    this.#reading = undefined;
    if (response === undefined) return;
    settleSignal(response);
    completeMessage(response, trailers);
    resumeSocket(this.#socket);
  }

  /** @param {Buffer} rest */
  onUnparsed(rest) {
    const request = this.#request;
    const socket = this.#socket;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.#stopReading();
    if (request.listenerCount(event) === 0) {
      socket.destroy();
      return;
    }
    request.upgradeOrConnect = request.destroyed = true;
    socket.emit('agentRemove');
    this.#removeListeners();
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, request.res, socket, rest);
    closeRequest(request);
  }

  /** @param {Error} error */
  onParseError(error) {
    const finishing = this.#socket.readableEnded || this.#socket.destroyed;
    this.#stopReading();
    // A response that the connection's end cuts short is reported as aborted.
    if (finishing && /** @type {any} */ (error).code === 'HPE_INVALID_EOF_STATE') return;
    this.#socket.destroy();
    this.#fail(error);
  }

  afterRead() {
    if (!this.#request.res?.complete) return;
    // The start of something else follows the response.
    if (this.#parser.reader.midMessage) this.#request.shouldKeepAlive = false;
    this.#stopReading();
  }

  #stopReading() {
    const parser = this.#parser;
    if (!parser) return;
    this.#parser = undefined;
    for (const event of ['data', 'end', 'drain']) {
      if (event !== 'drain' || this.#request.finished) this.#socket.removeListener(event, this.#listeners[event]);
    }
    // The request's scope lasts until it closes.
    parser.reader.scope = undefined;
    freeParser(parser, this.#request, this.#socket);
  }

  #removeListeners() {
    for (const event in this.#listeners) this.#socket.removeListener(event, this.#listeners[event]);
    this.#socket.removeListener('timeout', this.#relayToResponse);
    if (this.#request.timeoutCb) this.#socket.removeListener('timeout', this.#request.timeoutCb);
  }

  /** @param {Error} error */
  #fail(error) {
    this.#failed = this.#socket._hadError = true;
    failRequest(this.#request, error);
  }

  #failIfUnanswered() {
    if (!this.#request.res && !this.#failed) this.#fail(connectionReset('socket hang up'));
  }

  #finishInput() {
    if (this.#reading) this.#parser?.reader.finish();
    this.#stopReading();
  }

  /** @param {Error} error */
  #onSocketError(error) {
    this.#fail(error);
    this.#socket.destroy();
    this.#finishInput();
  }

  #onSocketEnd() {
    this.#failIfUnanswered();
    this.#finishInput();
    this.#socket.destroy();
  }

  #onSocketClose() {
    const request = this.#request;
    if (request._closed) return;
    // What a paused socket still holds belongs to the response.
    this.#socket.read?.();
    request.destroyed = true;
    const response = request.res;
    if (response?.readable && !response.complete) response.destroy(connectionReset('aborted'));
    this.#stopReading();
    this.#failIfUnanswered();
    closeRequest(request);
    request.outputData.length = 0;
  }

  #onResponseEnd() {
    const request = this.#request;
    const socket = this.#socket;
    request._ended = true;
    socket.removeListener('timeout', this.#relayToResponse);
    if (request.timeoutCb) socket.removeListener('timeout', request.timeoutCb);
    if (request.shouldKeepAlive) this.#releaseIfDone();
    else if (socket.writable && socket.destroySoon) socket.destroySoon();
    else if (socket.writable) socket.end();
  }

  /** Gives the socket back to the agent once both messages are whole. */
  #releaseIfDone() {
    const request = this.#request;
    const socket = this.#socket;
    if (this.#released || !request._ended || !request.shouldKeepAlive || !request.writableFinished) return;
    if (request.destroyed || socket.destroyed || request.res.aborted) return;
    this.#released = request.destroyed = true;
    if (request.timeoutCb) socket.setTimeout?.(0);
    request.timeoutCb = request.res.socket = null;
    // The other listeners for the response's end run first.
    process.nextTick(() => {
      this.#removeListeners();
      closeRequest(request);
      socket.emit('free');
    });
  }
}

module.exports = { ClientExchange, closeRequest, failRequest, kScope };
