// http.OutgoingMessage: frames a body, and holds it back while the message has no socket.
'use strict';

const { captureRejectionSymbol } = require('events');
const { Stream, getDefaultHighWaterMark } = require('stream');
const { ERR_INVALID_ARG_TYPE, ERR_METHOD_NOT_IMPLEMENTED } = require('internal/errors');
const errors = require('internal/http/errors');
const {
  announceDrain,
  awaitFlush,
  endBody,
  kConnection,
  kEndCallbacks,
  kFlushed,
  kGathered,
  kNeedDrain,
  kUncounted,
  ownMethods,
  ownsSocket,
  sendGathered,
  sizeOf,
  writeBody,
} = require('internal/http/outgoing_body');
const { defaultPolicy, headerMethods, kOutHeaders, kPolicy } = require('internal/http/outgoing_head');
const { Listeners } = require('internal/streams/base');
const streamErrors = require('internal/streams/errors');
const { extend } = require('internal/util/extend');
const { isUint8Array } = require('internal/util/types');

const kHighWaterMark = Symbol('kHighWaterMark');
const kCorked = Symbol('corked');
const kErrored = Symbol('errored');
const kBodySize = Symbol('bodySize');

/**
 * @this {any}
 * @param {any} [options]
 */
function OutgoingMessage(options) {
  this._events ??= new Listeners();
  this._eventsCount ||= 0;
  Stream.call(this);
  this.socket = null;
  this.outputData = [];
  this.outputSize = 0;
  this.writable = true;
  this.destroyed = false;
  this.finished = false;
  this.sendDate = false;
  this.shouldKeepAlive = true;
  this.chunkedEncoding = false;
  this.useChunkedEncodingByDefault = true;
  this.strictContentLength = false;
  this.maxRequestsOnConnectionReached = false;
  this._header = null;
  this._headerSent = false;
  this._hasBody = true;
  this._contentLength = null;
  this._trailer = '';
  this._last = false;
  this._closed = false;
  this._defaultKeepAlive = true;
  this._keepAliveTimeout = 0;
  this._removedConnection = false;
  this._removedContLen = false;
  this._removedTE = false;
  this[kOutHeaders] = null;
  this[kPolicy] = options?.rejectNonStandardBodyWrites ? { ...defaultPolicy, rejectsBody: true } : defaultPolicy;
  this[kHighWaterMark] = options?.highWaterMark ?? getDefaultHighWaterMark(false);
  this[kNeedDrain] = false;
  this[kCorked] = 0;
  this[kErrored] = null;
  this[kBodySize] = 0;
  this[kFlushed] = false;
  this[kEndCallbacks] = undefined;
  this[kGathered] = undefined;
  this[kUncounted] = 0;
  this[kConnection] = undefined;
}

