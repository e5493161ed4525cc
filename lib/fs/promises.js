// node:fs/promises: the promised form of each operation.
'use strict';

const { ERR_METHOD_NOT_IMPLEMENTED } = require('internal/errors');
const { toPath } = require('internal/fs/arguments');
const constants = require('internal/fs/constants');
const { appendSequence, readFile, writeSequence } = require('internal/fs/contents');
const { runPromised } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');

/** @typedef {import('internal/fs/jobs').Planner} Planner */

const handles = () => require('internal/fs/file_handle');

/** @type {any} */
const promises = {};

/** @type {(name: string, fn: (a: any, b: any, c: any) => Promise<unknown>) => void} */
function define(name, fn) {
  promises[name] = Object.defineProperty(fn, 'name', { value: name });
}

const PLAIN = `access chmod chown copyFile cp lchown link lstat lutimes mkdir mkdtemp opendir readdir readlink rename
  rm rmdir stat statfs symlink truncate unlink utimes`;
for (const name of PLAIN.split(/\s+/)) {
  const plan = operations[name];
  define(name, (a, b, c) => runPromised(plan, a, b, c));
}
define('realpath', (path, options) => runPromised(operations.realpathNative, path, options));

/** @type {Record<string, Planner>} */
const wholeFile = { appendFile: appendSequence, readFile, writeFile: writeSequence };
for (const [name, plan] of Object.entries(wholeFile)) {
  /** @type {Planner} */
  const planForPath = (path, a, b) => plan(toPath(path), a, b);
  define(name, (file, a, b) => {
    const isHandle = typeof file === 'object' && handles().isFileHandle(file);
    return isHandle ? handles().runOn(file, name, plan, a, b) : runPromised(planForPath, file, a, b);
  });
}

Object.assign(promises, {
  constants,

  /** @type {(path: any, flags?: any, mode?: any) => Promise<any>} */
  async open(path, flags, mode) {
    return new (handles().FileHandle)(await runPromised(operations.open, path, flags, mode), path);
  },
  /** @type {(prefix: any, options?: any) => Promise<object>} */
  async mkstemp(prefix, options) {
    const { path, fd } = await runPromised(operations.mkstemp, prefix, options);
    return { path, handle: new (handles().FileHandle)(fd, path) };
  },
  /** @type {(prefix: any, options?: any) => Promise<object>} */
  async mkdtempDisposable(prefix, options) {
    const { path, removal } = await runPromised(require('internal/fs/remove').temporaryFolder, prefix, options);
    const remove = () => runPromised(removal);
    return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
  },
  async lchmod() {
    throw ERR_METHOD_NOT_IMPLEMENTED('lchmod()');
  },
  /** @type {(pattern: any, options?: any) => AsyncGenerator<any>} */
  glob: (pattern, options) => require('internal/fs/glob').iterate(pattern, options),
  /** @type {(path: any, options?: any) => AsyncGenerator<any>} */
  watch: (path, options) => require('internal/fs/watch').iterate(path, options),
});

module.exports = promises;
