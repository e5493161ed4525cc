// Starts the program of a worker thread, and answers its parent.
'use strict';

const main = require('internal/modules/main');
const { getOption } = require('internal/options');
const { ignoreSignalListeners, prepare } = require('internal/process/setup');
const { replaceStdio } = require('internal/process/stdio');
const { setFatalReporter } = require('internal/tasks/uncaught');
const { Endpoint } = require('internal/worker/endpoint');
const { identity } = require('internal/worker/identity');

const WHOLE_PROCESS_METHODS = 'abort chdir execve setuid seteuid setgid setegid setgroups initgroups'.split(' ');
const MAIN_THREAD_METHODS = ['_startProfilerIdleNotifier', '_stopProfilerIdleNotifier', '_debugProcess', '_debugEnd'];

/** @type {Endpoint} */
let control;
/** @type {any[]} */
const streams = [];
/** @type {((fd: number) => (waiting: boolean) => void) | undefined} */
let hold;

/** @param {string} what */
function unsupported(what) {
  const refuse = () => {
    throw require('internal/worker/errors').ERR_WORKER_UNSUPPORTED_OPERATION(what);
  };
  return Object.assign(refuse, { disabled: true });
}

/** Takes from the process object what would change the whole process. */
function restrictProcess() {
  ignoreSignalListeners();
  // The main thread may change the folder at any time, so a worker cannot remember it.
  process.cwd = () => binding('process').cwd();
  const isForked = process.env.NODE_CHANNEL_FD !== undefined;
  for (const name of isForked ? [...WHOLE_PROCESS_METHODS, 'send', 'disconnect'] : WHOLE_PROCESS_METHODS) {
    process[name] = unsupported(`process.${name}()`);
  }
  for (const name of isForked ? ['channel', 'connected'] : []) {
    Object.defineProperty(process, name, { get: unsupported(`process.${name}`), configurable: true });
  }
  for (const name of MAIN_THREAD_METHODS) delete process[name];
  Object.defineProperty(process, 'title', { value: process.title, writable: true });
  const { umask } = process;
  process.umask = (/** @type {unknown} */ mask) =>
    mask === undefined ? umask() : unsupported('Setting process.umask()')();
}

/** @param {number} fd */
function streamOf(fd) {
  if (streams[fd] !== undefined) return streams[fd];
  const { holdWhileWaiting, Inlet, Outlet } = require('internal/worker/stdio');
  hold ??= holdWhileWaiting(control);
  streams[fd] = new (fd === 0 ? Inlet : Outlet)(control, fd, hold(fd));
  if (fd > 0) process.prependListener('exit', () => streams[fd].onTaken(Number.POSITIVE_INFINITY));
  return streams[fd];
}

/** @type {(id: number, name: string, args: unknown[]) => void} */
function answerQuestion(id, name, args) {
  try {
    control.send(['answer', id, false, require('internal/worker/inspection').answers[name](...args)]);
  } catch (error) {
    control.send(['answer', id, true, require('internal/worker/thrown').describeThrown(error)]);
  }
}

/** @type {(message: any[], endpoints?: Endpoint[]) => void} */
function onControl([type, first, second, third], endpoints) {
  if (type === 'data') streamOf(first).onData(second, third);
  else if (type === 'taken') streamOf(first).onTaken(second);
  else if (type === 'question') answerQuestion(first, second, third);
  else require('internal/worker/thread_messages').answer([first, second], endpoints);
}

/** @param {unknown} error */
function reportToParent(error) {
  try {
    control.send(['error', require('internal/worker/thrown').describeThrown(error)]);
  } catch {
    control.send(['error']);
  }
}

/** @param {{ source?: string, url?: string, path?: string }} entry */
function runEntry({ source, url, path }) {
  if (source !== undefined) return main.evalScript(source, { name: '[worker eval]' });
  if (path !== undefined) return main.runMain(path);
  main.preload();
  require('internal/modules/esm/entry').runURL(url);
}

/** @param {number} port */
function start(port) {
  control = new Endpoint(port);
  setFatalReporter(reportToParent, true);
  prepare();
  restrictProcess();
  const { message, endpoints } = control.receive();
  const { entry, argv, hasStdin, data, threadId, threadName, resourceLimits, workerData } = message;
  Object.assign(identity, { isMainThread: false, threadId, threadName, resourceLimits, workerData });
  identity.environmentData = data;
  identity.publicEndpoint = endpoints[0];
  process.argv.push(entry.path ?? '[worker eval]', ...argv);
  // Its parent may be blocked, so the library's own thread writes straight to the descriptors.
  if (entry.id !== undefined) return require(entry.id).start(workerData);
  replaceStdio((fd) => {
    if (fd === 0 && !hasStdin) streamOf(fd).onData(null);
    return streamOf(fd);
  });
  control.onMessage = onControl;
  control.setReceiving(true);
  if (getOption('--permission')) require('internal/permission');
  require('internal/bootstrap/start').startDiagnostics();
  control.send(['online']);
  runEntry(entry);
}

/** Loads what nearly every worker needs, before it is known which this thread will run. */
function warmUp() {
  require('internal/worker/port');
}

module.exports = { start, warmUp };
