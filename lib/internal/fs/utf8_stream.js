// fs.Utf8Stream: a lean writer for logs, which batches small writes and can reopen its file.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const fs = require('fs');
const {
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE_RANGE,
  ERR_INVALID_STATE,
  ERR_OPERATION_FAILED,
} = require('internal/errors');
const { Backlog } = require('internal/fs/backlog');
const { sleepSync } = require('internal/fs/remove');
const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateOneOf,
  validateUint32,
} = require('internal/validators');
const { dirname } = require('path');
const { clearInterval, setInterval, setTimeout } = require('timers');

const HIGH_WATER_MARK = 16387;
const RETRY_DELAY_MS = 100;
const FLUSH_ENDINGS = ['drain', 'finish', 'close', 'error'];
const REPLACEABLE = ['write', 'writeSync', 'fsync', 'fsyncSync', 'close', 'open', 'mkdir', 'mkdirSync'];

/** @param {any} options */
function toSettings(options) {
  validateObject(options, 'options');
  const { contentMode = 'utf8', mode, retryEAGAIN = () => true, fs: replacements = {} } = options;
  /** @type {Record<string, any>} */
  const settings = { contentMode, mode, retryEAGAIN };
  for (const [name, fallback] of Object.entries({ minLength: 0, maxLength: 0, maxWrite: 16384, periodicFlush: 0 })) {
    settings[name] = options[name] || fallback;
    validateUint32(settings[name], `options.${name}`);
  }
  for (const [name, fallback] of Object.entries({ append: true, fsync: false, mkdir: false, sync: false })) {
    settings[name] = options[name] ?? fallback;
    validateBoolean(settings[name], `options.${name}`);
  }
  validateOneOf(contentMode, 'options.contentMode', ['buffer', 'utf8']);
  validateFunction(retryEAGAIN, 'options.retryEAGAIN');
  validateObject(replacements, 'options.fs');
  settings.fs = {
    ...Object.fromEntries([...REPLACEABLE, 'openSync'].map((name) => [name, fs[name]])),
    ...replacements,
  };
  for (const name of REPLACEABLE) validateFunction(settings.fs[name], `options.fs.${name}`);
  if (settings.minLength >= settings.maxWrite) {
    throw ERR_INVALID_ARG_VALUE_RANGE(
      'minLength',
      settings.minLength,
      `should be smaller than maxWrite (${settings.maxWrite})`,
    );
  }
  return settings;
}

class Utf8Stream extends EventEmitter {
  #settings;
  #backlog;
  #fd = -1;
  #file = null;
  /** @type {'idle' | 'opening' | 'writing'} */
  #activity = 'idle';
  #wantsReopen = false;
  #wantsFlush = false;
  #ending = false;
  #destroyed = false;
  #drainIsDue = false;
  #flushTimer;

  static {
    for (const name of [
      'mode',
      'minLength',
      'maxLength',
      'sync',
      'fsync',
      'append',
      'periodicFlush',
      'contentMode',
      'mkdir',
    ]) {
      Object.defineProperty(Utf8Stream.prototype, name, {
        configurable: true,
        get() {
          return this.#settings[name];
        },
      });
    }
  }

