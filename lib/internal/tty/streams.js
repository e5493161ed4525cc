// The streams of a terminal.
'use strict';

const { ERR_INVALID_FD } = require('internal/errors');
const { errnos, errnoDescription, errnoName } = require('internal/errors/errno');
const { SystemError, errnoError } = require('internal/errors/system');
const { Socket } = require('internal/net/socket');
const { Pipe, descriptorType } = require('internal/net/stream_handle');
const { getColorDepth, hasColors } = require('internal/tty/color_depth');
const { extend } = require('internal/util/extend');
const { isInt32 } = require('internal/validators');

const ops = binding('tty');

// Shared by every call: the op is synchronous and never re-enters JavaScript.
const size = new Uint16Array(2);

class TTY extends Pipe {
  constructor() {
    super(false, undefined, 'TTYWRAP');
  }

  get resourceName() {
    return 'TTYWrap';
  }

  /** @param {boolean} raw */
  setRawMode(raw) {
    return this.id === 0 ? errnos.EBADF : ops.setRawMode(this.id, raw);
  }

  /** @param {number[]} out gets the columns and rows */
  getWindowSize(out) {
    const status = this.id === 0 ? errnos.EBADF : ops.windowSize(this.id, size);
    if (status === 0) [out[0], out[1]] = size;
    return status;
  }
}

/** @param {number} errno */
function initError(errno) {
  const info = { errno, code: errnoName(errno), message: errnoDescription(errno), syscall: 'uv_tty_init' };
  return new SystemError('ERR_TTY_INIT_FAILED', 'TTY initialization failed', info);
}

/**
 * @param {number} fd
 * @param {boolean} forReading
 */
function openTerminal(fd, forReading) {
  if (!isInt32(fd) || fd < 0) throw ERR_INVALID_FD(fd);
  const type = descriptorType(fd);
  if (type === 'FILE' || type === 'UNKNOWN') throw initError(errnos.EINVAL);
  const handle = new TTY();
  const status = forReading && ops.openForReading(handle.id, fd) ? 0 : handle.open(fd);
  if (status === 0) return handle;
  handle.close();
  throw initError(status);
}

/**
 * @this {any}
 * @param {number} fd
 * @param {object} [options]
 */
function ReadStream(fd, options) {
  if (!(this instanceof ReadStream)) return new /** @type {any} */ (ReadStream)(fd, options);
  Socket.call(this, { readableHighWaterMark: 0, handle: openTerminal(fd, true), manualStart: true, ...options });
  Object.assign(this, { isRaw: false, isTTY: true });
}

/**
 * @this {any}
 * @param {number} fd
 */
function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return new /** @type {any} */ (WriteStream)(fd);
  const handle = openTerminal(fd, false);
  // Output to a person must not be lost at exit, or overtake that of another stream.
  handle.setBlocking(true);
  Socket.call(this, { readableHighWaterMark: 0, handle, manualStart: true });
  const found = [0, 0];
  if (handle.getWindowSize(found) === 0) Object.assign(this, { columns: found[0], rows: found[1] });
}

/** @type {ThisType<any> & object} */
const readMethods = {
  /** @param {boolean} mode */
  setRawMode(mode) {
    const status = this._handle?.setRawMode(Boolean(mode));
    if (status) this.emit('error', errnoError(status, 'setRawMode'));
    else this.isRaw = Boolean(mode);
    return this;
  },
};

/** @type {ThisType<any> & object} */
const writeMethods = {
  isTTY: true,
  getColorDepth,
  hasColors,

  getWindowSize() {
    return [this.columns, this.rows];
  },

  _refreshSize() {
    const found = [0, 0];
    const status = this._handle.getWindowSize(found);
    if (status) {
      this.emit('error', errnoError(status, 'getWindowSize'));
    } else if (found[0] !== this.columns || found[1] !== this.rows) {
      [this.columns, this.rows] = found;
      this.emit('resize');
    }
  },
};

for (const name of ['clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor']) {
  writeMethods[name] = function (/** @type {unknown[]} */ ...args) {
    return require('internal/readline/cursor')[name](this, ...args);
  };
}

module.exports = {
  ReadStream: extend(ReadStream, Socket, readMethods),
  WriteStream: extend(WriteStream, Socket, writeMethods),
};
