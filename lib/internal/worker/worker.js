// Worker: a thread as its parent sees it.
'use strict';

const EventEmitter = require('events');
const { captureScope, destroyScope, runInScope } = require('internal/async_scope');
const { dispose } = require('internal/resources');
const { Endpoint, newChannel } = require('internal/worker/endpoint');
const { identity } = require('internal/worker/identity');
const { readOptions } = require('internal/worker/options');
const { readTransferList } = require('internal/worker/transfer_list');

const ops = binding('worker');
const errors = () => require('internal/worker/errors');
const inspection = () => require('internal/worker/inspection');

const STDIO = ['stdin', 'stdout', 'stderr'];

/** @type {Endpoint | undefined} */
let mainInbox;

/** The main thread has no control channel, and needs an inbox once there is another thread to write to it. */
function openMainInbox() {
  if (!identity.isMainThread || mainInbox !== undefined) return;
  mainInbox = new Endpoint(ops.mainInbox());
  mainInbox.onMessage = ([, ...args], endpoints) => require('internal/worker/thread_messages').answer(args, endpoints);
  mainInbox.setReceiving(true);
}

class Worker extends EventEmitter {
  /** @type {number | undefined} undefined once it has exited */
  #thread;
  #threadId;
  #program;
  #control;
  #public;
  #scope;
  #online = false;
  #referenced = true;
  /** For each standard stream, whether the program handles it itself. */
  #captured;
  /** @type {any[]} */
  #streams = [];
  /** @type {((fd: number) => (waiting: boolean) => void) | undefined} */
  #hold;
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #questions = new Map();
  #lastQuestion = 0;

