// Builds the process object. Loading this, in the snapshot, makes all that is the same in every run;
// prepare() adds the rest.
'use strict';

const EventEmitter = require('events');
const { getActiveResourcesInfo } = require('internal/active_resources');
const { defineLazy, defineLazyExports } = require('internal/lazy');
const { commandLine, getOption } = require('internal/options');
const { makeEnv } = require('internal/process/env');
const { validateString } = require('internal/validators');
const { boot } = require('internal/perf/feed');

const { now } = native('engine');

const ops = binding('process');
const DEFAULT_DEBUG_PORT = 9229;

/** @type {(name: string, value: unknown) => void} */
function defineReadOnly(name, value) {
  Object.defineProperty(process, name, { value, writable: false, enumerable: true, configurable: true });
}

/** @type {(name: string, get: () => unknown, set?: (value: any) => void) => void} */
function defineAccessor(name, get, set) {
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

/**
 * Adds methods that load their module when first called. They are plain properties, as mocking tools expect.
 * @param {string} id
 * @param {string[]} names
 */
function forward(id, names) {
  for (const name of names) {
    process[name] = { [name]: (/** @type {unknown[]} */ ...args) => require(id)[name](...args) }[name];
  }
}

const prototype = Object.getPrototypeOf(process);
Object.setPrototypeOf(prototype, EventEmitter.prototype);
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
EventEmitter.call(process);

let title = '';
defineAccessor(
  'title',
  () => title,
  (value) => {
    title = ops.setTitle(`${value}`);
  },
);
defineAccessor('ppid', ops.parentID, () => {});
defineAccessor(
  'sourceMapsEnabled',
  () => require('internal/modules/source_maps/registry').getSourceMapsSupport().enabled,
);
defineReadOnly('arch', native('process').architecture());
defineReadOnly('platform', 'linux');
defineReadOnly('moduleLoadList', []);
defineLazyExports(process, 'internal/process/build_info', ['versions', 'release', 'config', 'features']);
defineLazyExports(process, 'internal/process/allowed_flags', ['allowedNodeEnvironmentFlags']);
defineLazy(process, 'finalization', () => require('internal/process/finalization'));
defineLazy(process, 'report', () => require('internal/process/report').report);

/** @type {string | undefined} */
let knownCwd;

Object.assign(process, {
  domain: null,
  debugPort: DEFAULT_DEBUG_PORT,
  getActiveResourcesInfo,
  hrtime: require('internal/process/hrtime'),
  uptime: () => ops.uptime(),
  cwd() {
    try {
      knownCwd ??= ops.cwd();
    } catch (error) {
      throw require('internal/process/methods').explainLostFolder(error);
    }
    return knownCwd;
  },
  /** @param {string} directory */
  chdir(directory) {
    validateString(directory, 'directory');
    ops.chdir(directory);
    knownCwd = undefined;
  },
  openStdin: () => process.stdin.resume(),
  _startProfilerIdleNotifier() {},
  _stopProfilerIdleNotifier() {},
});

forward('internal/modules/builtins', ['getBuiltinModule']);
forward('internal/modules/source_maps/registry', ['setSourceMapsEnabled']);
forward('internal/addons/dlopen', ['dlopen']);
forward('internal/process/warning', ['emitWarning']);
forward('internal/process/signals', ['kill', '_kill']);
forward('internal/process/legacy_binding', ['binding', '_linkedBinding']);
forward('internal/process/usage', [
  'availableMemory',
  'constrainedMemory',
  'cpuUsage',
  'memoryUsage',
  'resourceUsage',
  'threadCpuUsage',
]);
process.memoryUsage.rss = () => ops.residentMemory();
forward('internal/process/credentials', [
  ...['uid', 'euid', 'gid', 'egid', 'groups'].flatMap((id) => [`get${id}`, `set${id}`]),
  'initgroups',
  'umask',
]);
forward('internal/process/methods', [
  '_debugEnd',
  '_debugProcess',
  '_getActiveHandles',
  '_getActiveRequests',
  '_rawDebug',
  'abort',
  'execve',
  'loadEnvFile',
  'ref',
  'unref',
]);
require('internal/process/exit');
require('internal/process/stdio');

/** @param {unknown} name */
const mayBeSignal = (name) => typeof name === 'string' && name.startsWith('SIG');

/** @param {string} name */
function watchIfSignal(name) {
  if (mayBeSignal(name)) require('internal/process/signals').watch(name);
}

/** @param {string} name */
function unwatchIfSignal(name) {
  if (mayBeSignal(name)) require('internal/process/signals').unwatch(name);
}

/** @param {unknown} warning */
function printWarning(warning) {
  require('internal/process/warning').print(warning);
}

process.on('removeListener', unwatchIfSignal).on('warning', printWarning).on('newListener', watchIfSignal);

/** Keeps a program that listens for signals from catching them, as a worker must. */
function ignoreSignalListeners() {
  process.off('newListener', watchIfSignal).off('removeListener', unwatchIfSignal);
}

/**
 * Adds what depends on this run: the arguments, the environment and the effects of flags.
 * A worker or an embedded runtime calls it and then replaces what differs.
 */
function prepare() {
  boot.begun = now();
  const [pid, execPath, argv0, nodeVersion] = ops.identity();
  const { flags, args, execArgv } = commandLine();
  title = argv0;
  defineReadOnly('version', `v${nodeVersion}`);
  defineReadOnly('pid', pid);
  defineReadOnly('argv0', argv0);
  process.env = makeEnv();
  process.execPath = execPath;
  process.argv = [execPath, ...args];
  process.execArgv = [...execArgv];
  process._preload_modules = getOption('--require', []);
  for (const name in flags) {
    require('internal/process/flag_effects').applyFlag(name, flags[name]);
  }
  boot.ended = now();
}

module.exports = { defineReadOnly, ignoreSignalListeners, prepare, printWarning };