/** @param {unknown} chunk */
function validateChunk(chunk) {
  if (typeof chunk === 'string' || isUint8Array(chunk)) return;
  if (chunk === null) throw streamErrors.ERR_STREAM_NULL_VALUES();
  throw ERR_INVALID_ARG_TYPE('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

/** @type {(message: any, error: Error, callback: unknown) => false} */
function refuseWrite(message, error, callback) {
  const emits = !message.destroyed;
  process.nextTick(() => {
    if (typeof callback === 'function') callback(error);
    if (emits && !message._closed) message.emit('error', error);
  });
  return false;
}

/** @type {(message: any, size: number, last: boolean) => void} */
function enforceLength(message, size, last) {
  const total = message[kBodySize] + size;
  const declared = message._contentLength;
  const applies = declared !== null && message._hasBody && !message._removedContLen && !message.chunkedEncoding;
  if (applies && (last ? total !== declared : total > declared)) {
    throw errors.ERR_HTTP_CONTENT_LENGTH_MISMATCH(total, declared);
  }
  message[kBodySize] = total;
}

/**
 * Fixes the head if need be, and returns whether the chunk may be sent.
 * @type {(message: any, chunk: any, encoding: string | undefined, last: boolean) => boolean}
 */
function admitChunk(message, chunk, encoding, last) {
  if (!message._header) {
    if (last) message._contentLength = sizeOf(chunk, encoding);
    message._implicitHeader();
  }
  if (message.strictContentLength) enforceLength(message, sizeOf(chunk, encoding), last);
  if (!message._hasBody && chunk.length > 0 && message[kPolicy].rejectsBody) throw errors.ERR_HTTP_BODY_NOT_ALLOWED();
  return message._hasBody;
}

/** @type {(message: any, chunk: any, callback: unknown) => void} */
function endAgain(message, chunk, callback) {
  if (chunk) refuseWrite(message, streamErrors.ERR_STREAM_WRITE_AFTER_END(), callback);
  else if (typeof callback !== 'function') return;
  else if (message.writableFinished) callback(streamErrors.ERR_STREAM_ALREADY_FINISHED('end'));
  else awaitFlush(message, callback);
}

/**
 * Gives a message its socket, with the corks that it has gathered meanwhile.
 * @type {(message: any, socket: any) => void}
 */
function adoptSocket(message, socket) {
  socket._httpMessage = message;
  message.socket = socket;
  for (let i = 0; i < message[kCorked]; i++) socket.cork();
}

extend(OutgoingMessage, Stream, {
  ...headerMethods,

  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get headersSent() {
    return Boolean(this._header);
  },
  get errored() {
    return this[kErrored];
  },
  get closed() {
    return this._closed;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this[kFlushed];
  },
  get writableNeedDrain() {
    return this[kNeedDrain] && !this.finished && !this.destroyed;
  },
  get writableObjectMode() {
    return false;
  },
  get writableCorked() {
    return this[kCorked];
  },
  get writableLength() {
    return this.outputSize + this[kUncounted] + (this[kGathered]?.overhead ?? 0) + (this.socket?.writableLength ?? 0);
  },
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this[kHighWaterMark];
  },

  cork() {
    this[kCorked]++;
    this.socket?.cork();
  },

  uncork() {
    if (this[kCorked] > 0) this[kCorked]--;
    if (this[kCorked] === 0) sendGathered(this);
    this.socket?.uncork();
  },

  /** @type {(this: any, milliseconds: number, callback?: Function) => any} */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(milliseconds));
    return this;
  },

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    if (this.socket) this.socket.destroy(error);
    else process.nextTick(emitClose, this);
    return this;
  },

  _implicitHeader() {
    throw ERR_METHOD_NOT_IMPLEMENTED('_implicitHeader()');
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  },

  /** @type {(this: any, chunk: any, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return write.call(this, chunk, undefined, encoding);
    const done = typeof callback === 'function' ? callback : undefined;
    validateChunk(chunk);
    if (this.finished) return refuseWrite(this, streamErrors.ERR_STREAM_WRITE_AFTER_END(), done);
    if (this.destroyed) return refuseWrite(this, streamErrors.ERR_STREAM_DESTROYED('write'), done);
    if (!admitChunk(this, chunk, encoding, false)) {
      if (done) process.nextTick(done);
      return true;
    }
    return writeBody(this, chunk, encoding, done);
  },

  /** @type {(this: any, chunk?: any, encoding?: any, callback?: any) => any} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') return end.call(this, undefined, undefined, chunk);
    if (typeof encoding === 'function') return end.call(this, chunk, undefined, encoding);
    if (this.finished) {
      endAgain(this, chunk, callback);
      return this;
    }
    if (chunk) validateChunk(chunk);
    const allowed = admitChunk(this, chunk || '', encoding, true);
    const body = allowed && chunk?.length > 0 ? chunk : undefined;
    if (typeof callback === 'function') awaitFlush(this, callback);
    endBody(this, body, encoding);
    this[kCorked] = 0;
    this.finished = true;
    if (this.outputData.length === 0 && ownsSocket(this)) this._finish();
    return this;
  },

  /**
   * Sends data as it is, after the head.
   * @type {(this: any, data: any, encoding?: string, callback?: Function) => boolean}
   */
  _send(data, encoding, callback) {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    if (data === '' || (encoding === 'latin1' && typeof data === 'string')) {
      return this._writeRaw(this._header + data, 'latin1', callback);
    }
    this._writeRaw(this._header, 'latin1');
    return this._writeRaw(data, encoding, callback);
  },

  /** @type {(this: any, data: any, encoding?: any, callback?: Function) => boolean} */
  _writeRaw(data, encoding, callback) {
    if (typeof encoding === 'function') return _writeRaw.call(this, data, undefined, encoding);
    const { socket } = this;
    if (socket?.destroyed) return false;
    if (ownsSocket(this) && socket.writable) {
      this._flushOutput(socket);
      return socket.write(data, encoding, callback);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    this[kConnection]?.onBacklog(data.length);
    return this.outputSize < this[kHighWaterMark];
  },

  /** @param {any} socket */
  _flushOutput(socket) {
    const { outputData, outputSize } = this;
    if (outputData.length === 0) return undefined;
    this.outputData = [];
    this.outputSize = 0;
    let hasRoom;
    socket.cork();
    for (const { data, encoding, callback } of outputData) hasRoom = socket.write(data, encoding, callback);
    socket.uncork();
    this[kConnection]?.onBacklog(-outputSize);
    return hasRoom;
  },

  _flush() {
    if (!this.socket?.writable) return;
    const hasRoom = this._flushOutput(this.socket);
    if (this.finished) this._finish();
    else if (hasRoom) announceDrain(this);
  },

  _finish() {
    if (this._eventsCount > 0) this.emit('prefinish');
  },

  pipe() {
    this.emit('error', streamErrors.ERR_STREAM_CANNOT_PIPE());
  },

  /** @param {Error} error */
  [captureRejectionSymbol](error) {
    this.destroy(error);
  },
});

const { write, end, _send, _writeRaw } = /** @type {any} */ (OutgoingMessage.prototype);
Object.assign(ownMethods, { _send, _writeRaw });

/** @param {any} message */
function emitClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

module.exports = {
  OutgoingMessage: /** @type {any} */ (OutgoingMessage),
  adoptSocket,
  announceDrain,
  emitClose,
  kConnection,
  kErrored,
  kHighWaterMark,
};
