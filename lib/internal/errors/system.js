// Errors from system calls, in each of the shapes that Node gives them.
'use strict';

const { kCoded, withoutStack } = require('internal/errors/define');
const { errnoName, errnoDescription } = require('internal/errors/errno');

/**
 * @param {string} message
 * @param {object} properties
 * @param {Function} maker
 * @returns {CodedError}
 */
function make(message, properties, maker) {
  const error = /** @type {CodedError} */ (withoutStack(Error));
  error.message = message;
  Object.assign(error, properties);
  Error.captureStackTrace(error, maker);
  return error;
}

/**
 * "ENOENT: no such file or directory, open 'a'"
 * @param {{ errno?: number, syscall?: string, path?: string, dest?: string, message?: string }} call
 * @param {Function} [above] the stack starts at the caller of this function
 */
function fileError({ errno, syscall, path, dest, message }, above = fileError) {
  const properties = { errno, code: errnoName(errno) };
  let text = `${properties.code}: ${message ?? errnoDescription(errno)}`;
  if (syscall !== undefined) {
    text += `, ${syscall}`;
    properties.syscall = syscall;
  }
  if (path !== undefined) {
    text += ` '${path}'`;
    properties.path = path;
  }
  if (dest !== undefined) {
    text += ` -> '${dest}'`;
    properties.dest = dest;
  }
  return make(text, properties, above);
}

/**
 * "read ECONNRESET"
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [detail]
 */
function errnoError(errno, syscall, detail) {
  const code = errnoName(errno);
  return make(`${syscall} ${code}${detail ? ` ${detail}` : ''}`, { errno, code, syscall }, errnoError);
}

/**
 * @param {string | null | undefined} address
 * @param {number | undefined} port
 */
function endpoint(address, port) {
  if (port > 0) return ` ${address}:${port}`;
  return address ? ` ${address}` : '';
}

/**
 * "connect ECONNREFUSED 127.0.0.1:80"
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [address]
 * @param {number} [port]
 * @param {string} [local] the local end, as text
 */
function addressError(errno, syscall, address, port, local) {
  const code = errnoName(errno);
  const message = `${syscall} ${code}${endpoint(address, port)}${local ? ` - Local (${local})` : ''}`;
  return make(message, { errno, code, syscall, address, ...(port && { port }) }, addressError);
}

/**
 * "listen EADDRINUSE: address already in use 127.0.0.1:80"
 * @param {number} errno
 * @param {string} syscall
 * @param {string} [address]
 * @param {number} [port]
 */
function listenError(errno, syscall, address, port) {
  const code = errnoName(errno);
  const message = `${syscall} ${code}: ${errnoDescription(errno)}${endpoint(address, port)}`;
  return make(message, { code, errno, syscall, address, ...(port && { port }) }, listenError);
}

/** An error with a code of its own, whose `info` tells of the system call behind it. */
class SystemError extends Error {
  /**
   * @param {string} code
   * @param {string} summary
   * @param {{ code: string, message: string, errno?: number, syscall: string, path?: string, dest?: string }} info
   */
  constructor(code, summary, info) {
    const paths =
      (info.path === undefined ? '' : ` ${info.path}`) + (info.dest === undefined ? '' : ` => ${info.dest}`);
    super(`${summary}: ${info.syscall} returned ${info.code} (${info.message})${paths}`);
    this.code = code;
    this.info = info;
    for (const key of ['errno', 'syscall', 'path', 'dest']) if (key in info) this[key] = info[key];
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}
Object.defineProperties(SystemError.prototype, {
  name: { value: 'SystemError', writable: true, configurable: true },
  [kCoded]: { value: true },
});

module.exports = { SystemError, addressError, errnoError, fileError, listenError };
