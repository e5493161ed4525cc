// The handle of a TLS socket: a stream of plaintext in Go, layered over another handle.
'use strict';

const { errnos } = require('internal/errors/errno');
const { Event } = require('internal/net/handle');
const { StreamHandle } = require('internal/net/stream_handle');

const ops = binding('tls');

/** The owner's method for each notice, in the order of internal/binding/tls/layer.go. */
const kNotices = {
  question: Symbol('question'),
  secured: Symbol('secured'),
  interrupted: Symbol('interrupted'),
  failed: Symbol('failed'),
  keyLog: Symbol('keyLog'),
  session: Symbol('session'),
};
const noticeMethods = Object.values(kNotices);

/**
 * @typedef {import('internal/tls/identity').Names & {
 *   version: number, protocol: string, serverName: string, resumed: boolean,
 *   distrust: { code: string, message: string } | null }} Outcome
 */

class TLSHandle extends StreamHandle {
  /**
   * The handle that carries the records.
   * @type {any}
   */
  _parent;
  /**
   * The socket that owns that handle, if this one does not.
   * @type {any}
   */
  _parentWrap;
  started = false;
  /** @type {Outcome | undefined} */
  outcome;
  /** @type {ReturnType<typeof ops.detailsOf> | undefined} */
  #details;

  /**
   * @param {any} lower
   * @param {any} lowerSocket
   * @param {boolean} isServer
   */
  constructor(lower, lowerSocket, isServer) {
    super(ops.newLayer(lower.id, isServer), 'TLSWRAP');
    this._parent = lower;
    this._parentWrap = lowerSocket;
    // From now on only Go starts and stops the lower stream. What it read earlier in this phase comes back here.
    lower.reading = true;
    lower.ondata = lower.inject;
    lower.onend = lower.injectEnd;
  }

  /** What few programs ask about a finished handshake. */
  get details() {
    if (this.outcome !== undefined && this.id !== 0) this.#details ??= ops.detailsOf(this.id);
    return this.#details;
  }

  /** The reason why the peer's chain is not trusted, or null. */
  verifyError() {
    const distrust = this.outcome?.distrust;
    return distrust ? Object.assign(new Error(distrust.message), { code: distrust.code }) : null;
  }

  /** @type {(data: string | Uint8Array, encoding?: string) => number} */
  write(data, encoding) {
    if (!this.started) this.owner._start();
    return super.write(data, encoding);
  }

  /** @param {any[]} entries */
  writev(entries) {
    if (!this.started) this.owner._start();
    return super.writev(entries);
  }

  /** @param {(status: number) => void} callback */
  shutdown(callback) {
    if (!this.started) this.owner._start();
    return super.shutdown(callback);
  }

  /** @param {Function} [callback] runs once the lower handle has closed too */
  close(callback) {
    if (this.id === 0) return;
    const socket = this._parentWrap;
    let open = 2;
    const onClosed = () => --open === 0 && callback?.();
    super.close(onClosed);
    if (this._parent.id === 0) onClosed();
    else if (socket?._handle === this._parent) socket.once('close', onClosed).destroy();
    else this._parent.close(onClosed);
  }

  /** @type {(event: number, first: any, second: any) => void} */
  onEvent(event, first, second) {
    if (event !== Event.LAYER) super.onEvent(event, first, second);
    else if (this.id !== 0) this.owner[noticeMethods[first]](second);
  }

  get fd() {
    return this._parent.fd;
  }

  ref() {
    this._parent.ref();
  }

  unref() {
    this._parent.unref();
  }

  hasRef() {
    return this._parent.hasRef();
  }
}

const lowerMethods = 'bind connect abandonConnect getsockname getpeername setNoDelay setKeepAlive setOption getOption';
for (const name of lowerMethods.split(' ')) {
  /** @type {(this: TLSHandle, ...args: unknown[]) => number} */
  TLSHandle.prototype[name] = function (...args) {
    return this._parent[name] ? this._parent[name](...args) : errnos.ENOTSOCK;
  };
}

module.exports = { TLSHandle, kNotices };
