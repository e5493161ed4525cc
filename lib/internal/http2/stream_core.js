// The state behind an Http2Stream, and its link to the stream in Go.
//
// A stream is `closed` once it will carry nothing new, and `gone` once Go has let go of it.
// It is destroyed after that, when its reader has had all the data.
'use strict';

const { Buffer } = require('buffer');
const { setImmediate } = require('timers');
const { captureScope, destroyScope } = require('internal/async_scope');
const { Code } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { clientChannels, serverChannels, StreamTiming } = require('internal/http2/reporting');
const { observed } = require('internal/perf/feed');
const { nextTick } = require('internal/tasks/ticks');

const ops = binding('http2');

const kCore = Symbol('core');

/** How the data goes on after a write, as in internal/binding/http2/streams.go. */
const Next = { MORE: 0, END: 1, TRAILERS: 2 };

/** A buffer this large is lent to Go, where a smaller one is copied. */
const LEND_FROM = 64 * 1024;

/** @this {any} */
function settleStream() {
  this[kCore].settle();
}

/** @param {StreamCore} core */
function closeIfUnread(core) {
  if (core.isUnread()) core.stream.close();
}

class StreamCore {
  /** Zero until the stream has begun. */
  id = 0;
  closed = false;
  gone = false;
  aborted = false;
  rstCode = Code.NO_ERROR;
  headRequest = false;
  headersSent = false;
  endAfterHeaders = false;
  remoteEnded = false;
  didRead = false;
  paused = false;
  /** Go knows that no more data follows. */
  dataEnded = false;
  /** A file supplies the data, in place of the writable side. */
  sendsFile = false;
  /** @type {'none' | 'expected' | 'wanted' | 'sent'} */
  trailers = 'none';
  /** @type {Function | undefined} */
  onWritten;
  /** @type {import('internal/http2/headers').HeaderList | undefined} */
  sentList;
  /** @type {object | undefined} */
  sentHeaders;
  /** @type {object | undefined} */
  sentTrailers;
  /** @type {object[] | undefined} */
  sentInfoHeaders;
  /** @type {import('internal/http2/inactivity').InactivityTimer | undefined} */
  timer;
  timing = observed.http2 > 0 ? new StreamTiming() : undefined;
  /** The request's, as a default for pushed streams and for status 421. */
  scheme = '';
  authority = '';
  /**
   * The request and response of the compatibility API.
   * @type {any}
   */
  exchange;

  /**
   * @param {any} stream
   * @param {import('internal/http2/session_core').SessionCore} session
   */
  constructor(stream, session) {
    this.stream = stream;
    this.session = session;
    this.channels = session.isServer ? serverChannels : clientChannels;
    this.scope = captureScope('HTTP2STREAM', stream);
    stream.on('finish', settleStream);
  }

  /** Whether ops on the stream still mean anything. */
  get isLive() {
    return this.id !== 0 && !this.gone && this.session.id !== 0;
  }

  touch() {
    this.timer?.restart();
    this.session.timer?.restart();
  }

  /** @type {(kind: number, headers: import('internal/http2/headers').PackedHeaders, end: boolean) => void} */
  sendHeaders(kind, { text, count }, end) {
    this.touch();
    if (end) this.dataEnded = true;
    if (this.isLive) ops.sessionSendHeaders(this.session.id, this.id, kind, text, count, end);
  }

