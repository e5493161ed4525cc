// Gives any Duplex a stream handle, so that the layers in Go can run over it.
'use strict';

const { errnos } = require('internal/errors/errno');
const { ERR_STREAM_WRAP } = require('internal/net/errors');
const { Event } = require('internal/net/handle');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream_handle');
const { isUint8Array } = require('internal/util/types');

const ops = binding('net');

/** As in internal/binding/net/relay.go. */
const Request = { READ: 0, WRITE: 1, SHUTDOWN: 2 };

class RelayHandle extends StreamHandle {
  #stream;

  /** @param {any} stream */
  constructor(stream) {
    super(ops.newRelay(), 'JSSTREAM');
    this.#stream = stream;
  }

  /** @type {(event: number, first: any, second: any) => void} */
  onEvent(event, request, argument) {
    if (event !== Event.LAYER) super.onEvent(event, request, argument);
    else if (request === Request.WRITE) this.#write(argument);
    else if (request === Request.SHUTDOWN) this.#end();
    else if (this.id !== 0) this.#stream[argument ? 'resume' : 'pause']();
  }

  #finish = (/** @type {{ code: string } | null | undefined} */ error) => {
    if (this.id !== 0) ops.streamFinishRelayed(this.id, error ? (errnos[error.code] ?? errnos.EPIPE) : 0);
  };

  /** @param {Buffer} data */
  #write(data) {
    if (this.#stream.writableEnded) this.#finish({ code: 'EPIPE' });
    else this.#stream.write(data, this.#finish);
  }

  #end() {
    if (this.#stream.destroyed) this.#finish(null);
    else this.#stream.end(() => this.#finish(null));
  }

  /** @param {Function} [callback] */
  close(callback) {
    // The stream outlives the handle until then, to get the writes that are on their way to it.
    super.close(() => {
      this.#stream.destroy?.();
      callback?.();
    });
  }

  /** @param {object} out */
  getsockname(out) {
    return this.#stream._handle?.getsockname?.(out) ?? errnos.ENOTSOCK;
  }

  /** @param {object} out */
  getpeername(out) {
    return this.#stream._handle?.getpeername?.(out) ?? errnos.ENOTSOCK;
  }

  get fd() {
    return -1;
  }

  hasRef() {
    return false;
  }

  ref() {
    if (this.#stream instanceof Socket) this.#stream.ref();
  }

  unref() {
    if (this.#stream instanceof Socket) this.#stream.unref();
  }

  setOption() {
    return errnos.ENOTSOCK;
  }

  getOption() {
    return errnos.ENOTSOCK;
  }
}

/** A socket whose bytes another stream carries. */
class RelaySocket extends Socket {
  /** @param {any} stream */
  constructor(stream) {
    stream.pause();
    const handle = new RelayHandle(stream);
    super({ handle });
    this.stream = stream;
    const onData = (/** @type {any} */ chunk) => {
      if (isUint8Array(chunk) && !stream.readableObjectMode) {
        handle.inject(chunk);
      } else {
        stream.pause().off('data', onData);
        this.emit('error', ERR_STREAM_WRAP());
      }
    };
    stream.on('data', onData);
    stream.on('error', (/** @type {Error} */ error) => this.emit('error', error));
    stream.once('end', () => handle.injectEnd(0));
    // What the stream delivered is still on its way through Go. After a clean end, it may wait there for a slow reader.
    stream.once('close', () => {
      if (!stream.readableEnded || !stream.writableFinished) require('timers').setImmediate(() => this.destroy());
    });
  }
}

module.exports = { RelaySocket };