  /**
   * @param {string | { href: string }} filename
   * @param {any} [options]
   */
  constructor(filename, options = {}) {
    super();
    const { thread: config, program, hasNoHeap } = readOptions(filename, options);
    const { thread, control, threadId } = ops.create(config);
    const [ours, theirs] = newChannel();
    this.#control = new Endpoint(control);
    this.#public = ours;
    this.#program = program;
    this.#captured = STDIO.map((name) => Boolean(options[name]));
    try {
      const { workerData } = options;
      const load = { ...program, threadId, workerData, hasStdin: this.#captured[0], data: identity.environmentData };
      this.#control.send(load, [theirs, ...(options.transferList ?? [])]);
    } catch (error) {
      dispose(thread);
      ours.close();
      throw error;
    }
    this.#thread = thread;
    this.#threadId = threadId;
    this.#listen();
    this.#scope = captureScope('WORKER', { hasRef: () => (this.#scope === null ? undefined : this.#referenced) });
    ours.announce(ours);
    this.#control.announce(this.#control);
    this.performance = { eventLoopUtilization: this.#eventLoopUtilization.bind(this) };
    if (hasNoHeap) ops.threadStop(thread);
    ops.threadStart(thread, program.threadName, (/** @type {any[]} */ ...[code, ranOutOfHeap, failure]) => {
      runInScope(this.#scope, this.#onExit, this, code, ranOutOfHeap || hasNoHeap, failure);
      destroyScope(this.#scope);
      this.#scope = null;
    });
    openMainInbox();
    if (program.entry.id !== undefined) return;
    process.nextTick(() => process.emit('worker', this));
    const announcements = hooks.isLoaded('diagnostics_channel') && require('diagnostics_channel');
    if (announcements) announcements.channel('worker_threads').publish({ worker: this });
  }

  #listen() {
    this.#control.onMessage = ([type, ...args]) => this.#onControl(type, args);
    this.#control.setReceiving(true);
    this.#public.onMessage = (value) => this.emit('message', value);
    this.#public.onMessageError = (error) => this.emit('messageerror', error);
    // Messages wait for a listener, which keeps even an unreferenced worker's parent alive.
    const follow = (/** @type {boolean} */ listening) => (/** @type {string} */ name) => {
      if (name !== 'message' || this.listenerCount(name) > 0) return;
      this.#public.setRef(listening);
      this.#public.setReceiving(listening);
    };
    this.on('newListener', follow(true)).on('removeListener', follow(false));
  }

  /** @type {(type: string, args: any[]) => void} */
  #onControl(type, [first, second, third]) {
    if (type === 'data') this.#stream(first).onData(second, third);
    else if (type === 'taken') this.#stream(first).onTaken(second);
    else if (type === 'answer') this.#onAnswer(first, second, third);
    else if (type === 'error') this.emit('error', this.#revive(first));
    else if (type === 'online') {
      this.#online = true;
      this.emit('online');
    }
  }

  /** @param {any} thrown */
  #revive(thrown) {
    if (thrown === undefined) return errors().ERR_WORKER_UNSERIALIZABLE_ERROR();
    return require('internal/worker/thrown').reviveThrown(thrown);
  }

  /** @type {(code: number, ranOutOfHeap: boolean, failure: string) => void} */
  #onExit(code, ranOutOfHeap, failure) {
    dispose(this.#thread);
    this.#thread = undefined;
    try {
      while (this.#public.deliverOne());
      while (this.#control.deliverOne());
    } finally {
      this.#release();
    }
    if (ranOutOfHeap) this.emit('error', errors().ERR_WORKER_OUT_OF_MEMORY());
    if (failure) this.emit('error', errors().ERR_WORKER_INIT_FAILED(failure));
    this.emit('exit', ranOutOfHeap ? 1 : code);
    this.removeAllListeners();
  }

  #release() {
    this.#threadId = -1;
    this.#public.setRef(false);
    this.#public.close();
    this.#control.close();
    this.#streams[0]?.onTaken(Number.POSITIVE_INFINITY);
    for (const stream of this.#streams.slice(1)) stream?.onData(null);
    for (const { reject } of this.#questions.values()) reject(errors().ERR_WORKER_NOT_RUNNING());
    this.#questions.clear();
  }

  /** @param {number} fd */
  #stream(fd) {
    if (this.#streams[fd] !== undefined) return this.#streams[fd];
    const { holdWhileWaiting, Inlet, Outlet } = require('internal/worker/stdio');
    this.#hold ??= holdWhileWaiting(this.#control);
    const stream = new (fd === 0 ? Outlet : Inlet)(this.#control, fd, this.#captured[fd] ? this.#hold(fd) : () => {});
    this.#streams[fd] = stream;
    if (stream instanceof Inlet && this.#threadId === -1) stream.onData(null);
    else if (!this.#captured[fd]) pipeQuietly(stream, process[STDIO[fd]]);
    return stream;
  }

  /**
   * Runs a function of internal/worker/inspection in the worker, between two of its callbacks.
   * @param {string} name
   * @param {...unknown} args
   * @returns {Promise<any>}
   */
  #ask(name, ...args) {
    if (this.#thread === undefined) return Promise.reject(errors().ERR_WORKER_NOT_RUNNING());
    const question = Promise.withResolvers();
    this.#questions.set(++this.#lastQuestion, question);
    this.#control.send(['question', this.#lastQuestion, name, args]);
    return question.promise;
  }

  /** @type {(id: number, failed: boolean, result: any) => void} */
  #onAnswer(id, failed, result) {
    const { resolve, reject } = this.#questions.get(id);
    this.#questions.delete(id);
    if (failed) reject(this.#revive(result));
    else resolve(result);
  }

  /** @type {(later?: any, earlier?: any) => object} */
  #eventLoopUtilization(later, earlier) {
    if (!this.#online || this.#thread === undefined) return { idle: 0, active: 0, utilization: 0 };
    const [age, idle] = ops.threadLoopTimes(this.#thread);
    return require('internal/perf/node_timing').utilizationOf(age, idle, later, earlier);
  }

  /** @type {(message: unknown, transferList?: unknown) => void} */
  postMessage(message, transferList) {
    if (this.#thread !== undefined) this.#public.send(message, readTransferList(transferList));
  }

  /** @returns {Promise<number | undefined>} */
  terminate() {
    if (this.#thread === undefined) return Promise.resolve(undefined);
    this.ref();
    ops.threadStop(this.#thread);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    this.#setRef(true);
  }

  unref() {
    this.#setRef(false);
  }

  /** @param {boolean} referenced */
  #setRef(referenced) {
    if (this.#thread === undefined) return;
    this.#referenced = referenced;
    ops.threadSetRef(this.#thread, referenced);
    this.#public.setRef(referenced);
  }

  get threadId() {
    return this.#threadId;
  }

  get threadName() {
    return this.#threadId === -1 ? null : this.#program.threadName;
  }

  get stdin() {
    return this.#captured[0] ? this.#stream(0) : null;
  }

  get stdout() {
    return this.#stream(1);
  }

  get stderr() {
    return this.#stream(2);
  }

  get resourceLimits() {
    return this.#threadId === -1 ? {} : { ...this.#program.resourceLimits };
  }

  /** @param {object} [options] */
  getHeapSnapshot(options) {
    const { readSnapshotOptions, streamOf } = require('internal/v8/heap_snapshot');
    return this.#ask('heapSnapshot', readSnapshotOptions(options)).then(streamOf);
  }

  getHeapStatistics() {
    return this.#ask('heapStatistics');
  }

  /** @param {{ user: number, system: number }} [previous] */
  cpuUsage(previous) {
    const since = inspection().readCpuUsage(previous);
    if (this.#thread === undefined) return Promise.reject(errors().ERR_WORKER_NOT_RUNNING());
    const [user, system] = ops.threadCpuTimes(this.#thread);
    return Promise.resolve({ user: user - since.user, system: system - since.system });
  }

  /** @param {object} [options] */
  startCpuProfile(options) {
    return inspection().startRemoteProfile('cpu', options, this.#ask.bind(this));
  }

  /** @param {object} [options] */
  startHeapProfile(options) {
    return inspection().startRemoteProfile('heap', options, this.#ask.bind(this));
  }
}

/**
 * Any number of workers may write to the parent's stream, which outlives them.
 * @type {(source: any, destination: any) => void}
 */
function pipeQuietly(source, destination) {
  const limit = destination.getMaxListeners();
  destination.setMaxListeners(0);
  source.pipe(destination, { end: false });
  destination.setMaxListeners(limit);
}

module.exports = { Worker };
