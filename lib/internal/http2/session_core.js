// The state behind an Http2Session: its socket, its session in Go, its streams, and how they all end.
'use strict';

const { setImmediate, setTimeout, clearTimeout } = require('timers');
const { Code } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { dispatch } = require('internal/http2/events');
const { toConfig } = require('internal/http2/options');
const { Outstanding } = require('internal/http2/outstanding');
const { SessionTiming } = require('internal/http2/reporting');
const { toPairs } = require('internal/http2/settings');
const { StreamTable } = require('internal/http2/stream_table');
const { Socket } = require('internal/net/socket');
const { observed } = require('internal/perf/feed');
const { nextTick } = require('internal/tasks/ticks');
const { noop } = require('internal/util/functions');

const ops = binding('http2');

/** @typedef {import('internal/http2/stream_core').StreamCore} StreamCore */

/** How long a destroyed session waits for a peer to take its last bytes. */
const LINGER_MS = 1000;

/** @type {WeakSet<object>} */
const boundSockets = new WeakSet();

class SessionCore {
  /** The session in Go: zero before the socket connects, and once destroyed. */
  id = 0;
  connecting = true;
  closed = false;
  destroyed = false;
  streams = new StreamTable();
  /**
   * Requests that wait for the connection.
   * @type {Set<StreamCore>}
   */
  pendingStreams = new Set();
  /** @type {(() => void)[]} */
  #deferred = [];
  /** @type {{ code: number, lastStreamID: number } | undefined} */
  goaway;
  #destroyCode = Code.NO_ERROR;
  /** @type {any} */
  localSettings;
  /** @type {any} */
  remoteSettings;
  /** @type {boolean | undefined} */
  encrypted;
  /** @type {string | false | undefined} */
  alpnProtocol;
  /** @type {Set<string> | undefined} */
  origins;
  /** @type {import('internal/http2/inactivity').InactivityTimer | undefined} */
  timer;
  timing = new SessionTiming();
  /**
   * Makes the streams that the peer begins.
   * @type {(session: SessionCore, id: number, headers: any, flags: number, raw: string[]) => void}
   */
  acceptStream;

  /**
   * @param {any} owner
   * @param {boolean} isServer
   * @param {any} options
   * @param {any} socket
   */
  constructor(owner, isServer, options, socket) {
    if (boundSockets.has(socket)) throw errors.SOCKET_BOUND();
    boundSockets.add(socket);
    this.owner = owner;
    this.isServer = isServer;
    this.options = options;
    this.isStrict = options.strictSingleValueFields !== false;
    // Go writes to the handle, past anything that waits in the socket.
    const isDirect = socket instanceof Socket && socket.writableLength === 0 && !socket.readableEncoding;
    this.socket = isDirect || socket.connecting ? socket : new (require('internal/net/relay').RelaySocket)(socket);
    this.givenSocket = socket;
    this.outstanding = new Outstanding(this);
  }

  /** The code that streams close with when the session takes them down. */
  get closingCode() {
    return this.goaway?.code || this.#destroyCode;
  }

