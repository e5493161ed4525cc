// The seldom-used methods of the process object.
'use strict';

const { ERR_INVALID_ARG_VALUE, unsupported } = require('internal/errors');
const { validateArray, validateObject, validateString } = require('internal/validators');

const ops = binding('process');

/** @param {...unknown} args */
function _rawDebug(...args) {
  binding('core').write(2, `${require('internal/util/inspect').format(...args)}\n`);
}

/** @param {number} status */
function traceExit(status) {
  const trace = { name: 'WARNING', message: `Exited the environment with code ${status}`, stack: '' };
  Error.captureStackTrace(trace, traceExit);
  const { threadId } = require('internal/worker/identity').identity;
  _rawDebug('(node:%d%s) %s', process.pid, threadId === 0 ? '' : `, thread:${threadId}`, trace.stack);
}

/** @param {CodedError} error from reading the working folder */
function explainLostFolder(error) {
  if (error.code !== 'ENOENT') return error;
  const message =
    'ENOENT: process.cwd failed with error no such file or directory, the current working directory was likely ' +
    'removed without changing the working directory, uv_cwd';
  return Object.assign(error, { stack: error.stack.replace(error.message, message), message });
}

/** The sockets, servers and children that keep the loop alive. */
function _getActiveHandles() {
  const handles = require('internal/net/handle').openHandles();
  return [
    ...handles.map((handle) => handle.owner ?? handle),
    ...require('internal/child_process/child').runningChildren(),
  ];
}

/** Requests have no objects of their own, so each is only named. */
function _getActiveRequests() {
  const names = process.getActiveResourcesInfo().filter((/** @type {string} */ name) => name.includes('Req'));
  return names.map((/** @type {string} */ name) => ({ [Symbol.toStringTag]: name }));
}

/** @param {unknown} text */
const isCString = (text) => typeof text === 'string' && !text.includes('\0');

/** @type {(file: string, args?: string[], env?: Record<string, string>) => void} */
function execve(file, args = [], env = process.env) {
  process.emitWarning('process.execve is an experimental feature and might change at any time', 'ExperimentalWarning');
  validateString(file, 'execPath');
  validateArray(args, 'args');
  const bad = args.findIndex((arg) => !isCString(arg));
  if (bad >= 0) throw ERR_INVALID_ARG_VALUE(`args[${bad}]`, args[bad], 'must be a string without null bytes');
  validateObject(env, 'env');
  const variables = Object.entries(env);
  if (!variables.flat().every(isCString)) {
    throw ERR_INVALID_ARG_VALUE('env', env, 'must be an object with string keys and values without null bytes');
  }
  const pairs = variables.map((variable) => variable.join('='));
  ops.execve(file, args, pairs);
}

/** @param {any} [path] */
function loadEnvFile(path) {
  const variables = require('util').parseEnv(require('fs').readFileSync(path ?? '.env', 'utf8'));
  for (const [name, value] of Object.entries(variables)) {
    if (ops.getenv(name) === undefined) process.env[name] = value;
  }
}

/** @param {'ref' | 'unref'} method */
const callsRefMethod = (method) => (/** @type {any} */ target) => {
  const found = target?.[Symbol.for(`nodejs.${method}`)] ?? target?.[method];
  if (typeof found === 'function') found.call(target);
};

module.exports = {
  _debugEnd() {},
  _debugProcess: unsupported('the inspector'),
  _getActiveHandles,
  _getActiveRequests,
  _rawDebug,
  abort() {
    ops.abort();
    for (;;);
  },
  execve,
  explainLostFolder,
  loadEnvFile,
  ref: callsRefMethod('ref'),
  traceExit,
  unref: callsRefMethod('unref'),
};
