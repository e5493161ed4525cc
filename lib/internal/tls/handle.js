// The handle of a TLS socket: a stream of plaintext in Go, layered over another handle.
'use strict';

const { errnos } = require('internal/errors/errno');
const { Event } = require('internal/net/handle');
const { StreamHandle } = require('internal/net/stream_handle');
const { versionName, versions } = require('internal/tls/versions');

const ops = binding('tls');

/** As in internal/binding/tls/layer.go. */
const Notice = { QUESTION: 0, SECURED: 1, INTERRUPTED: 2, FAILED: 3, KEY_LOG: 4, SESSION: 5 };

/** The methods of the owner that a handle calls. */
const kNotices = {
  question: Symbol('question'),
  secured: Symbol('secured'),
  keyLog: Symbol('keyLog'),
  session: Symbol('session'),
};

/**
 * @typedef {import('internal/tls/identity').Names & {
 *   version: number, protocol: string, serverName: string, resumed: boolean,
 *   distrust: { code: string, message: string } | null }} Outcome
 */

/** Mocking libraries fake a handshake by replacing and calling its methods, which therefore have Node's names. */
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

  /**
   * @param {number} context
   * @param {object} options as tlsconn.Options
   */
  start(context, options) {
    ops.start(this.id, context, options);
  }

  getALPNNegotiatedProtocol() {
    return this.outcome?.protocol || false;
  }

  getCipher() {
    if (!this.details) return undefined;
    const { cipher: name, standardName, cipherVersion } = this.details;
    const earliest = name.startsWith('ECDHE') ? 'TLSv1.0' : 'SSLv3';
    return { name, standardName, version: cipherVersion === versions.TLSv1 ? earliest : versionName(cipherVersion) };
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
    // Go would wait for the end of a handshake that was faked.
    if (this.owner._secureEstablished && !this.outcome) return errnos.ENOTCONN;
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
    else if (this.id !== 0) this.#onNotice(first, second);
  }

  /** @type {(notice: number, value: any) => void} */
  #onNotice(notice, value) {
    if (notice === Notice.SECURED) {
      this.outcome = value;
      this.onhandshakedone();
    } else if (notice === Notice.SESSION) {
      this.onnewsession(undefined, value);
    } else if (notice === Notice.INTERRUPTED) {
      this.onend(value);
    } else if (notice === Notice.FAILED) {
      this.owner._hadError = true;
      this.owner.destroy(value);
    } else {
      this.owner[notice === Notice.QUESTION ? kNotices.question : kNotices.keyLog](value);
    }
  }

  onhandshakedone() {
    this.owner[kNotices.secured]();
  }

  /** @type {(id: unknown, session: Buffer) => void} */
  onnewsession(_id, session) {
    this.owner[kNotices.session](session);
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
