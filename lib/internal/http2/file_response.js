// respondWithFD and respondWithFile.
'use strict';

const { Buffer } = require('buffer');
const fs = require('fs');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { Code } = require('internal/http2/constants');
const errors = require('internal/http2/errors');
const { listToObject, toList, validateOptionalObject } = require('internal/http2/headers');
const { completeResponse, forbidsBody, sendResponse, unansweredCore } = require('internal/http2/server_stream');
const { noop } = require('internal/util/functions');

const CHUNK_SIZE = 64 * 1024;

class FileResponse {
  fd = -1;
  /** Called when the descriptor is no longer needed. */
  release = noop;

  /**
   * @param {any} stream
   * @param {object | undefined} headers
   * @param {any} options
   */
  constructor(stream, headers, options) {
    this.stream = stream;
    this.core = unansweredCore(stream);
    validateOptionalObject(options, 'options');
    this.options = { ...options };
    for (const [name, type] of Object.entries({ offset: 'number', length: 'number', statCheck: 'function' })) {
      const value = this.options[name];
      if (value !== undefined && typeof value !== type) throw ERR_INVALID_ARG_VALUE(`options.${name}`, value);
    }
    const list = toList(headers);
    const status = completeResponse(list, this.options.sendDate);
    if (forbidsBody(status) || this.core.headRequest) throw errors.PAYLOAD_FORBIDDEN(status);
    this.headers = listToObject(list);
    /** Negative to read from the descriptor's own position, or to the end. */
    this.range = { offset: this.options.offset ?? 0, length: this.options.length ?? -1 };
  }

  /** @param {Error} error */
  fail(error) {
    this.release();
    if (this.options.onError) this.options.onError(error);
    else this.stream.destroy(error);
  }

  /**
   * Lets the program see the file first, and reports whether the response is still wanted.
   * @param {object} stats
   */
  passesCheck(stats) {
    const { stream, headers, range } = this;
    const isWanted = () => !stream.destroyed && !stream.closed && !stream.headersSent;
    const passes = isWanted() && this.options.statCheck?.call(stream, stats, headers, range) !== false && isWanted();
    if (!passes) this.release();
    return passes;
  }

  start() {
    const { core } = this;
    if (this.options.waitForTrailers) core.trailers = 'expected';
    core.sendsFile = true;
    try {
      sendResponse(core, toList(this.headers), false);
    } catch (error) {
      this.release();
      return void this.stream.destroy(error);
    }
    this.stream.end();
    const left = this.range.length < 0 ? Number.POSITIVE_INFINITY : Math.trunc(this.range.length);
    this.#send(Buffer.allocUnsafeSlow(Math.min(left, CHUNK_SIZE)), Math.trunc(this.range.offset), left);
  }

  /** @type {(buffer: Buffer, position: number, left: number) => void} */
  #send(buffer, position, left) {
    const { core } = this;
    if (left === 0 || core.gone) return this.#finish();
    fs.read(this.fd, buffer, 0, Math.min(left, buffer.length), position < 0 ? null : position, (error, count) => {
      if (error) this.stream.close(Code.INTERNAL_ERROR);
      if (error || count === 0) return this.#finish();
      const next = () => this.#send(buffer, position < 0 ? position : position + count, left - count);
      core.write(buffer.subarray(0, count), count === left, next);
    });
  }

  #finish() {
    this.release();
    this.core.sendsFile = false;
    this.core.endData();
    this.core.settle();
  }
}

/** @type {(stream: any, file: any, headers?: object, options?: object) => void} */
function respondWithFD(stream, file, headers, options) {
  const response = new FileResponse(stream, headers, options);
  if (typeof file !== 'number' && !require('internal/fs/file_handle').isFileHandle(file)) {
    throw ERR_INVALID_ARG_TYPE('fd', ['number', 'FileHandle'], file);
  }
  response.fd = typeof file === 'number' ? file : file.fd;
  if (response.options.statCheck === undefined) return response.start();
  fs.fstat(response.fd, (/** @type {Error} */ error, /** @type {object} */ stats) => {
    if (error) stream.destroy(error);
    else if (response.passesCheck(stats)) response.start();
  });
}

/** @type {(response: FileResponse, stats: any) => void} */
function sendOpenedFile(response, stats) {
  const { range, headers } = response;
  if (stats.isDirectory()) return response.fail(errors.SEND_FILE());
  if (!stats.isFile()) {
    if (response.options.offset >= 0 || range.length >= 0) return response.fail(errors.SEND_FILE_NOSEEK());
    range.offset = -1;
  }
  if (!response.passesCheck(stats)) return;
  if (stats.isFile()) {
    const available = Math.max(stats.size - Math.max(range.offset, 0), 0);
    range.length = range.length < 0 ? available : Math.min(range.length, available);
    for (const name of Object.keys(headers)) if (name.toLowerCase() === 'content-length') delete headers[name];
    headers['content-length'] = range.length;
  }
  response.start();
}

/** @type {(stream: any, path: any, headers?: object, options?: object) => void} */
function respondWithFile(stream, path, headers, options) {
  const response = new FileResponse(stream, headers, options);
  fs.open(path, 'r', (/** @type {Error} */ openError, /** @type {number} */ fd) => {
    if (openError) return response.fail(openError);
    response.fd = fd;
    response.release = () => fs.close(fd, noop);
    fs.fstat(fd, (/** @type {Error} */ error, /** @type {object} */ stats) => {
      if (error) response.fail(error);
      else sendOpenedFile(response, stats);
    });
  });
}

module.exports = { respondWithFD, respondWithFile };
