// The file under a ReadStream or a WriteStream: opening it, and closing it once no read or write is under way.
// All of it goes through the public fs functions or `options.fs`, which programs replace.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_METHOD_NOT_IMPLEMENTED } = require('internal/errors');
const { toPath, toFd, toOptions } = require('internal/fs/arguments');
const { validateFunction, validateInteger } = require('internal/validators');

const kFile = Symbol('file');

/**
 * The few functions of fs that streams use, over a FileHandle.
 * @param {any} handle
 */
function functionsOver(handle) {
  /** @type {(promise: Promise<any>, callback: Function, count?: string) => void} */
  const relay = (promise, callback, count) => {
    promise.then(
      (result) => callback(null, result?.[count], result?.buffer ?? result?.buffers),
      (error) => callback(error, 0),
    );
  };
  return {
    close: (_fd, callback) => relay(handle.close(), callback),
    fsync: (_fd, callback) => relay(handle.sync(), callback),
    read: (_fd, ...args) => relay(handle.read(...args.slice(0, 4)), args[4], 'bytesRead'),
    write: (_fd, ...args) => relay(handle.write(...args.slice(0, 4)), args[4], 'bytesWritten'),
    writev: (_fd, buffers, position, callback) => relay(handle.writev(buffers, position), callback, 'bytesWritten'),
  };
}

class StreamFile {
  /** @type {any} */
  fs;
  busy = false;
  /** @type {((error: unknown) => void) | undefined} */
  #whenIdle;

  /**
   * Also sets the properties that both kinds of stream have.
   * @param {any} stream
   * @param {any} path
   * @param {any} options
   * @param {string} defaultFlags
   */
  constructor(stream, path, options, defaultFlags) {
    const { fd, start } = options;
    this.fs = options.fs || require('fs');
    if (fd === undefined || fd === null) {
      stream.fd = null;
      this.need('open');
      stream.path = toPath(path);
      stream.flags = options.flags === undefined ? defaultFlags : options.flags;
      stream.mode = options.mode === undefined ? 0o666 : options.mode;
    } else {
      stream.fd = toFd(typeof fd === 'number' ? fd : this.#takeHandle(stream, options));
    }
    options.autoDestroy = options.autoClose === undefined ? true : options.autoClose;
    if (options.autoDestroy) this.need('close');
    if (start !== undefined) validateInteger(start, 'start', 0);
    stream.start = start;
    stream.pos = start;
  }

  /** @type {(stream: any, options: any) => number} */
  #takeHandle(stream, { fd: handle, fs }) {
    const { isFileHandle, streamsOn } = require('internal/fs/file_handle');
    if (!isFileHandle(handle)) {
      throw ERR_INVALID_ARG_TYPE('options.fd', ['number', 'FileHandle'], handle);
    }
    if (fs) throw ERR_METHOD_NOT_IMPLEMENTED('FileHandle with fs');
    this.fs = functionsOver(handle);
    const close = () => stream.close();
    handle.on('close', close);
    streamsOn(handle).add(stream);
    const forget = () => {
      handle.off('close', close);
      streamsOn(handle).delete(stream);
    };
    this.forgetHandle = forget;
    return handle.fd;
  }

  /** @param {string} name */
  need(name) {
    validateFunction(this.fs[name], `options.fs.${name}`);
  }

  /** @type {(stream: any, callback: Function) => void} */
  open(stream, callback) {
    if (typeof stream.fd === 'number') callback();
    else if (typeof stream.open === 'function') openByOverride(stream, callback);
    else {
      this.fs.open(stream.path, stream.flags, stream.mode, (/** @type {any} */ error, /** @type {number} */ fd) => {
        if (error) return callback(error);
        stream.fd = fd;
        callback();
        stream.emit('open', fd);
        stream.emit('ready');
      });
    }
  }

  /**
   * Notes the end of a read or a write.
   * @param {unknown} error
   */
  settle(error) {
    this.busy = false;
    const waiting = this.#whenIdle;
    this.#whenIdle = undefined;
    waiting?.(error);
  }

  /** @type {(stream: any, cause: unknown, callback: Function) => void} */
  close(stream, cause, callback) {
    const { fd } = stream;
    if (this.busy) {
      this.#whenIdle = (error) => this.close(stream, cause || error, callback);
      return;
    }
    this.forgetHandle?.();
    if (typeof fd !== 'number') {
      callback(cause);
      return;
    }
    const finish = (/** @type {unknown} */ earlier) => {
      this.fs.close(fd, (/** @type {unknown} */ error) => callback(error || earlier));
      stream.fd = null;
    };
    if (stream.flush === true) this.fs.fsync(fd, (/** @type {unknown} */ error) => finish(error || cause));
    else finish(cause);
  }
}

/**
 * A subclass's own open() tells how it went only by what it emits.
 * @type {(stream: any, callback: Function) => void}
 */
function openByOverride(stream, callback) {
  const { emit } = stream;
  stream.emit = function (/** @type {string} */ event, /** @type {unknown[]} */ ...args) {
    if (event === 'open' || event === 'error') {
      stream.emit = emit;
      callback(event === 'error' ? args[0] : undefined);
    }
    return event === 'error' || emit.call(this, event, ...args);
  };
  stream.open();
}

/**
 * A copy of a stream's options, inherited ones too.
 * @type {(given: any) => any}
 */
function copyOptions(given) {
  const options = toOptions(given);
  const copy = {};
  for (const key in options) copy[key] = options[key];
  return copy;
}

module.exports = { StreamFile, copyOptions, kFile };
