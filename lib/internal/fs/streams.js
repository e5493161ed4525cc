// fs.ReadStream and fs.WriteStream. They are functions, since programs call them on objects of their own.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_THIS, ERR_OUT_OF_RANGE } = require('internal/errors');
const { fileError } = require('internal/errors/system');
const { errnos } = require('internal/errors/errno');
const { ERR_STREAM_DESTROYED } = require('internal/fs/errors');
const { StreamFile, copyOptions, kFile } = require('internal/fs/stream_file');
const { validateBoolean, validateInteger } = require('internal/validators');
const { Readable, Writable, finished } = require('stream');

const READ_SIZE = 64 << 10;
const MAX_FRUITLESS_WRITES = 5;

/**
 * Makes a stream class inherit, and gives it the members that both kinds have.
 * @type {(Class: any, Base: any, stateName: string, methods: object) => void}
 */
function defineStream(Class, Base, stateName, methods) {
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  Object.assign(Class.prototype, methods, {
    /** @type {(this: any, callback: Function) => void} */
    _construct(callback) {
      this[kFile].open(this, callback);
    },
    /** @type {(this: any, error: unknown, callback: Function) => void} */
    _destroy(error, callback) {
      this[kFile].close(this, error, callback);
    },
  });
  Object.defineProperties(Class.prototype, {
    pending: {
      configurable: true,
      get() {
        return this.fd === null;
      },
    },
    autoClose: {
      get() {
        if (this[kFile] === undefined) throw ERR_INVALID_THIS(Class.name);
        return this[stateName].autoDestroy;
      },
      set(value) {
        this[stateName].autoDestroy = value;
      },
    },
  });
}

/**
 * @this {any}
 * @param {any} path
 * @param {any} [given]
 */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new /** @type {any} */ (ReadStream)(path, given);
  const options = copyOptions(given);
  if (options.highWaterMark === undefined) options.highWaterMark = READ_SIZE;
  this[kFile] = new StreamFile(this, path, options, 'r');
  this[kFile].need('read');
  const { start, end = Number.POSITIVE_INFINITY } = options;
  if (end !== Number.POSITIVE_INFINITY) validateInteger(end, 'end', 0);
  if (start > end) throw ERR_OUT_OF_RANGE('start', `<= "end" (here: ${end})`, start);
  this.end = end;
  this.bytesRead = 0;
  Readable.call(this, options);
}

/** @type {(stream: any, error: unknown) => void} */
function failRead(stream, error) {
  if (stream.autoClose) {
    stream.destroy(error);
    return;
  }
  stream._readableState.errored ??= error;
  stream._readableState.errorEmitted = true;
  stream.emit('error', error);
}

defineStream(ReadStream, Readable, '_readableState', {
  /** @type {(this: any, wanted: number) => void} */
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) {
      this.push(null);
      return;
    }
    const file = this[kFile];
    const fresh = Buffer.allocUnsafeSlow(size);
    file.busy = true;
    file.fs.read(this.fd, fresh, 0, size, this.pos, (error, count, buffer = fresh) => {
      file.settle(error);
      if (this.destroyed) return;
      if (error) return failRead(this, error);
      if (!(count > 0)) return void this.push(null);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      // A short chunk is copied, so that it does not hold on to the rest of the buffer.
      this.push(count === buffer.length ? buffer : Buffer.allocUnsafeSlow(count).fill(buffer));
    });
  },

  /** @type {(this: any, callback?: Function) => void} */
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/**
 * @this {any}
 * @param {any} path
 * @param {any} [given]
 */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new /** @type {any} */ (WriteStream)(path, given);
  const options = copyOptions(given);
  options.decodeStrings = true;
  const file = new StreamFile(this, path, options, 'w');
  this[kFile] = file;
  if (file.fs.write || !file.fs.writev) file.need('write');
  else this._write = null;
  if (file.fs.writev) file.need('writev');
  else this._writev = null;
  this.flush = options.flush ?? false;
  validateBoolean(this.flush, 'options.flush');
  if (this.flush) file.need('fsync');
  this.bytesWritten = 0;
  Writable.call(this, options);
  if (options.encoding) /** @type {any} */ (this).setDefaultEncoding(options.encoding);
}

/** @type {(buffers: Buffer[], count: number) => Buffer[]} */
function dropBytes(buffers, count) {
  let first = 0;
  while (first < buffers.length && count >= buffers[first].length) count -= buffers[first++].length;
  const rest = buffers.slice(first);
  if (count > 0 && rest.length > 0) rest[0] = rest[0].subarray(count);
  return rest;
}

/**
 * Writes until no byte is left.
 * @type {(stream: any, buffers: Buffer[], asVector: boolean, callback: Function) => void}
 */
function writeOut(stream, buffers, asVector, callback) {
  const file = stream[kFile];
  const syscall = asVector ? 'writev' : 'write';
  let fruitless = 0;
  /** @type {(error: any, count: number) => void} */
  function onWritten(error, count) {
    const isBlocked = error?.code === 'EAGAIN';
    const failure = isBlocked ? null : error;
    file.settle(failure);
    if (failure || stream.destroyed) return callback(failure || ERR_STREAM_DESTROYED(syscall));
    const written = isBlocked ? 0 : count;
    stream.bytesWritten += written;
    if (stream.pos !== undefined) stream.pos += written;
    buffers = dropBytes(buffers, written ?? Number.POSITIVE_INFINITY);
    fruitless = written === 0 ? fruitless + 1 : 0;
    if (buffers.length === 0) callback();
    else if (fruitless <= MAX_FRUITLESS_WRITES) attempt();
    else callback(error ?? fileError({ errno: errnos.EIO, syscall }));
  }
  function attempt() {
    file.busy = true;
    if (asVector) file.fs.writev(stream.fd, buffers, stream.pos, onWritten);
    else file.fs.write(stream.fd, buffers[0], 0, buffers[0].length, stream.pos, onWritten);
  }
  attempt();
}

defineStream(WriteStream, Writable, '_writableState', {
  /** @type {(this: any, chunk: Buffer, encoding: string, callback: Function) => void} */
  _write(chunk, _encoding, callback) {
    writeOut(this, [chunk], false, callback);
  },

  /** @type {(this: any, queued: { chunk: Buffer }[], callback: Function) => void} */
  _writev(queued, callback) {
    const chunks = queued.map(({ chunk }) => chunk);
    writeOut(this, chunks, true, callback);
  },

  /** @type {(this: any, callback?: Function) => void} */
  close(callback) {
    if (this.closed) {
      if (callback) process.nextTick(callback);
      return;
    }
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { FileReadStream: ReadStream, FileWriteStream: WriteStream, ReadStream, WriteStream };
