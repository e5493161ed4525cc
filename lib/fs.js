// node:fs: the blocking and the callback form of each operation. Programs replace and copy these
// functions, so each is a plain property and none depends on `this`.
'use strict';

const { toPath, toSeconds } = require('internal/fs/arguments');
const constants = require('internal/fs/constants');
const { appendFile, readFile, readFilePooled, writeFile } = require('internal/fs/contents');
const { Dirent } = require('internal/fs/dirent');
const { Job, ops, runSync, runWithCallback, settled } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { Stats } = require('internal/fs/stats');
const transfer = require('internal/fs/transfer');
const { defineLazy, defineLazyExports } = require('internal/lazy');
const { kPromisifyCustom, kPromisifyNames } = require('internal/util/promisify');
const { validateBuffer, validateFunction } = require('internal/validators');

/** @typedef {import('internal/fs/jobs').Planner} Planner */

/** @type {any} */
const fs = {};

/** @type {(fn: Function, name: string, length: number) => any} */
const named = (fn, name, length) => Object.defineProperties(fn, { name: { value: name }, length: { value: length } });

/**
 * @param {string} name
 * @param {Planner} plan
 * @param {number} required how many arguments come before any callback
 * @param {number} optional how many more may
 */
function bothForms(name, plan, required, optional) {
  const most = required + optional;
  const withCallback = function (/** @type {any[]} */ ...args) {
    let at = required;
    while (at < most && typeof args[at] !== 'function') at++;
    const callback = args[at];
    args[at] = undefined;
    if (name === 'opendir') validateFunction(callback, 'callback');
    runWithCallback(plan(args[0], args[1], args[2]), callback);
  };
  const blocking = function (/** @type {any} */ a, /** @type {any} */ b, /** @type {any} */ c) {
    return runSync(plan(a, b, c));
  };
  return [named(withCallback, name, most + 1), named(blocking, `${name}Sync`, most)];
}

const planners = { ...operations, appendFile, readFile, writeFile };

for (const [required, optional, names] of /** @type {[number, number, string][]} */ ([
  [1, 0, 'close fdatasync fsync unlink'],
  [1, 1, 'access fstat ftruncate glob lstat mkdir mkdtemp mkstemp opendir readdir readFile readlink realpath'],
  [1, 1, 'rm rmdir stat statfs truncate'],
  [1, 2, 'open'],
  [2, 0, 'chmod fchmod link rename'],
  [2, 1, 'appendFile copyFile cp symlink writeFile'],
  [3, 0, 'chown fchown futimes lchown lutimes utimes'],
])) {
  for (const name of names.split(' '))
    [fs[name], fs[`${name}Sync`]] = bothForms(name, planners[name], required, optional);
}
fs.readFileSync = bothForms('readFile', readFilePooled, 1, 1)[1];
[fs.realpath.native, fs.realpathSync.native] = bothForms('realpath', operations.realpathNative, 1, 1);

/** @param {Error | null} error */
function throwIfFailed(error) {
  if (error) throw error;
}

/** @type {(fd: any, callback?: any) => void} */
fs.close = function close(fd, callback = throwIfFailed) {
  runWithCallback(operations.close(fd), callback);
};

/** @type {(from: any, to: any, options?: any) => void} */
fs.cpSync = function cpSync(from, to, options) {
  runSync(require('internal/fs/copy').copy(from, to, options, false));
};

/** @type {(path: any, callback: any) => void} */
fs.exists = function exists(path, callback) {
  validateFunction(callback, 'cb');
  let job;
  try {
    job = new Job(ops.exists, [toPath(path)]);
  } catch {
    job = settled(false);
  }
  runWithCallback(job, (/** @type {unknown} */ _error, /** @type {unknown} */ found) => callback(found === true));
};
Object.defineProperty(fs.exists, kPromisifyCustom, {
  value: function exists(/** @type {any} */ path) {
    return new Promise((resolve) => fs.exists(path, resolve));
  },
});

/** @param {any} path */
fs.existsSync = function existsSync(path) {
  let checked;
  try {
    checked = toPath(path);
  } catch (error) {
    if (error.code === 'ERR_INVALID_ARG_TYPE') {
      const message = 'Passing invalid argument types to fs.existsSync is deprecated';
      require('internal/util/deprecate').warnDeprecated(message, 'DEP0187');
    }
    return false;
  }
  return ops.exists.sync(checked);
};