  /** @param {any} [options] */
  constructor(options = {}) {
    super();
    this.#settings = toSettings(options);
    const { maxWrite, periodicFlush } = this.#settings;
    this.#backlog = new Backlog(maxWrite);
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      process.nextTick(() => this.emit('ready'));
    } else if (typeof target === 'string') this.#open(target);
    else throw ERR_INVALID_ARG_TYPE('fd', ['number', 'string'], target);
    if (periodicFlush > 0) this.#flushTimer = setInterval(() => this.flush(), periodicFlush).unref();
  }

  get file() {
    return this.#file;
  }

  get fd() {
    return this.#fd;
  }

  get writing() {
    return this.#activity !== 'idle';
  }

  #refuseIfDestroyed() {
    if (this.#destroyed) throw ERR_INVALID_STATE('Utf8Stream is destroyed');
  }

  /** @param {string} file */
  #open(file) {
    const { append, fs, mkdir, mode, sync } = this.#settings;
    const flags = append ? 'a' : 'w';
    this.#file = file;
    this.#activity = 'opening';
    if (!sync) {
      const open = () => fs.open(file, flags, mode, (error, fd) => this.#onOpened(error, fd));
      if (mkdir) fs.mkdir(dirname(file), { recursive: true }, (error) => (error ? this.#onOpened(error) : open()));
      else open();
      return;
    }
    let fd;
    try {
      if (mkdir) fs.mkdirSync(dirname(file), { recursive: true });
      fd = fs.openSync(file, flags, mode);
    } catch (error) {
      this.#onOpened(error);
      throw error;
    }
    this.#onOpened(null, fd);
  }

  /** @type {(error: unknown, fd?: number) => void} */
  #onOpened(error, fd) {
    const { fs, sync } = this.#settings;
    const announce = (/** @type {string} */ event, /** @type {unknown[]} */ ...args) => {
      if (!sync) this.emit(event, ...args);
      else process.nextTick(() => this.listenerCount(event) > 0 && this.emit(event, ...args));
    };
    const previous = this.#fd;
    this.#activity = 'idle';
    if (error) {
      announce('error', error);
      return;
    }
    this.#fd = fd;
    if (previous >= 0) fs.close(previous, (/** @type {unknown} */ failure) => failure && this.emit('error', failure));
    if (this.#destroyed) {
      this.#close();
      return;
    }
    announce('ready');
    this.#advance(previous >= 0);
  }

  /**
   * Does whatever is due, unless a write or an opening is under way.
   * @param {boolean} drains whether to emit 'drain' if nothing is
   */
  #advance(drains) {
    const backlog = this.#backlog;
    while (this.#activity === 'idle' && !this.#destroyed && this.#fd >= 0) {
      const isDue = this.#ending || this.#wantsFlush || backlog.size >= this.#settings.minLength;
      if (this.#wantsReopen) {
        this.#wantsReopen = false;
        this.#open(this.#file);
        return;
      }
      if (isDue && !backlog.isEmpty) {
        if (!this.#writeBatch()) return;
        drains = true;
      } else {
        if (this.#ending) this.destroy();
        else if (drains || this.#wantsFlush) this.#drain();
        this.#wantsFlush = false;
        return;
      }
    }
  }

  #drain() {
    if (this.#drainIsDue) return;
    this.#drainIsDue = true;
    process.nextTick(() => {
      this.#drainIsDue = false;
      if (this.#activity !== 'writing') this.emit('drain');
    });
  }

  /** Returns whether the write is over, and went well. */
  #writeBatch() {
    const { fs, sync } = this.#settings;
    const data = this.#backlog.take();
    const args = typeof data === 'string' ? [this.#fd, data, 'utf8'] : [this.#fd, data];
    this.#activity = 'writing';
    if (!sync) {
      fs.write(...args, (error, count) => this.#onWritten(error, data, count) && this.#advance(true));
      return false;
    }
    let count;
    try {
      count = fs.writeSync(...args);
    } catch (error) {
      return this.#onWritten(error, data, 0);
    }
    return this.#onWritten(null, data, count);
  }

  /** @type {(error: any, data: string | Buffer) => boolean} */
  #shouldRetry(error, data) {
    const size = Buffer.byteLength(data);
    return (
      ['EAGAIN', 'EBUSY'].includes(error.code) && this.#settings.retryEAGAIN(error, size, this.#backlog.size - size)
    );
  }

  /** @type {(error: any, data: string | Buffer, count: number) => boolean} */
  #onWritten(error, data, count) {
    const { fs, fsync, sync } = this.#settings;
    this.#backlog.settle(data, error ? 0 : count);
    const retries = error && !this.#destroyed && this.#shouldRetry(error, data);
    if (retries && !sync) {
      setTimeout(() => this.#resume() && this.#advance(true), RETRY_DELAY_MS);
      return false;
    }
    if (retries) sleepSync(RETRY_DELAY_MS);
    else if (!error) {
      this.emit('write', count);
      if (fsync) fs.fsyncSync(this.#fd);
    }
    const goesOn = this.#resume();
    if (!error || retries) return goesOn;
    this.emit('error', error);
    return false;
  }

  /** Ends a write, and returns whether more may follow. */
  #resume() {
    this.#activity = 'idle';
    if (this.#destroyed) this.#close();
    return !this.#destroyed;
  }

  /** @param {string | Buffer} data */
  write(data) {
    this.#refuseIfDestroyed();
    const { contentMode, maxLength, minLength } = this.#settings;
    const isText = contentMode === 'utf8';
    if (isText ? typeof data !== 'string' : !Buffer.isBuffer(data)) {
      throw ERR_INVALID_ARG_TYPE('data', isText ? 'string' : 'Buffer', data);
    }
    const size = Buffer.byteLength(data);
    if (maxLength > 0 && this.#backlog.size + size > maxLength) this.emit('drop', data);
    else {
      this.#backlog.add(data, size);
      this.#advance(false);
    }
    return this.#backlog.size < Math.max(minLength, HIGH_WATER_MARK);
  }

  /** @param {(error?: unknown) => void} [callback] */
  flush(callback) {
    if (callback !== undefined && callback !== null) validateFunction(callback, 'cb');
    if (this.#destroyed && callback) {
      callback(ERR_INVALID_STATE('Utf8Stream is destroyed'));
      return;
    }
    this.#refuseIfDestroyed();
    if (this.#settings.minLength === 0 && this.#backlog.size === 0) {
      callback?.();
      return;
    }
    if (callback) this.#afterFlush(callback);
    this.#wantsFlush = true;
    this.#advance(false);
  }

  /** @param {(error?: unknown) => void} callback */
  #afterFlush(callback) {
    const { fs, fsync } = this.#settings;
    const settle = (/** @type {unknown} */ error) => {
      for (const event of FLUSH_ENDINGS) this.off(event, settle);
      if (error || fsync || this.#destroyed) callback(error);
      // A pipe or a terminal has nothing to sync.
      else fs.fsync(this.#fd, (failure) => callback(['EBADF', 'EINVAL'].includes(failure?.code) ? null : failure));
    };
    for (const event of FLUSH_ENDINGS) this.on(event, settle);
  }

  flushSync() {
    this.#refuseIfDestroyed();
    if (this.#fd < 0) throw ERR_INVALID_STATE('Invalid file descriptor');
    const { fs } = this.#settings;
    while (!this.#backlog.isEmpty) {
      const data = this.#backlog.take(true);
      try {
        this.#backlog.settle(data, fs.writeSync(this.#fd, data));
      } catch (error) {
        this.#backlog.settle(data, 0);
        if (!this.#shouldRetry(error, data)) throw error;
        sleepSync(RETRY_DELAY_MS);
      }
    }
    try {
      fs.fsyncSync(this.#fd);
    } catch (error) {
      if (error.code !== 'EINVAL') throw error;
    }
  }

  /** @param {string} [file] */
  reopen(file) {
    this.#refuseIfDestroyed();
    if (this.#ending) return;
    if (!this.#file)
      throw ERR_OPERATION_FAILED('Unable to reopen a file descriptor, you must pass a file to SonicBoom');
    if (this.#activity === 'idle') this.#open(file || this.#file);
    else {
      this.#file = file || this.#file;
      this.#wantsReopen = true;
    }
  }

  end() {
    this.#refuseIfDestroyed();
    this.#ending = true;
    this.#advance(false);
  }

  destroy() {
    if (this.#destroyed) return;
    this.#destroyed = true;
    clearInterval(this.#flushTimer);
    if (this.#activity === 'idle' && this.#fd >= 0) this.#close();
  }

  #close() {
    const { fs, fsync } = this.#settings;
    const onClosed = (/** @type {unknown} */ error) => {
      if (error) return this.emit('error', error);
      if (this.#ending && this.#backlog.isEmpty) this.emit('finish');
      this.emit('close');
    };
    // Not every descriptor can be synced, and standard output and error stay open.
    const close = () => (this.#fd === 1 || this.#fd === 2 ? process.nextTick(onClosed) : fs.close(this.#fd, onClosed));
    if (fsync) close();
    else fs.fsync(this.#fd, close);
  }

  [Symbol.dispose]() {
    this.destroy();
  }
}

module.exports = { Utf8Stream };
