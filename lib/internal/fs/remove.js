// The planners of rm, and of temporary folders that remove themselves.
'use strict';

const { SystemError } = require('internal/errors/system');
const { decodeName, pathText, toOptions, toPath } = require('internal/fs/arguments');
const { joinPaths } = require('internal/fs/dirent');
const { Job, ops } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { validateBoolean, validateInt32, validateObject, validateUint32 } = require('internal/validators');

/** @typedef {import('internal/fs/jobs').Steps} Steps */

const TRANSIENT = ['EBUSY', 'EMFILE', 'ENFILE', 'ENOTEMPTY', 'EPERM'];

/** @param {number} ms */
function sleepSync(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** @type {import('internal/fs/jobs').Op} */
const sleep = { sync: sleepSync, async: (ms, done) => require('timers').setTimeout(done, ms) };

/** @type {(job: Job, maxRetries: number, retryDelay: number) => Steps} */
function* persistently(job, maxRetries, retryDelay) {
  for (let attempt = 1; ; attempt++) {
    try {
      return yield job;
    } catch (error) {
      if (error.code === 'ERR_FS_EISDIR') {
        const path = pathText(/** @type {any} */ (job.args[0]));
        const info = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm', errno: 21 };
        throw new SystemError(error.code, error.message, info);
      }
      if (attempt > maxRetries || !TRANSIENT.includes(error.code)) throw error;
    }
    yield new Job(sleep, [attempt * retryDelay]);
  }
}

/** @type {import('internal/fs/jobs').Planner} */
function remove(target, options = {}) {
  const path = toPath(target);
  validateObject(options, 'options');
  const defaults = { force: false, recursive: false, maxRetries: 0, retryDelay: 100 };
  const { force, recursive, maxRetries, retryDelay } = { ...defaults, ...options };
  validateBoolean(force, 'options.force');
  validateBoolean(recursive, 'options.recursive');
  validateInt32(retryDelay, 'options.retryDelay', 0);
  validateUint32(maxRetries, 'options.maxRetries');
  return persistently(new Job(ops.remove, [path, recursive, force]), maxRetries, retryDelay);
}

/**
 * Makes a temporary folder. Its result has the folder's path, and the planner of its removal.
 * @type {(prefix: any, options: any) => Steps}
 */
function* temporaryFolder(prefix, options) {
  const { encoding } = toOptions(options);
  // The working folder may change before the removal.
  const cwd = require('buffer').Buffer.from(process.cwd());
  const made = yield operations.mkdtemp(prefix, 'buffer');
  const fullPath = made[0] === 0x2f ? made : joinPaths(cwd, made);
  return {
    path: decodeName(made, encoding || 'utf8'),
    removal: () => remove(fullPath, { recursive: true, force: true }),
  };
}

module.exports = { remove, sleepSync, temporaryFolder };
