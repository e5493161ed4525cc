// module.register. Its hooks run on a thread of their own. This one blocks for an answer only where it must.
'use strict';

const { ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED } = require('internal/modules/errors');
const { fetch, steps } = require('internal/modules/esm/graph');
const { chains, customizeImports, inner } = require('internal/modules/hooks/import');
const { prefetcher } = require('internal/modules/hooks/prefetch');
const { cwdURL } = require('internal/modules/resolver');
const { INTERNAL_ENTRY } = require('internal/worker/options');
const { reviveThrown } = require('internal/worker/thrown');
const { MessageChannel, Worker, receiveMessageOnPort } = /** @type {any} */ (require('worker_threads'));

/** @typedef {{ resolve: (value: any) => void, reject: (error: unknown) => void, stall: () => void }} Question */

/** @type {{ port: any, replies: Int32Array } | undefined} */
let thread;
/** @type {Map<number, Question>} */
const questions = new Map();
/**
 * The questions that keep this thread alive: those that the hooks may still answer.
 * @type {Set<number>}
 */
const awaited = new Set();
let lastId = 0;

function startThread() {
  const { port1: port, port2 } = new MessageChannel();
  const replies = new Int32Array(new SharedArrayBuffer(4));
  const options = { [INTERNAL_ENTRY]: true, workerData: { port: port2, replies }, transferList: [port2] };
  new Worker('internal/modules/hooks/thread', options).unref();
  port.on('message', onReply).unref();
  inner.resolve = (specifier, context) => askAndWait('resolve', [specifier, context]);
  inner.load = (url, context) => askAndWait('load', [url, context]);
  customizeImports();
  const prefetch = prefetcher({
    resolve: (...args) => askLater('resolve', args),
    load: (...args) => askLater('load', args),
  });
  // Synchronous hooks come first, and can only block.
  steps.prefetch = (...request) =>
    chains.resolve.length + chains.load.length > 0 ? fetch(...request) : prefetch(...request);
  return { port, replies };
}

/** @param {[outcome: string, value: any, id: number]} reply */
function onReply([outcome, value, id]) {
  if (outcome === 'died') require('internal/tasks/uncaught').triggerUncaught(reviveThrown(value));
  if (outcome === 'died' || outcome === 'exited') process.exit(outcome === 'died' ? 1 : value);
  const question = questions.get(id);
  awaited.delete(id);
  if (awaited.size === 0) thread.port.unref();
  if (outcome === 'stalled') return question.stall();
  questions.delete(id);
  if (outcome === 'returned') question.resolve(value);
  else question.reject(reviveThrown(value));
}

/** @type {(question: Question, method: string, args: unknown[], transferList?: unknown[]) => void} */
function ask(question, method, args, transferList) {
  thread ??= startThread();
  thread.port.postMessage([method, args, ++lastId], transferList);
  questions.set(lastId, question);
  awaited.add(lastId);
  thread.port.ref();
}

/** @type {(method: string, args: unknown[]) => Promise<any>} */
const askLater = (method, args) => new Promise((resolve, reject) => ask({ resolve, reject, stall() {} }, method, args));

/** @type {(method: string, args: unknown[], transferList?: unknown[]) => any} */
function askAndWait(method, args, transferList) {
  /** @type {{ failed: boolean, value: unknown } | undefined} */
  let answer;
  /** @param {boolean} failed */
  const settle = (failed) => (/** @type {unknown} */ value) => {
    answer = { failed, value };
  };
  const stall = () => settle(true)(ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED());
  ask({ resolve: settle(false), reject: settle(true), stall }, method, args, transferList);
  while (answer === undefined) {
    const seen = Atomics.load(thread.replies, 0);
    const received = receiveMessageOnPort(thread.port);
    if (received === undefined) Atomics.wait(thread.replies, 0, seen);
    else onReply(received.message);
  }
  if (answer.failed) throw answer.value;
  return answer.value;
}

/** The hooks' own thread replaces this. */
const registrar = {
  /** @type {(args: [specifier: string, parentURL: string, data?: unknown], transferList?: unknown[]) => unknown} */
  add: (args, transferList) => askAndWait('register', args, transferList),
};

/**
 * @param {string | { href: string }} specifier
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