  #markDataEnded() {
    this.dataEnded = true;
    return this.trailers === 'expected' ? Next.TRAILERS : Next.END;
  }

  /** @type {(data: string | Uint8Array, isLast: boolean, callback: Function) => void} a string is sent as UTF-8 */
  write(data, isLast, callback) {
    this.touch();
    if (this.timing !== undefined) {
      this.timing.reach('timeToFirstByteSent');
      this.timing.detail.bytesWritten += Buffer.byteLength(data);
    }
    const write = typeof data !== 'string' && data.length >= LEND_FROM ? ops.sessionWriteLent : ops.sessionWrite;
    const next = isLast && !this.aborted ? this.#markDataEnded() : Next.MORE;
    if (this.isLive && write(this.session.id, this.id, data, next)) this.onWritten = callback;
    else setImmediate(callback);
  }

  /** An aborted stream must not look complete to the peer. */
  endData() {
    if (!this.dataEnded && !this.aborted && this.isLive)
      ops.sessionEnd(this.session.id, this.id, this.#markDataEnded());
  }

  /** Asks for 'wantTrailers', which comes unless the end of the stream has already left. */
  expectTrailers() {
    if (this.trailers !== 'none') return;
    this.trailers = 'expected';
    if (this.dataEnded && this.isLive) ops.sessionEnd(this.session.id, this.id, Next.TRAILERS);
  }

  finishWrite() {
    const callback = this.onWritten;
    this.onWritten = undefined;
    callback?.();
  }

  /** @type {(chunk: Buffer | undefined, end: boolean) => void} */
  receive(chunk, end) {
    if (chunk !== undefined) {
      if (this.timing !== undefined) {
        this.timing.reach('timeToFirstByte');
        this.timing.detail.bytesRead += chunk.length;
      }
      if (!this.remoteEnded && !this.stream.push(chunk) && !end) this.setPaused(true);
    }
    if (end) this.endReading();
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    if (this.paused === paused || !this.isLive) return;
    this.paused = paused;
    ops.sessionPause(this.session.id, this.id, paused);
  }

  endReading() {
    if (this.remoteEnded) return;
    this.remoteEnded = true;
    this.stream.push(null);
  }

  /** @param {number} code */
  #markClosed(code) {
    const { stream } = this;
    this.closed = true;
    this.rstCode = code;
    if (this.timer !== undefined) {
      this.timer.stop();
      stream.removeAllListeners('timeout');
    }
    if (!stream._writableState.ending) {
      this.aborted = true;
      stream.emit('aborted');
      if (stream.destroyed) Object.assign(stream._writableState, { ending: true, ended: true });
      else stream.end();
    }
    if (this.channels.close.hasSubscribers) this.channels.close.publish({ stream });
  }

  reset() {
    if (this.isLive) ops.sessionReset(this.session.id, this.id, this.rstCode);
  }

  /**
   * A clean close lets the data before end() go first.
   * @param {number} code
   */
  close(code) {
    const { stream } = this;
    const isFlushing = stream._writableState.ending && !stream.writableFinished && code === Code.NO_ERROR;
    this.#markClosed(code);
    const reset = () => this.reset();
    if (this.id === 0) this.endReading();
    if (isFlushing) stream.once('finish', () => (this.id === 0 ? stream.once('ready', reset) : reset()));
    else if (this.id === 0) stream.once('ready', reset);
    else reset();
  }

  /** @param {number} code */
  onClosed(code) {
    const { stream } = this;
    this.gone = true;
    if (!this.closed) this.#markClosed(code);
    if (code !== Code.NO_ERROR) return void stream.destroy();
    this.finishWrite();
    if (!stream.readable) return this.settle();
    stream.on('end', settleStream);
    this.endReading();
    if (this.session.isServer && this.isUnread()) stream.resume();
    else stream.read(0);
  }

  isUnread() {
    return !this.didRead && this.stream.readableFlowing === null;
  }

  /** Destroys the stream if both sides are done. A server that has answered stops a request that nobody reads. */
  settle() {
    const { stream } = this;
    if (!stream.writableFinished && !stream.errored) return;
    if (this.gone) {
      if (!stream.readable) stream.destroy();
    } else if (this.session.isServer && !this.remoteEnded && this.headersSent && !this.sendsFile) {
      if ((this.trailers === 'none' || this.trailers === 'sent') && this.isUnread()) setImmediate(closeIfUnread, this);
    }
  }

  /**
   * @param {any} reason
   * @returns {Error | null} what the stream emits
   */
  destroy(reason) {
    const { session, stream } = this;
    let code = this.closed ? this.rstCode : session.closingCode;
    if (reason) code = session.closingCode || (reason.name === 'AbortError' ? Code.CANCEL : Code.INTERNAL_ERROR);
    if (!this.closed) this.#markClosed(code);
    if (!session.destroyed) this.reset();
    this.gone = true;
    this.endReading();
    if (this.onWritten !== undefined) nextTick(() => this.finishWrite());
    this.timing?.finish(this.id, session.timing);
    session.forget(this);
    destroyScope(this.scope);
    const error = reason ?? (code === Code.NO_ERROR || code === Code.CANCEL ? null : errors.STREAM_ERROR(code));
    if (error) this.channels.error.publish({ stream, error });
    return error;
  }
}

module.exports = { kCore, StreamCore };
