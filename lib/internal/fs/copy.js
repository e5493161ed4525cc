// The planner of cp. Without a filter the whole copy is one op.
'use strict';

const { ERR_INCOMPATIBLE_OPTION_PAIR, ERR_INVALID_RETURN_VALUE } = require('internal/errors');
const { SystemError } = require('internal/errors/system');
const { toModeBits, toPath } = require('internal/fs/arguments');
const { joinPaths } = require('internal/fs/dirent');
const { Job, ops } = require('internal/fs/jobs');
const { operations } = require('internal/fs/operations');
const { isPromise } = require('internal/util/types');
const { validateBoolean, validateFunction, validateObject } = require('internal/validators');

/** @typedef {import('internal/fs/jobs').Steps} Steps */

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};

/** What a shallow copy returns for a folder that it made. */
const NEW_FOLDER = 2;

/** @type {(from: any, to: any, settings: any, filter: Function | undefined) => Steps} */
function* copyFiltered(from, to, settings, filter) {
  let wanted = filter ? filter(from, to) : true;
  if (isPromise(wanted)) {
    if (settings.blocking) throw ERR_INVALID_RETURN_VALUE('boolean', 'filter', wanted);
    wanted = yield Promise.resolve(wanted);
  }
  const left = wanted && (yield new Job(ops.copyTree, [from, to, settings]));
  if (!left) return;
  const nested = { ...settings, nested: true };
  for (const name of yield operations.readdir(from, typeof from === 'string' ? 'utf8' : 'buffer')) {
    yield* copyFiltered(joinPaths(from, name), joinPaths(to, name), nested, filter);
  }
  if (left === NEW_FOLDER) yield new Job(ops.finishCopy, [from, to]);
}

/** @type {(steps: Steps) => Steps} */
function* withSystemErrors(steps) {
  try {
    yield* steps;
  } catch (error) {
    if (error?.info?.syscall !== 'cp') throw error;
    throw new SystemError(error.code, 'Cannot copy', error.info);
  }
}

/** @type {(from: any, to: any, options: any, isAsync: boolean) => Steps} */
function copy(from, to, options = {}, isAsync = false) {
  validateObject(options, 'options');
  const { filter } = options;
  /** @type {Record<string, any>} */
  const settings = { blocking: !isAsync, shallow: filter !== undefined };
  for (const [name, fallback] of Object.entries(SWITCHES)) {
    settings[name] = Object.hasOwn(options, name) ? options[name] : fallback;
    validateBoolean(settings[name], `options.${name}`);
  }
  settings.mode = toModeBits(options.mode);
  if (settings.dereference && settings.verbatimSymlinks) {
    throw ERR_INCOMPATIBLE_OPTION_PAIR('dereference', 'verbatimSymlinks');
  }
  if (filter !== undefined) validateFunction(filter, 'options.filter');
  const steps = copyFiltered(toPath(from, 'src'), toPath(to, 'dest'), settings, filter);
  return isAsync ? withSystemErrors(steps) : steps;
}

module.exports = { copy };
