// The connections that fetch keeps, by origin. Go parses what they read, and a small request leaves in one op.
'use strict';

const { dial, proxies } = require('internal/fetch/dial');
const errors = require('internal/fetch/errors');
const { channels } = require('internal/fetch/tracing');
const { canSendDirectly, sendDirectly } = require('internal/http/direct');
const { MessageReader, Says, arrivedWhole, codeOf, expectationOf } = require('internal/http/reader');
const { startReading, stopReading } = require('internal/net/socket_state');
const { clearTimeout, setUnrefTimeout } = require('internal/timers/timeout');
const { noop } = require('internal/util/functions');

const SILENCE_TIMEOUT = 300_000;
const IDLE_TIMEOUT = 4000;
/** A connection is given up this long before the server says that it will close it. */
const IDLE_MARGIN = 2000;

/**
 * @typedef {import('internal/fetch/hop').Hop} Hop
 * @typedef {object} Handler
 * @property {(status: number, reason: string, fields: string, isWhole?: boolean) => void} onResponse
 *   isWhole says that the end follows at once
 * @property {(chunk: Buffer | string) => void} onData a string is ASCII, and all of the body
 * @property {() => void} onComplete
 * @property {(error: Error) => void} onError
 */

/** @type {Map<string, Connection[]>} */
const idleByOrigin = new Map();

/** @param {any} env */
function useProxies(env) {
  const earlier = proxies.env;
  const use = (/** @type {any} */ chosen) => {
    proxies.env = chosen;
    for (const connection of [...idleByOrigin.values()].flat()) connection.abort();
  };
  use(env);
  return () => use(earlier);
}

/** @param {string} fields */
function idleTimeoutOf(fields) {
  const hint = /^keep-alive:.*?timeout=(\d+)/im.exec(fields);
  return hint ? Math.min(Number(hint[1]) * 1000 - IDLE_MARGIN, 600_000) : IDLE_TIMEOUT;
}

class Connection {
  #origin;
  /** @type {any} */
  #socket;
  #reader = new MessageReader();
  /** @type {Handler | undefined} */
  #handler;
  /** @type {Hop | undefined} */
  #uploading;
  #answered = false;
  #reusable = true;
  #paused = false;
  #closed = false;
  #expectation = 0;
  #idleTimeout = -1;
  /** @type {any} */
  #timer;
  /** @type {() => void} */
  #stopDialing = noop;

  /** @param {string} origin */
  constructor(origin) {
    this.#origin = origin;
  }

