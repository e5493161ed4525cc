// http.IncomingMessage. Its headers stay one string, and its stream stays idle, until a program asks for them.
'use strict';

const { Readable, finished } = require('stream');
const { FastBuffer } = require('internal/buffer/fast');
const { anyFieldName, splitFields } = require('internal/http/fields');
const { MAX_HEADERS_COUNT, addField, headersOf } = require('internal/http/incoming_headers');
const { Says, majorOf, minorOf } = require('internal/http/reader');
const { nextTick } = require('internal/tasks/ticks');
const { extend } = require('internal/util/extend');

const kFields = Symbol('fields');
const kHeaders = Symbol('headers');
const kSeldom = Symbol('seldom');
/** Whether the stream has been told of the message's end. */
const kEndPushed = Symbol('endPushed');

/** What few messages need. */
class Seldom {
  /** @type {string[]} */
  rawTrailers = [];
  /** @type {object | undefined} */
  trailers;
  /** @type {object | undefined} */
  headersDistinct;
  /** @type {object | undefined} */
  trailersDistinct;
  /** @type {any} */
  abortController;
  /** @type {(() => void) | undefined} */
  abort;
}

/**
 * @param {any} message
 * @returns {Seldom}
 */
function seldom(message) {
  message[kSeldom] ??= new Seldom();
  return message[kSeldom];
}

/**
 * @this {any}
 * @param {any} socket
 */
function IncomingMessage(socket) {
  Readable.call(this, socket ? { highWaterMark: socket.readableHighWaterMark } : undefined);
  // No reading ahead: _read must mean that the program wants the body.
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
  this[kFields] = '';
  this[kHeaders] = null;
  this[kSeldom] = null;
  this[kEndPushed] = false;
}

/**
 * @param {any} message
 * @param {string[]} list
 * @param {string} adder the name of the method that adds a field
 * @param {object} into
 */
function collect(message, list, adder, into) {
  for (let i = 0; i < list.length; i += 2) message[adder](list[i], list[i + 1], into);
  return into;
}

/** @this {any} an AbortController */
function abortPlainly() {
  this.abort();
}

/** @param {any} socket */
function resumeSocket(socket) {
  if (socket && socket.readableFlowing !== true && !socket._paused && socket.readable) socket.resume();
}

/** @param {any} message */
function pushEnd(message) {
  if (message[kEndPushed]) return;
  message[kEndPushed] = true;
  message.push(null);
}

/** @param {any} message */
function isUntouched(message) {
  return message._eventsCount === 0 && message.readableFlowing === null && !message[kEndPushed] && !message.destroyed;
}

/**
 * Says that the exchange went well, so that nothing aborts the message's signal.
 * @param {any} message
 */
function settleSignal(message) {
  const state = message[kSeldom];
  if (!state?.abort) return;
  message.socket?.off?.('close', state.abort);
  state.abort = undefined;
}

/** @type {(message: any, error: Error | null, callback: Function) => void} */
function reportDestroyed(message, error, callback) {
  // A message without an 'error' listener is dropped quietly.
  callback(message.listenerCount('error') > 0 ? error : null);
}

