// Joins a stream to the request and the response that the compatibility API makes of it.
'use strict';

const { kCore } = require('internal/http2/stream_core');
const { noop } = require('internal/util/functions');

/** The method by which a request or a response hears that its stream has closed. */
const kOnClose = Symbol('onClose');

/** @typedef {(this: any, ...args: any[]) => void} Listener */

/** @type {Listener} */
function onClose() {
  const { request, response } = this[kCore].exchange;
  request?.[kOnClose]();
  response?.[kOnClose]();
}

/** @type {Listener} */
function onAborted() {
  this[kCore].exchange.request?.emit('aborted');
}

/** @type {Listener} */
function onTimeout() {
  const { request, response } = this[kCore].exchange;
  request?.emit('timeout');
  response?.emit('timeout');
}

/** @type {Listener} */
function onDrain() {
  this[kCore].exchange.response?.emit('drain');
}

class Exchange {
  /** @type {any} */
  request;
  /** @type {any} */
  response;
  #core;
  /** @type {object | undefined} */
  #socket;

  /** @param {any} stream */
  constructor(stream) {
    this.#core = stream[kCore];
    // A stream's error reaches the program as 'aborted' and 'close'.
    stream
      .on('error', noop)
      .on('close', onClose)
      .on('aborted', onAborted)
      .on('timeout', onTimeout)
      .on('drain', onDrain);
  }

  get socket() {
    this.#socket ??= require('internal/http2/socket_views').viewForStream(this.#core);
    return this.#socket;
  }
}

/**
 * @param {any} stream
 * @returns {Exchange}
 */
function exchangeOf(stream) {
  stream[kCore].exchange ??= new Exchange(stream);
  return stream[kCore].exchange;
}

module.exports = { exchangeOf, kOnClose };
