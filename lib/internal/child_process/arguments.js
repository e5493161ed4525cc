// Reads and checks the arguments of the functions that start a program.
'use strict';

const { ERR_CHILD_PROCESS_IPC_REQUIRED } = require('internal/child_process/errors');
const { signalNumber } = require('internal/child_process/signal_names');
const { expandStdio } = require('internal/child_process/stdio');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { getOption } = require('internal/options');
const { isHostEnv } = require('internal/process/env');
const check = require('internal/validators');

const DEFAULT_MAX_BUFFER = 1024 * 1024;

let warnedOfShellArguments = false;

/** @type {(value: unknown, name: string) => void} */
function refuseNullBytes(value, name) {
  if (typeof value === 'string' && value.includes('\0')) {
    throw ERR_INVALID_ARG_VALUE(name, value, 'must be a string without null bytes');
  }
}

/** @type {check.Validator} */
function validateText(value, name) {
  check.validateString(value, name);
  refuseNullBytes(value, name);
}

/** @type {(path: any, name: string) => string} */
function readPath(path, name) {
  if (typeof path === 'string' && !path.includes('\0')) return path.toWellFormed();
  const { fileURLToPath, isURL } = require('internal/url/file');
  if (!isURL(path) && typeof path !== 'string' && !(path instanceof Uint8Array)) {
    throw ERR_INVALID_ARG_TYPE(name, ['string', 'Buffer', 'URL'], path);
  }
  const text = isURL(path) ? fileURLToPath(path) : require('buffer').Buffer.from(path).toString();
  if (text.includes('\0')) {
    throw ERR_INVALID_ARG_VALUE(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  }
  return text;
}

/**
 * The check of each option that is present.
 * @type {Record<string, check.Validator | undefined>}
 */
const OPTION_CHECKS = {
  __proto__: null,
  detached: check.validateBoolean,
  uid: check.validateInt32,
  gid: check.validateInt32,
  shell(value, name) {
    if (typeof value !== 'boolean' && typeof value !== 'string') {
      throw ERR_INVALID_ARG_TYPE(name, ['boolean', 'string'], value);
    }
    refuseNullBytes(value, name);
  },
  argv0: validateText,
  windowsHide: check.validateBoolean,
  windowsVerbatimArguments: check.validateBoolean,
  timeout: (value) => check.validateInteger(value, 'timeout', 0),
  killSignal(value, name) {
    if (typeof value !== 'string' && typeof value !== 'number') {
      throw ERR_INVALID_ARG_TYPE(name, ['string', 'number'], value);
    }
    signalNumber(value);
  },
};

/**
 * Only the forms that gather output look at this option. execa passes spawn one of its own making.
 * @param {any} options
 */
function checkMaxBuffer(options) {
  if (check.isGiven(options.maxBuffer)) check.validateNumber(options.maxBuffer, 'options.maxBuffer', 0);
  return options;
}

/**
 * Returns a copy of the options' own properties, so that a polluted Object.prototype sets none.
 * @param {any} options
 */
function readOptions(options) {
  const own = { __proto__: null, maxBuffer: DEFAULT_MAX_BUFFER, ...options };
  for (const name in options) if (check.isGiven(own[name])) OPTION_CHECKS[name]?.(own[name], `options.${name}`);
  check.validateAbortSignal(own.signal, 'options.signal');
  if (check.isGiven(own.cwd)) own.cwd = readPath(own.cwd, 'options.cwd');
  return own;
}

/**
 * Returns "name=value" for each variable, or undefined for the runtime's own environment, which Go has at hand.
 * @param {any} env
 */
function toPairs(env) {
  if (isHostEnv(env)) return undefined;
  const pairs = [];
  // Inherited variables count: Object.create(process.env) is a common way to add some.
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes('\0')) refuseNullBytes(name.includes('\0') ? name : `${value}`, `options.env['${name}']`);
    pairs.push(pair);
  }
  return pairs;
}

/**
 * A child that is nodus or Node gets this program's limits, unless it is given its own.
 * @param {any} env
 * @param {string[]} args
 */