/** @type {(fd: any, buffer: any, offset: any, length: any, position: any, callback: any) => void} */
fs.read = function read(fd, buffer, offset, length, position, callback) {
  const count = arguments.length;
  if (count > 4) {
    runWithCallback(transfer.read(fd, buffer, offset, length ?? 0, position), callback, buffer);
  } else if (count === 4) {
    runWithCallback(transfer.readWithOptions(fd, buffer, offset), length, buffer);
  } else if (ArrayBuffer.isView(buffer)) {
    runWithCallback(transfer.readWithOptions(fd, buffer, undefined), offset, buffer);
  } else {
    const options = count === 3 ? buffer : undefined;
    const target = transfer.bufferOfOptions(options);
    runWithCallback(transfer.readWithOptions(fd, target, options), arguments[count - 1], target);
  }
};

/** @type {(fd: any, buffer: any, offset?: any, length?: any, position?: any) => number} */
fs.readSync = function readSync(fd, buffer, offset, length, position) {
  if (arguments.length > 3 && (typeof offset !== 'object' || offset === null)) {
    return runSync(transfer.read(fd, buffer, offset, length, position));
  }
  validateBuffer(buffer);
  return runSync(transfer.readWithOptions(fd, buffer, offset));
};

/** @type {(fd: any, data: any, offset: any, length: any, position: any, callback: any) => void} */
fs.write = function write(fd, data, offset, length, position, callback) {
  const done = callback || position || length || offset;
  const unlessDone = (/** @type {any} */ value) => (typeof value === 'function' ? undefined : value);
  runWithCallback(transfer.write(fd, data, unlessDone(offset), unlessDone(length), position), done, data);
};

/** @type {(fd: any, data: any, offset?: any, length?: any, position?: any) => number} */
fs.writeSync = function writeSync(fd, data, offset, length, position) {
  return runSync(transfer.write(fd, data, offset, length, position));
};

for (const [name, count] of [
  ['read', 'bytesRead'],
  ['write', 'bytesWritten'],
]) {
  const plan = transfer[`${name}v`];
  /** @type {(fd: any, buffers: any, position: any, callback: any) => void} */
  const withCallback = (fd, buffers, position, callback) =>
    runWithCallback(plan(fd, buffers, position), callback || position, buffers);
  fs[`${name}v`] = named(withCallback, `${name}v`, 4);
  fs[`${name}vSync`] = bothForms(`${name}v`, plan, 2, 1)[1];
  Object.defineProperty(fs[name], kPromisifyNames, { value: [count, 'buffer'] });
  Object.defineProperty(withCallback, kPromisifyNames, { value: [count, name === 'read' ? 'buffers' : 'buffer'] });
}

Object.assign(fs, {
  Dirent,
  Stats,
  _toUnixTimestamp: toSeconds,
  // Linux cannot change the mode of a link.
  lchmod: undefined,
  lchmodSync: undefined,

  /** @type {(prefix: any, options?: any) => object} */
  mkdtempDisposableSync(prefix, options) {
    const { path, removal } = runSync(require('internal/fs/remove').temporaryFolder(prefix, options));
    const remove = () => runSync(removal());
    return { path, remove, [Symbol.dispose]: remove };
  },
  /** @type {(path: any, options?: any) => Promise<object>} */
  openAsBlob: (path, options) => Promise.resolve(fs.openAsBlobSync(path, options)),
  /** @type {(path: any, options?: any) => object} */
  openAsBlobSync: (path, options) => require('internal/fs/blob').openAsBlob(path, options),
  /** @type {(path: any, options?: any) => any} */
  createReadStream: function createReadStream(path, options) {
    return new fs.ReadStream(path, options);
  },
  /** @type {(path: any, options?: any) => any} */
  createWriteStream: function createWriteStream(path, options) {
    return new fs.WriteStream(path, options);
  },
  /** @type {(path: any, options?: any, listener?: any) => any} */
  watch: (path, options, listener) => require('internal/fs/watch').watch(path, options, listener),
  /** @type {(path: any, options?: any, listener?: any) => any} */
  watchFile: (path, options, listener) => require('internal/fs/watch_file').watchFile(path, options, listener),
  /** @type {(path: any, listener?: any) => void} */
  unwatchFile: (path, listener) => require('internal/fs/watch_file').unwatchFile(path, listener),
});

Object.defineProperty(fs, 'constants', { value: constants, enumerable: true });
defineLazy(fs, 'promises', () => require('fs/promises'));
defineLazyExports(fs, 'internal/fs/dir', ['Dir']);
defineLazyExports(fs, 'internal/fs/streams', ['ReadStream', 'WriteStream', 'FileReadStream', 'FileWriteStream']);
defineLazyExports(fs, 'internal/fs/utf8_stream', ['Utf8Stream']);

module.exports = fs;
