// ChildProcess: one started program, its pipes, and the events of its life.
'use strict';

const { channel, tracingChannel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { reportActiveResources } = require('internal/active_resources');
const { captureScope, destroyScope, runInScope } = require('internal/async_scope');
const { BarePipes, kBarePipes, socketOver } = require('internal/child_process/bare_pipes');
const { spawnError } = require('internal/child_process/errors');
const { signalName, signalNumber } = require('internal/child_process/signal_names');
const { expandStdio, toCommand } = require('internal/child_process/stdio');
const { errnos } = require('internal/errors/errno');
const { errnoError } = require('internal/errors/system');
const { dispose } = require('internal/resources');
const { validateArray, validateObject, validateOneOf, validateString } = require('internal/validators');

const ops = binding('child');
const created = channel('child_process');
/** @type {any} */
const spawning = tracingChannel('child_process.spawn');

/** The failures to start that are an 'error' event. The others are thrown. */
const EXPECTED_FAILURES = [errnos.EACCES, errnos.EAGAIN, errnos.EMFILE, errnos.ENFILE, errnos.ENOENT];

/** @type {Set<ProcessHandle>} */
const referenced = new Set();
reportActiveResources(() => Array.from(referenced, () => 'ProcessWrap'));

/** The streams that another child reads. @type {WeakSet<object>} */
const yielded = new WeakSet();

/** What a ChildProcess keeps in `_handle` until it exits. */
class ProcessHandle {
  id = 0;
  /** @type {any} */
  owner;
  /** @type {number | undefined} */
  pid;

  /** @param {number} signal */
  kill(signal) {
    return this.id === 0 ? errnos.ESRCH : ops.runningKill(this.id, signal);
  }

  ref() {
    if (this.id === 0) return;
    referenced.add(this);
    ops.runningSetRef(this.id, true);
  }

  unref() {
    if (referenced.delete(this)) ops.runningSetRef(this.id, false);
  }

  hasRef() {
    return referenced.has(this);
  }

  close() {
    referenced.delete(this);
    dispose(this.id);
    this.id = 0;
  }
}

/** @this {any} */
function ChildProcess() {
  EventEmitter.call(this);
  this._closesNeeded = 1;
  this._closesGot = 0;
  this.connected = false;
  this.signalCode = null;
  this.exitCode = null;
  this.killed = false;
  this.spawnfile = null;
  this._handle = new ProcessHandle();
  if (created.hasSubscribers) created.publish({ process: this });
}

/**
 * Counts the end of the program, of one of its outputs or of its channel. 'close' follows the last.
 * @param {any} child
 */
function countEnd(child) {
  if (++child._closesGot === child._closesNeeded) child.emit('close', child.exitCode, child.signalCode);
}

/**
 * Lets output that nobody reads flow away, so that its pipe closes.
 * @param {any} child
 */
function discardUnread(child) {
  if (child[kBarePipes] !== undefined) return;
  for (const stream of child.stdio ?? []) {
    if (stream?.readable && stream.listenerCount('readable') === 0 && !yielded.has(stream)) stream.resume();
  }
}

/**
 * @param {any} child
 * @param {number} status negative if the program never started
 * @param {number} signal
 */
function onExit(child, status, signal) {
  if (signal === 0) child.exitCode = status;
  else child.signalCode = signalName(signal);
  if (child[kBarePipes] === undefined) child.stdin?.destroy();
  else child[kBarePipes].closeInput();
  child._handle?.close();
  child._handle = null;
  if (status < 0) child.emit('error', spawnError(status, 'spawn', child.spawnfile, child.spawnargs));
  else child.emit('exit', child.exitCode, child.signalCode);
  process.nextTick(discardUnread, child);
  countEnd(child);
}

/**
 * Stops reading a socket that a child now reads.
 * @param {any} socket
 */
function yieldToChild(socket) {
  yielded.add(socket);
  if (!socket._handle?.reading) return;
  require('internal/net/socket_state').stopReading(socket);
  socket.pause();
  socket._readableState.reading = false;
}

/**
 * Returns the parent's stream for one of the child's descriptors, or null.
 * @type {(child: any, entry: any, fd: number, index: number, serialization: string) => any}
 */
function openStream(child, entry, fd, index, serialization) {
  if (fd < 0) {
    if (typeof entry === 'object' && entry.fd === undefined) yieldToChild(entry);
    return null;
  }
  if (index > 0 || entry === 'ipc') child._closesNeeded++;
  if (entry === 'ipc') {
    require('internal/child_process/channel').attachChannel(child, fd, serialization, () => countEnd(child));
    return null;
  }
  const socket = socketOver(fd, index > 0);
  return index > 0 ? socket.on('close', () => countEnd(child)) : socket;
}

/**
 * Returns the entries of stdio, and what Go needs to start the program.
 * @param {any} request
 */
function prepareCommand(request) {
  const { serialization = 'json', envPairs, args, file } = request;
  const entries = expandStdio(request.stdio || 'pipe');
  validateOneOf(request.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
  if (envPairs !== undefined) validateArray(envPairs, 'options.envPairs');
  validateString(file, 'options.file');
  if (args !== undefined) validateArray(args, 'options.args');
  const ipc = entries.indexOf('ipc');
  const added = ipc < 0 ? [] : [`NODE_CHANNEL_FD=${ipc}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`];
  return { entries, command: toCommand(request, entries, added) };
}

/** @type {(child: any, errno: number, pipes: number[]) => void} */
function failToStart(child, errno, pipes) {
  if (spawning.hasSubscribers) spawning.error.publish({ process: child, error: errnoError(errno, 'spawn') });
  const isExpected = EXPECTED_FAILURES.includes(errno);
  if (!isExpected || errno === errnos.EMFILE || errno === errnos.ENFILE) {
    for (const fd of pipes.splice(0)) if (fd >= 0) require('fs').closeSync(fd);
  }
  if (isExpected) {
    process.nextTick(onExit, child, errno, 0);
    return;
  }
  child._handle = null;
  throw errnoError(errno, 'spawn');
}

/** @type {ThisType<any> & Record<string | symbol, any>} */
const methods = {
  /** @param {any} options */
  spawn(options) {
    validateObject(options, 'options');
    const request = { __proto__: null, ...options };
    const { entries, command } = prepareCommand(request);
    this.spawnfile = request.file;
    this.spawnargs = request.args ?? [];
    if (spawning.hasSubscribers) spawning.start.publish({ process: this, options });
    const scope = captureScope('PROCESSWRAP', this._handle);
    const { errno, child, pid, pipes } = ops.spawn(
      command,
      (/** @type {number} */ status, /** @type {number} */ signal) => {
        runInScope(scope, onExit, undefined, this, status, signal);
        destroyScope(scope);
      },
    );
    if (errno === 0) {
      referenced.add(Object.assign(this._handle, { id: child, pid, owner: this }));
      if (spawning.hasSubscribers) spawning.end.publish({ process: this });
      process.nextTick(() => this.emit('spawn'));
    } else {
      failToStart(this, errno, pipes);
    }
    this.pid = this._handle.pid;
    if (pipes.length === 0) return errno;
    if (errno === 0 && request[kBarePipes]) {
      new BarePipes(this, pipes, countEnd);
      return errno;
    }
    const streams = entries.map((entry, i) => openStream(this, entry, pipes[i], i, request.serialization));
    [this.stdin, this.stdout, this.stderr] = streams;
    this.stdio = streams;
    return errno;
  },

  /** @param {string | number} [signal] */
  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : signalNumber(signal);
    const status = this._handle?.kill(number) ?? errnos.ESRCH;
    if (status === 0) this.killed = true;
    else if (status !== errnos.ESRCH) this.emit('error', errnoError(status, 'kill'));
    return status === 0;
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },

  ref() {
    this._handle?.ref();
  },

  unref() {
    this._handle?.unref();
  },
};

Object.setPrototypeOf(ChildProcess, EventEmitter);
Object.assign(Object.setPrototypeOf(ChildProcess.prototype, EventEmitter.prototype), methods);

const runningChildren = () => Array.from(referenced, ({ owner }) => owner);

module.exports = { ChildProcess: /** @type {any} */ (ChildProcess), runningChildren };