  /** @type {(hop: Hop, head: string, handler: Handler) => void} */
  send(hop, head, handler) {
    this.#handler = handler;
    this.#answered = false;
    this.#reusable = !hop.closes;
    if (this.#socket !== undefined) {
      this.#timer.ref();
      this.#write(hop, head);
      return;
    }
    this.#stopDialing = dial(hop, (error, socket) => {
      if (error) return this.#fail(error);
      this.#adopt(socket);
      this.#write(hop, head);
    });
  }

  /** @param {any} socket */
  #adopt(socket) {
    // While a request is under way the timer keeps the program alive, which costs no op.
    this.#socket = socket.unref();
    this.#timer = setUnrefTimeout(this.#checkSilence, IDLE_MARGIN / 2).ref();
    this.#reader.start(this, { responses: true });
    this.#reader.attach(socket, 65536);
    socket.on('data', (/** @type {Buffer} */ data) => this.#reader.execute(data)).resume();
    socket.on('error', (/** @type {Error} */ error) => this.#fail(error));
    socket.on('end', () => this.#onPeerEnd()).on('close', () => this.#onLost());
  }

  /** @type {(hop: Hop, head: string) => void} */
  #write(hop, head) {
    const socket = this.#socket;
    const expectation = expectationOf(hop.method);
    if (expectation !== this.#expectation) this.#reader.expect(expectation);
    this.#expectation = expectation;
    if (channels.sendHeaders.hasSubscribers)
      channels.sendHeaders.publish({ request: hop, headers: head.slice(0, -2), socket });
    if (canSendDirectly(socket, hop.bytes)) {
      sendDirectly(socket, head, hop.bytes, undefined, noop, undefined);
    } else {
      socket.write(head, 'latin1');
      if (hop.bytes !== undefined) socket.write(hop.bytes);
    }
    if (hop.reader !== undefined) this.#upload(hop).catch((error) => this.#fail(error));
    else if (channels.bodySent.hasSubscribers) channels.bodySent.publish({ request: hop });
  }

  /** @param {Hop} hop */
  async #upload(hop) {
    const socket = this.#socket;
    const chunked = hop.contentLength === null;
    let sent = 0;
    this.#uploading = hop;
    for await (const chunk of hop.chunks()) {
      sent += chunk.length;
      if (this.#closed || (!chunked && sent > hop.contentLength)) break;
      if (chunk.length === 0) continue;
      await new Promise((resolve) => {
        socket.cork();
        if (chunked) socket.write(`${chunk.length.toString(16)}\r\n`);
        socket.write(chunk, resolve);
        if (chunked) socket.write('\r\n');
        socket.uncork();
      });
    }
    if (this.#closed) return;
    if (chunked) socket.write('0\r\n\r\n');
    else if (sent !== hop.contentLength) throw errors.lengthMismatch();
    this.#uploading = undefined;
    channels.bodySent.publish({ request: hop });
  }

  /** @type {(word: number, reason: string, fields: string) => void} */
  onHead(word, reason, fields) {
    const status = codeOf(word);
    if (this.#handler === undefined || status === 101 || status < 100) {
      this.#fail(errors.socketError('bad response'));
    } else if (status >= 200) {
      this.#answered = true;
      this.#reusable &&= (word & Says.KEEP_ALIVE) !== 0;
      if (this.#idleTimeout < 0) this.#idleTimeout = idleTimeoutOf(fields);
      this.#handler.onResponse(status, reason, fields, arrivedWhole(word));
    }
  }

  /** @param {Buffer | string} chunk */
  onBody(chunk) {
    this.#handler.onData(chunk);
  }

  onEnd() {
    if (!this.#answered) return;
    const handler = this.#handler;
    this.#handler = undefined;
    if (this.#reusable && this.#idleTimeout > 0 && this.#uploading === undefined) this.resume();
    else this.abort();
    handler.onComplete();
  }

  onUnparsed() {
    this.abort();
  }

  /** @param {CodedError} error */
  onParseError(error) {
    if (error.code === 'HPE_HEADER_OVERFLOW') this.#fail(errors.headersOverflow());
    else this.#fail(error.code === 'HPE_INVALID_EOF_STATE' ? errors.socketError() : error);
  }

  afterRead() {
    if (this.#handler !== undefined) return;
    // Bytes that nobody asked for would pass for the next response.
    if (this.#reader.midMessage || !this.#answered) {
      this.abort();
      return;
    }
    this.#answered = false;
    this.#timer.unref();
    const idle = idleByOrigin.get(this.#origin);
    if (idle === undefined) idleByOrigin.set(this.#origin, [this]);
    else idle.push(this);
  }

  #onPeerEnd() {
    this.#reusable = false;
    this.#reader.finish();
    this.#onLost();
  }

  #onLost() {
    if (this.#handler === undefined) this.abort();
    else this.#fail(errors.socketError());
  }

  #checkSilence = () => {
    const silence = this.#socket._handle?.idleTime ?? 0;
    const busy = this.#handler !== undefined;
    const left = (busy ? SILENCE_TIMEOUT : this.#idleTimeout) - (this.#paused ? 0 : silence);
    if (left <= 0) this.#fail(this.#answered ? errors.bodyTimeout() : errors.headersTimeout());
    else this.#timer = setUnrefTimeout(this.#checkSilence, busy ? IDLE_MARGIN / 2 : left);
    if (busy && !this.#paused) this.#timer.ref();
  };

  /** @param {Uint8Array} whole */
  gather(whole) {
    return this.#reader.gather(whole);
  }

  pause() {
    this.#paused = true;
    this.#timer.unref();
    stopReading(this.#socket);
    if (!this.#reader.attached) this.#socket.pause();
  }

  resume() {
    if (!this.#paused || this.#closed) return;
    this.#paused = false;
    this.#timer.ref();
    if (this.#socket.resume()._handle) startReading(this.#socket);
  }

  /** @param {Error} error */
  #fail(error) {
    const handler = this.#handler;
    this.abort(error);
    handler?.onError(error);
  }

  /**
   * Closes the connection. Its handler hears no more.
   * @param {unknown} [reason]
   */
  abort(reason) {
    if (this.#closed) return;
    this.#closed = true;
    this.#handler = undefined;
    this.#stopDialing();
    this.#uploading?.reader.cancel(reason).catch(noop);
    clearTimeout(this.#timer);
    this.#reader.dispose();
    this.#socket?.destroy();
    const idle = idleByOrigin.get(this.#origin) ?? [];
    if (idle.includes(this)) idle.splice(idle.indexOf(this), 1);
    if (idle.length === 0) idleByOrigin.delete(this.#origin);
  }
}

/**
 * Sends a request. The result controls the response until the handler hears of its end.
 * @type {(hop: Hop, handler: Handler) => import('internal/fetch/download').Flow}
 */
function sendPooled(hop, handler) {
  const head = hop.head();
  const connection = idleByOrigin.get(hop.origin)?.pop() ?? new Connection(hop.origin);
  connection.send(hop, head, handler);
  return connection;
}

const kGlobalDispatcher = Symbol.for('undici.globalDispatcher.1');

/** What a program has set, through the undici package, to carry requests in place of these connections. */
const globalDispatcher = () => globalThis[kGlobalDispatcher];

module.exports = { globalDispatcher, sendPooled, useProxies };