function withPermissions(env, args) {
  if (!getOption('--permission')) return env;
  if (args.includes('--permission') || /(?:^|\s)--permission(?:\s|$)/.test(env.NODE_OPTIONS ?? '')) return env;
  const flags = require('internal/permission')
    .permissionFlags()
    .map((flag) => (/[ "\\]/.test(flag) ? `"${flag.replace(/["\\]/g, '\\$&')}"` : flag));
  return { ...env, NODE_OPTIONS: [env.NODE_OPTIONS ?? [], ...flags].flat().join(' ') };
}

/** @type {(file: string, args: string[], shell: string | boolean) => string[]} */
function throughShell(file, args, shell) {
  if (args.length > 0 && !warnedOfShellArguments) {
    warnedOfShellArguments = true;
    process.emitWarning(
      'Passing args to a child process with shell option true can lead to security vulnerabilities, ' +
        'as the arguments are not escaped, only concatenated.',
      'DeprecationWarning',
      'DEP0190',
    );
  }
  return [typeof shell === 'string' ? shell : '/bin/sh', '-c', [file, ...args].join(' ')];
}

/**
 * Returns the options, with the `file`, `args` and `envPairs` that ChildProcess#spawn takes.
 * @type {(file: any, args: any, options: any) => any}
 */
function readSpawn(file, args, options) {
  validateText(file, 'file');
  if (file === '') throw ERR_INVALID_ARG_VALUE('file', file, 'cannot be empty');
  if (check.isGiven(args) && typeof args !== 'object') throw ERR_INVALID_ARG_TYPE('args', 'object', args);
  const [list, given] = Array.isArray(args) || !check.isGiven(args) ? [args ?? [], options] : [[], args];
  for (let i = 0; i < list.length; i++) refuseNullBytes(list[i], `args[${i}]`);
  if (given !== undefined) check.validateObject(given, 'options');
  const request = readOptions(given);
  request.args = request.shell ? throughShell(file, list, request.shell) : [file, ...list];
  request.file = request.args[0];
  request.args[0] = request.argv0 ?? request.file;
  request.envPairs = toPairs(withPermissions(request.env || process.env, list));
  return request;
}

/**
 * Sorts out (file, args?, options?, callback?).
 * @type {(file: any, ...rest: any[]) => { args: string[], options: any, callback: Function | undefined }}
 */
function readExecFile(file, ...rest) {
  const args = Array.isArray(rest[0]) || !check.isGiven(rest[0]) ? (rest.shift() ?? []) : [];
  const options = typeof rest[0] === 'function' ? undefined : rest.shift();
  if (check.isGiven(options)) check.validateObject(options, 'options');
  const callback = rest[0] ?? undefined;
  if (callback !== undefined) check.validateFunction(callback, 'callback');
  validateText(file, 'file');
  return { args, options: checkMaxBuffer(readOptions(options)), callback };
}

/**
 * Returns the options that run a command line.
 * @type {(command: any, options?: any) => any}
 */
function readExec(command, options) {
  validateText(command, 'command');
  const own = { __proto__: null, ...options };
  own.shell = typeof own.shell === 'string' ? own.shell : true;
  return own;
}

/** The runtime's own flags, without the code of -e, which would run again in place of the module. */
function inheritedFlags() {
  const index = process._eval === undefined ? -1 : process.execArgv.lastIndexOf(process._eval);
  return index > 0 ? process.execArgv.toSpliced(index - 1, 2) : process.execArgv;
}

/** @param {any} options */
function forkStdio({ stdio, silent }) {
  if (!Array.isArray(stdio)) {
    const fallback = silent ? 'pipe' : 'inherit';
    return [...expandStdio(typeof stdio === 'string' ? stdio : fallback), 'ipc'];
  }
  if (!stdio.includes('ipc')) throw ERR_CHILD_PROCESS_IPC_REQUIRED('options.stdio');
  return stdio;
}

/**
 * Returns the arguments of the spawn() that a fork() is.
 * @type {(modulePath: any, args: any, options: any) => [string, string[], any]}
 */
function readFork(modulePath, args, options) {
  const script = readPath(modulePath, 'modulePath');
  const [list, given] =
    typeof args === 'object' && args !== null && !Array.isArray(args) ? [[], args] : [args ?? [], options];
  check.validateArray(list, 'args');
  if (check.isGiven(given)) check.validateObject(given, 'options');
  const own = { __proto__: null, ...given, shell: false };
  const execPath = own.execPath || process.execPath;
  const flags = !own.execArgv || own.execArgv === process.execArgv ? inheritedFlags() : own.execArgv;
  refuseNullBytes(execPath, 'options.execPath');
  for (const [i, flag] of flags.entries()) refuseNullBytes(flag, `options.execArgv[${i}]`);
  own.stdio = forkStdio(own);
  return [execPath, [...flags, script, ...list], own];
}

module.exports = { checkMaxBuffer, readExec, readExecFile, readFork, readSpawn };
