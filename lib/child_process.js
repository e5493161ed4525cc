// node:child_process.
'use strict';

const { AbortError } = require('internal/errors');
const { checkMaxBuffer, readFork, readSpawn, readExec, readExecFile } = require('internal/child_process/arguments');
const { runSync, stdoutOrThrow } = require('internal/child_process/sync');
const { defineLazyExports } = require('internal/lazy');

/**
 * Kills the child when the signal aborts.
 * @type {(child: any, signal: any, killSignal: any) => void}
 */
function killOnAbort(child, signal, killSignal) {
  const abort = () => {
    if (child.kill(killSignal)) child.emit('error', new AbortError(undefined, { cause: signal.reason }));
  };
  if (signal.aborted) {
    process.nextTick(abort);
  } else {
    const { addAbortListener } = require('internal/events/abort_listener');
    child.once('exit', addAbortListener(signal, abort)[Symbol.dispose]);
  }
}

/** @type {(file: string, args?: any, options?: any) => any} */
function spawn(file, args, options) {
  const request = readSpawn(file, args, options);
  const { timeout, signal, killSignal } = request;
  const child = new (require('internal/child_process/child').ChildProcess)();
  child.spawn(request);
  if (timeout > 0 && child.pid !== undefined) {
    const { clearTimeout, setTimeout } = require('timers');
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (signal) killOnAbort(child, signal, killSignal);
  return child;
}

/** @type {(modulePath: any, args?: any, options?: any) => any} */
function fork(modulePath, args, options) {
  return spawn(...readFork(modulePath, args, options));
}

/** @type {(file: string, args?: any, options?: any, callback?: any) => any} */
function execFile(file, args, options, callback) {
  const call = readExecFile(file, args, options, callback);
  const { cwd, env, gid, shell, signal, uid, argv0, killSignal, windowsHide, windowsVerbatimArguments } = call.options;
  const passed = {
    cwd,
    env,
    gid,
    shell,
    signal,
    uid,
    argv0,
    killSignal,
    windowsHide,
    windowsVerbatimArguments,
    [require('internal/child_process/bare_pipes').kBarePipes]: true,
  };
  const child = spawn(file, call.args, passed);
  require('internal/child_process/collect').collect(child, [file, ...call.args].join(' '), call.options, call.callback);
  return child;
}

/** @type {(command: string, options?: any, callback?: any) => any} */
function exec(command, options, callback) {
  if (typeof options === 'function') return module.exports.execFile(command, readExec(command), options);
  return module.exports.execFile(command, readExec(command, options), callback);
}

/** @type {(file: string, args?: any, options?: any) => any} */
function spawnSync(file, args, options) {
  return runSync(checkMaxBuffer(readSpawn(file, args, options)));
}

/** @type {(file: string, args?: any, options?: any) => any} */
function execFileSync(file, args, options) {
  const call = readExecFile(file, args, options);
  const command = [call.options.argv0 || file, ...call.args].join(' ');
  return stdoutOrThrow(spawnSync(file, call.args, call.options), command, call.options);
}

/** @type {(command: string, options?: any) => any} */
function execSync(command, options) {
  const withShell = readExec(command, options);
  return stdoutOrThrow(spawnSync(command, withShell), command, withShell);
}

for (const run of /** @type {Function[]} */ ([exec, execFile])) {
  const promised = (/** @type {unknown[]} */ ...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    const child = run(...args, (/** @type {Error} */ error, /** @type {any} */ stdout, /** @type {any} */ stderr) => {
      if (error === null) resolve({ stdout, stderr });
      else reject(Object.assign(error, { stdout, stderr }));
    });
    return Object.assign(promise, { child });
  };
  Object.defineProperty(promised, 'name', { value: run.name });
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
}

/** @type {(fd: number, serialization?: string) => void} */
function _forkChild(fd, serialization) {
  require('internal/child_process/forked').openChannel(fd, serialization);
}

module.exports = {
  _forkChild,
  ChildProcess: /** @type {any} */ (undefined),
  exec,
  execFile,
  execFileSync,
  execSync,
  fork,
  spawn,
  spawnSync,
};
defineLazyExports(module.exports, 'internal/child_process/child', ['ChildProcess']);
