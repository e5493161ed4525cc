// process.stdin, stdout and stderr, and a way to write that needs no stream until the program asks for one.
'use strict';

const core = binding('core');
const ops = binding('process');

const NAMES = ['stdin', 'stdout', 'stderr'];

/** @type {any[]} */
const streams = [undefined, undefined, undefined];

/** @type {(string | undefined)[]} */
const kinds = [undefined, undefined, undefined];

/** @type {((fd: number) => unknown) | undefined} */
let makeStream;

/**
 * 'tty', 'pipe', 'file', 'writer' or 'none'.
 * @param {number} fd
 */
function stdioKind(fd) {
  kinds[fd] ??= ops.stdioKind(fd);
  return kinds[fd];
}

const getters = NAMES.map((name, fd) => {
  const get = () => {
    streams[fd] ??= makeStream?.(fd) ?? require('internal/process/stdio_streams').open(fd, stdioKind(fd));
    return streams[fd];
  };
  Object.defineProperty(process, name, { get, enumerable: true, configurable: true });
  return get;
});

/**
 * Whether the program has neither read nor replaced process.stdout (1) or process.stderr (2).
 * @param {number} fd
 */
function isUntouched(fd) {
  if (streams[fd] !== undefined || makeStream !== undefined) return false;
  return Object.getOwnPropertyDescriptor(process, NAMES[fd])?.get === getters[fd];
}

const ignore = () => {};

/**
 * Writes to descriptor 1 or 2 as the console does, ignoring errors. Returns false, having written nothing,
 * once the text has to go through the stream.
 * @param {number} fd
 * @param {string} text
 */
function writeDirect(fd, text) {
  if (!isUntouched(fd)) return false;
  try {
    if (stdioKind(fd) !== 'pipe') {
      core.write(fd, text);
      return true;
    }
    const rest = ops.writeWithoutWaiting(fd, text);
    if (rest !== null) {
      const stream = getters[fd]();
      stream.write(rest, (/** @type {unknown} */ error) => error && stream.once('error', ignore));
    }
  } catch (error) {
    if (error.syscall === undefined) throw error;
  }
  return true;
}

/**
 * Supplies the three streams in place of the descriptors, as a worker does.
 * @param {typeof makeStream} make
 */
function replaceStdio(make) {
  makeStream = make;
}

module.exports = { isUntouched, replaceStdio, stdioKind, writeDirect };