  /** @type {Record<string, (...args: any[]) => void>} */
  #socketListeners = {
    error: (error) => this.#onSocketError(error),
    close: () => this.#onSocketClose(),
    end: () => this.socket.end(() => this.socket?.destroy()),
    // Only what the socket had read before the session began comes this way.
    data: (chunk) => this.socket._handle?.inject(chunk),
  };

  begin() {
    const { socket } = this;
    for (const name of ['error', 'close', 'end']) socket.on(name, this.#socketListeners[name]);
    socket.setNoDelay();
    socket.disableRenegotiation?.();
    if (socket.destroyed) return nextTick(this.#socketListeners.close);
    if (!socket.connecting && !socket.secureConnecting) return this.#connect();
    socket.once(socket.encrypted ? 'secureConnect' : 'connect', () => {
      try {
        this.#connect();
      } catch (error) {
        socket.destroy(error);
      }
    });
  }

  #connect() {
    const { owner, socket, options } = this;
    this.connecting = false;
    if (!this.destroyed) {
      const pairs = toPairs(options.settings);
      this.encrypted = Boolean(this.givenSocket.encrypted);
      this.alpnProtocol = this.encrypted ? this.givenSocket.alpnProtocol : 'h2c';
      this.id = ops.newSession(socket._handle.id, toConfig(options, this.isServer), dispatch.bind(undefined, this));
      this.outstanding.sendSettings(pairs);
      socket.on('data', this.#socketListeners.data).resume();
      for (const action of this.#deferred.splice(0)) if (!this.destroyed) action();
    }
    nextTick(() => owner.emit('connect', owner, socket));
  }

  /** @param {() => void} action */
  whenConnected(action) {
    if (this.connecting) this.#deferred.push(action);
    else action();
  }

  /** @param {CodedError} error */
  #onSocketError(error) {
    const isExpected =
      (error.code === 'ECONNRESET' || error.code === 'EPIPE') && (this.goaway !== undefined || this.closed);
    this.owner.destroy(isExpected ? undefined : error);
  }

  #onSocketClose() {
    if (this.destroyed) return;
    for (const core of [...this.streams.values(), ...this.pendingStreams]) {
      // A stream that is complete and being read needs no connection to finish.
      if (core.gone && core.didRead) this.streams.delete(core.id);
      else core.stream.close(Code.CANCEL);
    }
    this.closed = true;
    this.destroy(this.connecting ? require('internal/net/errors').ERR_SOCKET_CLOSED() : undefined, Code.NO_ERROR);
  }

  /** @type {(core: StreamCore, id: number) => void} */
  register(core, id) {
    const { timing, streams } = this;
    core.id = id;
    streams.add(core);
    timing.streamCount++;
    if (streams.size > timing.maxConcurrentStreams) timing.maxConcurrentStreams = streams.size;
  }

  /** @param {StreamCore} core */
  forget(core) {
    if (core.id === 0) this.pendingStreams.delete(core);
    else this.streams.delete(core.id);
    if (this.closed) setImmediate(() => this.destroyIfIdle());
  }

  destroyIfIdle() {
    if (this.streams.size + this.pendingStreams.size === 0) this.owner.destroy();
  }

  /** @type {(error: Error | undefined, code: number) => void} */
  destroy(error, code) {
    if (this.destroyed) return;
    this.destroyed = true;
    this.#destroyCode = code;
    this.timer?.stop();
    this.owner.removeAllListeners('timeout');
    const cancel = this.pendingStreams.size > 0 && errors.STREAM_CANCEL(error);
    for (const core of this.pendingStreams) core.stream.destroy(cancel);
    for (const core of this.streams.values()) core.stream.destroy(error);
    if (this.id !== 0) this.#closeEngine(code);
    this.outstanding.cancel();
    this.#releaseSocket(() => {
      this.socket = undefined;
      if (error) this.owner.emit('error', error);
      this.owner.emit('close');
    });
  }

  /** @param {number} code */
  #closeEngine(code) {
    if (observed.http2 > 0) this.timing.finish(this.isServer ? 'server' : 'client', ops.sessionTraffic(this.id));
    ops.sessionClose(this.id, code);
    this.id = 0;
  }

  /**
   * After a graceful close the peer ends the connection, so that nothing it has yet to read is lost to a reset.
   * @param {() => void} done
   */
  #releaseSocket(done) {
    const { socket } = this;
    for (const [name, listener] of Object.entries(this.#socketListeners)) socket.off(name, listener);
    socket.on('error', noop);
    if (socket.destroyed) return nextTick(done);
    socket.once('close', done).resume();
    if (this.closed) return void socket.end();
    const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
    socket.once('close', () => clearTimeout(timer));
    socket.end(() => setImmediate(() => socket.destroy()));
  }

  /** The origins that the connection may be used for. */
  get originSet() {
    if (this.origins === undefined) {
      const { servername, remoteAddress, remoteFamily, remotePort } = this.givenSocket;
      const host = servername || (remoteFamily === 'IPv6' ? `[${remoteAddress}]` : remoteAddress);
      const { URL } = require('internal/url/url');
      this.origins = new Set([new URL(`https://${host}${remotePort === undefined ? '' : `:${remotePort}`}`).origin]);
    }
    return this.origins;
  }
}

module.exports = { SessionCore };
