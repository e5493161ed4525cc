// The arguments of new Worker().
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateArray, validateObject, validateString } = require('internal/validators');
const { SHARE_ENV } = require('internal/worker/identity');
const { isAbsolute, resolve } = require('path');

/** As an option, says that the thread's program is a library module with a start function. */
const INTERNAL_ENTRY = Symbol('internal entry');

const MEBIBYTE = 1024 * 1024;
const DEFAULT_STACK_MB = 4;
const LIMITS = {
  maxYoungGenerationSizeMb: 'youngGeneration',
  maxOldGenerationSizeMb: 'oldGeneration',
  codeRangeSizeMb: 'codeRange',
  stackSizeMb: 'stack',
};

/**
 * @param {any} filename
 * @param {{ eval?: boolean }} options
 * @returns {{ source: string } | { url: string } | { path: string } | { id: string }}
 */
function readEntry(filename, options) {
  if (options[INTERNAL_ENTRY]) return { id: filename };
  if (options.eval) {
    if (typeof filename === 'string') return { source: filename };
    throw ERR_INVALID_ARG_VALUE('options.eval', options.eval, "must be false when 'filename' is not a string");
  }
  if (typeof filename === 'string') {
    if (isAbsolute(filename) || /^\.\.?[\\/]/.test(filename)) return { path: resolve(filename) };
    throw require('internal/worker/errors').ERR_WORKER_PATH(filename);
  }
  if (!filename?.href || !filename.protocol) throw ERR_INVALID_ARG_TYPE('filename', ['string', 'URL'], filename);
  if (filename.protocol === 'data:') return { url: `${filename}` };
  return { path: require('internal/url/file').fileURLToPath(filename) };
}

/** @param {any} env */
function readEnvironment(env) {
  if (env === SHARE_ENV) return { shareEnvironment: true };
  if (env === undefined || env === null) return {};
  if (typeof env === 'object') return { environment: Object.entries(env).map(([name, value]) => `${name}=${value}`) };
  const message =
    'The "options.env" property must be of type object or one of undefined, null, or worker_threads.SHARE_ENV.';
  const error = ERR_INVALID_ARG_TYPE('options.env', 'object', env);
  error.message = error.message.replace(/^.*?\.(?= Received)/, message);
  throw error;
}

/**
 * The limits in bytes that were asked for, and all of them in mebibytes as programs see them.
 * @param {any} given
 */
function readLimits(given) {
  const [youngGeneration, oldGeneration, codeRange] = native('heap').defaultLimits();
  const defaults = { youngGeneration, oldGeneration, codeRange };
  /** @type {Record<string, number>} */
  const limits = { stack: DEFAULT_STACK_MB * MEBIBYTE };
  const shown = {};
  for (const [name, field] of Object.entries(LIMITS)) {
    const size = given?.[name];
    if (typeof size === 'number' && size > 0) limits[field] = Math.ceil(Math.min(size, MEBIBYTE) * MEBIBYTE);
    shown[name] = (limits[field] ?? defaults[field]) / MEBIBYTE;
  }
  return { limits, shown };
}

/** @type {(filename: unknown, options: any) => any} */
function readOptions(filename, options) {
  validateObject(options, 'options');
  const { argv = [], execArgv, name = '' } = options;
  if (execArgv) validateArray(execArgv, 'options.execArgv');
  if (argv) validateArray(argv, 'options.argv');
  const entry = readEntry(filename, options);
  const environment = readEnvironment(options.env);
  if (name) validateString(name, 'options.name');
  const { limits, shown } = readLimits(options.resourceLimits);
  const oldGeneration = options.resourceLimits?.maxOldGenerationSizeMb;
  return {
    thread: {
      ...environment,
      execArgv: execArgv ? execArgv.map(String) : undefined,
      limits,
      trackFDs: options.trackUnmanagedFds !== false,
    },
    hasNoHeap: typeof oldGeneration === 'number' && oldGeneration <= 0,
    program: { entry, argv: (argv || []).map(String), threadName: (name || '').trim(), resourceLimits: shown },
  };
}

module.exports = { INTERNAL_ENTRY, readOptions };
