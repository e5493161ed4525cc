// The planners of the operations on names and metadata. See internal/fs/jobs.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const {
  decodeName,
  needsBytes,
  throwIfAborted,
  toFd,
  toFlags,
  toModeBits,
  toOptions,
  toOwner,
  toPath,
  toSeconds,
} = require('internal/fs/arguments');
const { direntsFrom, namesFrom } = require('internal/fs/dirent');
const { Job, ops } = require('internal/fs/jobs');
const { StatFs, statsFrom, takeSlate } = require('internal/fs/stats');
const {
  parseFileMode,
  validateAbortSignal,
  validateBoolean,
  validateInteger,
  validateObject,
  validateOneOf,
} = require('internal/validators');

/** @typedef {import('internal/fs/jobs').Planner} Planner */
/** @typedef {import('internal/fs/jobs').Task} Task */

/** @type {(task: Task, signal: any) => import('internal/fs/jobs').Steps} */
function* checkingSignal(task, signal) {
  throwIfAborted(signal);
  const result = yield task;
  throwIfAborted(signal);
  return result;
}

/**
 * Makes a task fail if the signal aborts before it ends.
 * @type {(task: Task, signal: any) => Task}
 */
function abortable(task, signal) {
  if (signal === undefined) return task;
  validateAbortSignal(signal, 'options.signal');
  return checkingSignal(task, signal);
}

/** @type {(path: any, options: any, follow: boolean) => Task} */
function statPath(path, options, follow) {
  const checked = toPath(path);
  const slate = takeSlate(options?.bigint);
  const job = new Job(ops.stat, [checked, follow, options?.throwIfNoEntry === false, slate.bytes], statsFrom, slate);
  return abortable(job, options?.signal);
}

/** @param {any} length */
function toLength(length = 0) {
  validateInteger(length, 'len');
  return Math.max(0, length);
}

/** @type {(path: any, options: any, native: boolean) => Task} */
function resolvePath(path, options, native) {
  const { encoding } = toOptions(options);
  return new Job(ops.realpath, [toPath(path), native, needsBytes(encoding)], decodeName, encoding);
}

/** @type {(path: any, uid: any, gid: any, follow: boolean) => Task} */
const setOwner = (path, uid, gid, follow) =>
  new Job(ops.chown, [toPath(path), toOwner(uid, 'uid'), toOwner(gid, 'gid'), follow]);

/** @type {(path: any, atime: any, mtime: any, follow: boolean) => Task} */
const setTimes = (path, atime, mtime, follow) =>
  new Job(ops.utimes, [toPath(path), toSeconds(atime), toSeconds(mtime), follow]);

let warnedOfTemplate = false;

/** @param {any} prefix */
function toPrefix(prefix) {
  const path = toPath(prefix, 'prefix');
  if (!warnedOfTemplate && (path.at(-1) === 'X' || path.at(-1) === 0x58)) {
    warnedOfTemplate = true;
    process.emitWarning(
      'mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html',
    );
  }
  return path;
}

/** @type {(made: [any, number], encoding: string) => object} */
const temporaryFile = ([path, fd], encoding) => ({ path: decodeName(path, encoding), fd });

/** @param {string} path */
const pathIfAny = (path) => path || undefined;