extend(IncomingMessage, Readable, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get rawHeaders() {
    if (typeof this[kFields] === 'string') {
      this[kFields] = splitFields(this[kFields]);
      if (this[kFields].length > 2 * MAX_HEADERS_COUNT) this[kFields].length = 2 * MAX_HEADERS_COUNT;
    }
    return this[kFields];
  },
  set rawHeaders(list) {
    this[kHeaders] = this.headers;
    this[kFields] = list;
  },

  get headers() {
    this[kHeaders] ||=
      typeof this[kFields] === 'string' && this._addHeaderLine === _addHeaderLine
        ? headersOf(this[kFields], this.joinDuplicateHeaders)
        : collect(this, this.rawHeaders ?? [], '_addHeaderLine', {});
    return this[kHeaders];
  },
  set headers(headers) {
    this[kHeaders] = headers;
  },

  get headersDistinct() {
    seldom(this).headersDistinct ??= collect(this, this.rawHeaders, '_addHeaderLineDistinct', { __proto__: null });
    return seldom(this).headersDistinct;
  },
  set headersDistinct(headers) {
    seldom(this).headersDistinct = headers;
  },

  get rawTrailers() {
    return seldom(this).rawTrailers;
  },
  set rawTrailers(list) {
    seldom(this).rawTrailers = list;
  },

  get trailers() {
    seldom(this).trailers ??= collect(this, this.rawTrailers, '_addHeaderLine', {});
    return seldom(this).trailers;
  },
  set trailers(trailers) {
    seldom(this).trailers = trailers;
  },

  get trailersDistinct() {
    seldom(this).trailersDistinct ??= collect(this, this.rawTrailers, '_addHeaderLineDistinct', { __proto__: null });
    return seldom(this).trailersDistinct;
  },
  set trailersDistinct(trailers) {
    seldom(this).trailersDistinct = trailers;
  },

  get signal() {
    const state = seldom(this);
    if (state.abortController === undefined) {
      state.abortController = new (require('internal/web/abort').AbortController)();
      state.abort = abortPlainly.bind(state.abortController);
      const underWay = this.statusCode === null ? this.socket?._httpMessage : !this.complete;
      if (this.aborted || (underWay && this.socket?.destroyed)) state.abort();
      else if (underWay) this.socket?.once?.('close', state.abort);
    }
    return state.abortController.signal;
  },
  // Frameworks that predate the getter assign their own.
  set signal(value) {
    Object.defineProperty(this, 'signal', { value, writable: true, enumerable: true, configurable: true });
  },

  /** @type {(this: any, milliseconds: number, callback?: Function) => any} */
  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  },

  _read() {
    if (!this._consuming) {
      this._consuming = true;
      this._readableState.readingMore = false;
    }
    if (this.complete) pushEnd(this);
    else resumeSocket(this.socket);
  },

  /** @type {(this: any, error: Error | null, callback: Function) => void} */
  _destroy(error, callback) {
    const { socket } = this;
    if (!this.complete || !this.readableEnded) {
      this.aborted = true;
      this.emit('aborted');
      this[kSeldom]?.abort?.();
    }
    if (!this.aborted || !socket || socket.destroyed) {
      if (error) nextTick(reportDestroyed, this, error, callback);
      else nextTick(callback, null);
      return;
    }
    socket.destroy(error);
    const stopWatching = finished(socket, (/** @type {any} */ cause) => {
      stopWatching();
      const failure = cause?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? error : cause || error;
      nextTick(reportDestroyed, this, failure, callback);
    });
  },

  /** @type {(this: any, list: string[], count: number) => void} */
  _addHeaderLines(list, count) {
    if (!list?.length) return;
    const made = this.complete ? seldom(this).trailers : this[kHeaders];
    if (this.complete) this.rawTrailers = list;
    else this[kFields] = list.slice(0, count);
    if (made) collect(this, list.slice(0, count), '_addHeaderLine', made);
  },

  /** @type {(this: any, name: string, value: string, into: any) => void} */
  _addHeaderLine(name, value, into) {
    addField(into, anyFieldName(name), value, this.joinDuplicateHeaders);
  },

  /** @type {(name: string, value: string, into: any) => void} */
  _addHeaderLineDistinct(name, value, into) {
    const key = name.toLowerCase();
    into[key] ??= [];
    into[key].push(value);
  },

  /** Discards the body. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },

  /** Leaves an empty message as reading it would, with no events. */
  _dumpAndCloseReadable() {
    const state = this._readableState;
    this._dumped = this[kEndPushed] = true;
    state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
  },
});

const { _addHeaderLine, push } = /** @type {any} */ (IncomingMessage.prototype);

/** @type {(message: any, word: number, fields: string, owner: any) => void} */
function setHead(message, word, fields, { joinDuplicateHeaders, maxHeadersCount }) {
  const major = majorOf(word);
  const minor = minorOf(word);
  message.httpVersionMajor = major;
  message.httpVersionMinor = minor;
  message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
  message.joinDuplicateHeaders = joinDuplicateHeaders;
  message.upgrade = (word & Says.UPGRADE) !== 0;
  if (typeof maxHeadersCount === 'number') {
    message[kFields] = splitFields(fields).slice(0, maxHeadersCount > 0 ? 2 * maxHeadersCount : undefined);
  } else {
    message[kFields] = fields;
  }
}

/** @type {(message: any, text: string) => boolean} */
function pushText(message, text) {
  if (message.readableEncoding === 'utf8' && message.push === push) return message.push(text, 'utf8');
  // Not from the pool, as a program may take a chunk's ArrayBuffer for the body.
  const chunk = new FastBuffer(text.length);
  chunk.latin1Write(text);
  return message.push(chunk);
}

/** @type {(message: any, chunk: Buffer | string) => void} a string is ASCII, and all of the body */
function addBody(message, chunk) {
  if (message._dumped) return;
  const hasRoom = typeof chunk === 'string' ? pushText(message, chunk) : message.push(chunk);
  if (!hasRoom) message.socket?.pause();
}

/** @type {(message: any, trailers: string) => void} */
function completeMessage(message, trailers) {
  message.complete = true;
  if (trailers !== '') {
    const list = splitFields(trailers);
    message._addHeaderLines(list, list.length);
  }
  if (message.readableLength > 0 || !isUntouched(message)) pushEnd(message);
}

module.exports = {
  IncomingMessage: /** @type {any} */ (IncomingMessage),
  addBody,
  completeMessage,
  isUntouched,
  resumeSocket,
  setHead,
  settleSignal,
};
