// module.register. Its hooks run on a thread of their own, and this one waits for each answer.
'use strict';

const { customizeImports, inner } = require('internal/modules/hooks/import');
const { cwdURL } = require('internal/modules/resolver');
const { INTERNAL_ENTRY } = require('internal/worker/options');
const { reviveThrown } = require('internal/worker/thrown');
const { MessageChannel, Worker, receiveMessageOnPort } = require('worker_threads');

const STATUS_UNSETTLED = 13;

/** @type {{ port: any, replies: Int32Array } | undefined} */
let thread;

function startThread() {
  const { port1: port, port2 } = new MessageChannel();
  const replies = new Int32Array(new SharedArrayBuffer(4));
  const options = { [INTERNAL_ENTRY]: true, workerData: { port: port2, replies }, transferList: [port2] };
  const worker = new Worker('internal/modules/hooks/thread', options);
  worker.on('exit', () => readReply()).unref();
  inner.resolve = (specifier, context) => ask('resolve', [specifier, context]);
  inner.load = (url, context) => ask('load', [url, context]);
  customizeImports();
  return { port, replies };
}

/** @type {(method: string, args: unknown[], transferList?: unknown[]) => any} */
function ask(method, args, transferList) {
  thread ??= startThread();
  const { port, replies } = thread;
  port.postMessage([method, args], transferList);
  for (;;) {
    const seen = Atomics.load(replies, 0);
    const reply = readReply();
    if (reply !== undefined) return reply.value;
    Atomics.wait(replies, 0, seen);
  }
}

/**
 * The program ends with the hooks' thread, or when a hook can never settle.
 * @returns {{ value: unknown } | undefined}
 */
function readReply() {
  const [outcome, value] = receiveMessageOnPort(thread.port)?.message ?? [];
  if (outcome === undefined) return undefined;
  if (outcome === 'returned') return { value };
  if (outcome === 'threw') throw reviveThrown(value);
  if (outcome === 'died') require('internal/tasks/uncaught').triggerUncaught(reviveThrown(value));
  return process.exit(outcome === 'exited' ? value : outcome === 'died' ? 1 : (process.exitCode ?? STATUS_UNSETTLED));
}

/** The hooks' own thread replaces this. */
const registrar = {
  /** @type {(args: [specifier: string, parentURL: string, data?: unknown], transferList?: unknown[]) => unknown} */
  add: (args, transferList) => ask('register', args, transferList),
};

/**
 * @param {string | URL} specifier
 * @param {any} [parentURL]
 * @param {any} [options]
 */
function register(specifier, parentURL = undefined, options = undefined) {
  require('internal/util/deprecate').warnDeprecated(
    '`module.register()` is deprecated. Use `module.registerHooks()` instead.',
    'DEP0205',
  );
  if (typeof parentURL === 'object' && parentURL !== null && !('href' in parentURL)) {
    options = parentURL;
    parentURL = options.parentURL;
  }
  registrar.add([`${specifier}`, `${parentURL ?? 'data:'}`, options?.data], options?.transferList);
}

/** @param {string[]} specifiers from --experimental-loader */
function registerFromFlag(specifiers) {
  const calls = specifiers.map(
    (specifier) => `register(${JSON.stringify(encodeURI(specifier)).replaceAll("'", '%27')}, pathToFileURL("./"))`,
  );
  process.emitWarning(
    '`--experimental-loader` may be removed in the future; instead use `register()`:\n' +
      `--import 'data:text/javascript,import { register } from "node:module"; import { pathToFileURL } from "node:url"; ${calls.join('; ')};'`,
    'ExperimentalWarning',
  );
  for (const specifier of specifiers) registrar.add([specifier, cwdURL()]);
}

module.exports = { register, registerFromFlag, registrar };
