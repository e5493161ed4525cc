// Times out a server's connection that stays idle between requests.
'use strict';

const { StreamHandle } = require('internal/net/stream_handle');
const { TIMEOUT_MAX, clearTimeout, setUnrefTimeout } = require('internal/timers/timeout');

// Go knows when a socket last carried a byte, so requests need not touch the timer. Where that cannot
// be asked, or the socket has a timeout of its own to replace, the socket's timeout does the job.
class KeepAliveTimer {
  #connection;
  /** @type {any} */
  #timer = null;
  #onSocket = false;

  /** @param {{ server: any, socket: any }} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** Longer than clients are told, so that the server is not closing just as one sends. */
  get #limit() {
    const { keepAliveTimeout, keepAliveTimeoutBuffer: grace } = this.#connection.server;
    return Math.min(keepAliveTimeout + (Number.isFinite(grace) && grace >= 0 ? grace : 1000), TIMEOUT_MAX);
  }

  onIdle() {
    const { server, socket } = this.#connection;
    if (socket.timeout || server.timeout || !(socket._handle instanceof StreamHandle)) {
      this.stop();
      this.#onSocket = true;
      socket.setTimeout?.(this.#limit);
    } else {
      this.#timer ??= setUnrefTimeout(this.#check, this.#limit);
    }
  }

  onRequest() {
    if (!this.#onSocket) return;
    const { server, socket } = this.#connection;
    this.#onSocket = false;
    socket.setTimeout?.(server.timeout || 0);
  }

  #check = () => {
    const { server, socket } = this.#connection;
    this.#timer = null;
    // The response that is under way starts the timer again.
    if (socket._httpMessage || !socket._handle || !(server.keepAliveTimeout > 0)) return;
    const left = this.#limit - socket._handle.idleTime;
    if (left > 0) this.#timer = setUnrefTimeout(this.#check, left);
    else socket._onTimeout();
  };

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }
}

module.exports = { KeepAliveTimer };