/** @type {Record<string, Planner>} */
const operations = {
  access: (path, mode) => new Job(ops.access, [toPath(path), toModeBits(mode)]),
  stat: (path, options) => statPath(path, options, true),
  lstat: (path, options) => statPath(path, options, false),
  fstat(fd, options) {
    const slate = takeSlate(options?.bigint);
    return abortable(new Job(ops.fstat, [toFd(fd), slate.bytes], statsFrom, slate), options?.signal);
  },
  statfs: (path, options) => new Job(ops.statfs, [toPath(path)], (fields) => new StatFs(fields, options?.bigint)),

  open: (path, flags, mode) => new Job(ops.open, [toPath(path), toFlags(flags), parseFileMode(mode, 'mode', 0o666)]),
  close: (fd) => new Job(ops.closeFile, [toFd(fd)]),
  fsync: (fd) => new Job(ops.fsync, [toFd(fd)]),
  fdatasync: (fd) => new Job(ops.fdatasync, [toFd(fd)]),
  truncate: (path, length) => new Job(ops.truncate, [toPath(path), toLength(length)]),
  ftruncate(fd, length) {
    const size = toLength(length);
    return new Job(ops.ftruncate, [toFd(fd), size]);
  },

  chmod: (path, mode) => new Job(ops.chmod, [toPath(path), parseFileMode(mode, 'mode')]),
  fchmod(fd, mode) {
    const bits = parseFileMode(mode, 'mode');
    return new Job(ops.fchmod, [toFd(fd), bits]);
  },
  chown: (path, uid, gid) => setOwner(path, uid, gid, true),
  lchown: (path, uid, gid) => setOwner(path, uid, gid, false),
  fchown(fd, uid, gid) {
    const owners = [toOwner(uid, 'uid'), toOwner(gid, 'gid')];
    return new Job(ops.fchown, [toFd(fd), ...owners]);
  },
  utimes: (path, atime, mtime) => setTimes(path, atime, mtime, true),
  lutimes: (path, atime, mtime) => setTimes(path, atime, mtime, false),
  futimes(fd, atime, mtime) {
    const times = [toSeconds(atime, 'atime'), toSeconds(mtime, 'mtime')];
    return new Job(ops.futimes, [toFd(fd), ...times]);
  },

  rename: (from, to) => new Job(ops.rename, [toPath(from, 'oldPath'), toPath(to, 'newPath')]),
  link: (from, to) => new Job(ops.link, [toPath(from, 'existingPath'), toPath(to, 'newPath')]),
  symlink(target, path, type) {
    validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    return new Job(ops.symlink, [toPath(target, 'target'), toPath(path)]);
  },
  unlink: (path) => new Job(ops.unlink, [toPath(path)]),
  readlink(path, options) {
    const { encoding } = toOptions(options);
    return new Job(ops.readlink, [toPath(path), needsBytes(encoding)], decodeName, encoding);
  },
  realpath: (path, options) => resolvePath(typeof path === 'object' ? path : `${path}`, options, false),
  realpathNative: (path, options) => resolvePath(path, options, true),
  copyFile: (from, to, mode) => new Job(ops.copyFile, [toPath(from, 'src'), toPath(to, 'dest'), toModeBits(mode)]),
  cp: (from, to, options) => require('internal/fs/copy').copy(from, to, options, true),
  rm: (path, options) => require('internal/fs/remove').remove(path, options),

  mkdir(path, options) {
    const checked = toPath(path);
    const isMode = typeof options === 'number' || typeof options === 'string';
    const { recursive = false, mode = 0o777 } = isMode ? { mode: options } : (options ?? {});
    validateBoolean(recursive, 'options.recursive');
    const args = [checked, parseFileMode(mode, isMode ? 'mode' : 'options.mode')];
    return recursive ? new Job(ops.mkdirAll, args, pathIfAny) : new Job(ops.mkdir, args);
  },
  rmdir(path, options) {
    const checked = toPath(path);
    if (options?.recursive !== undefined) {
      throw ERR_INVALID_ARG_VALUE('options.recursive', options.recursive, 'is no longer supported');
    }
    if (options !== undefined) validateObject(options, 'options');
    return new Job(ops.rmdir, [checked]);
  },
  mkdtemp(prefix, options) {
    const { encoding } = toOptions(options);
    return new Job(ops.mkdtemp, [toPrefix(prefix), needsBytes(encoding)], decodeName, encoding);
  },
  mkstemp(prefix, options) {
    const { encoding } = toOptions(options);
    return new Job(ops.mkstemp, [toPrefix(prefix), needsBytes(encoding)], temporaryFile, encoding);
  },
  readdir(folder, options) {
    const { encoding, withFileTypes, recursive } = toOptions(options);
    const path = toPath(folder);
    validateBoolean(recursive ?? false, 'options.recursive');
    const args = [path, Boolean(withFileTypes), recursive, needsBytes(encoding)];
    if (withFileTypes) return new Job(ops.readdir, args, direntsFrom, { path, encoding, recursive });
    return new Job(ops.readdir, args, namesFrom, encoding);
  },
  opendir: (path, options) => require('internal/fs/dir').opendir(path, options),
  glob: (pattern, options) => require('internal/fs/glob').collect(pattern, options),
};

module.exports = { abortable, operations };
