// socket.connect(): checks the options, resolves the host and tries its addresses.
'use strict';

const { channel } = require('diagnostics_channel');
const { clearTimeout, setTimeout } = require('timers');
const { ERR_INVALID_ARG_TYPE, ERR_MISSING_ARGS } = require('internal/errors');
const { errnos } = require('internal/errors/errno');
const { addressError } = require('internal/errors/system');
const { normalizeArgs } = require('internal/net/arguments');
const { ERR_INVALID_ADDRESS_FAMILY, ERR_INVALID_IP_ADDRESS, ERR_IP_BLOCKED } = require('internal/net/errors');
const selection = require('internal/net/family_selection');
const { isIP } = require('internal/net/ip');
const { applySocketOptions, attachHandle, kState } = require('internal/net/socket_state');
const { Pipe, TCP } = require('internal/net/stream_handle');
const validators = require('internal/validators');
const { startSpan } = require('internal/perf/feed');

/** @typedef {{ address: string, family: number }} Candidate */

const clientChannel = channel('net.client.socket');

/** A socket's method that makes the handle to connect, for sockets that put a layer over it. */
const kCreateHandle = Symbol('createHandle');

/**
 * Checks the options of a TCP connection, and fills in their defaults.
 * @param {any} options
 */
function readTarget(options) {
  const { localAddress, localPort, port, autoSelectFamily, autoSelectFamilyAttemptTimeout: timeout } = options;
  const host = options.host || 'localhost';
  validators.validateString(host, 'options.host');
  if (localAddress && !isIP(localAddress)) throw ERR_INVALID_IP_ADDRESS(localAddress);
  if (localPort) validators.validateNumber(localPort, 'options.localPort');
  if (port !== undefined && typeof port !== 'number' && typeof port !== 'string') {
    throw ERR_INVALID_ARG_TYPE('options.port', ['number', 'string'], port);
  }
  if (autoSelectFamily !== undefined && autoSelectFamily !== null) {
    validators.validateBoolean(autoSelectFamily, 'options.autoSelectFamily');
  }
  return {
    host,
    port: port === undefined ? 0 : validators.validatePort(port),
    localAddress,
    localPort,
    triesAll: autoSelectFamily ?? selection.getDefaultAutoSelectFamily(),
    attemptTimeout: selection.validateAttemptTimeout(
      timeout ?? selection.getDefaultAutoSelectFamilyAttemptTimeout(),
      'options.autoSelectFamilyAttemptTimeout',
    ),
  };
}

/** @param {Candidate} candidate */
const isUsable = ({ address, family }) =>
  typeof address === 'string' && isIP(address) !== 0 && (family === 4 || family === 6);

/**
 * Drops repeats, and alternates the families, beginning with that of the first address.
 * @param {Candidate[]} candidates
 */
function interleaveFamilies(candidates) {
  const distinct = [...new Map(candidates.map((candidate) => [candidate.address, candidate])).values()];
  const preferred = distinct.filter(({ family }) => family === distinct[0].family);
  const others = distinct.filter(({ family }) => family !== distinct[0].family);
  const woven = preferred.flatMap((candidate, i) => (i < others.length ? [candidate, others[i]] : [candidate]));
  return woven.concat(others.slice(preferred.length));
}

/** One call of connect(). Every address is tried on the same handle, which keeps its settings. */
class Dialer {
  #socket;
  #span = startSpan('net', 'connect');
  /** @type {ReturnType<typeof readTarget>} */
  #target;
  /** @type {Candidate[]} */
  #untried = [];
  /** @type {CodedError[]} */
  #failures = [];
  /** @type {string[] | undefined} */
  #attempted;
  #timer;

  /** @param {any} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  get #wanted() {
    return this.#socket.connecting && this.#socket[kState].dialer === this;
  }

  cancel() {
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#socket[kState].dialer = undefined;
  }

  /** @param {string} path */
  dialPath(path) {
    validators.validateString(path, 'options.path');
    const finish = (/** @type {number} */ status) => {
      if (!this.#wanted) return;
      if (status === 0) this.#succeed();
      else this.#socket.destroy(addressError(status, 'connect', path));
    };
    try {
      const status = this.#socket._handle.connect({ oncomplete: finish }, path);
      if (status) process.nextTick(finish, status);
    } catch (refusal) {
      this.#socket.destroy(refusal);
    }
  }

  /** @param {any} options */
  dialHost(options) {
    this.#target = readTarget(options);
    const { host } = this.#target;
    const family = isIP(host);
    if (family === 0) {
      this.#resolve(options);
    } else {
      this.#untried = [{ address: host, family }];
      process.nextTick(() => this.#tryNext());
    }
  }

  /** @param {any} options */
  #resolve({ lookup, family, hints }) {
    if (lookup !== undefined && lookup !== null) validators.validateFunction(lookup, 'options.lookup');
    const dns = require('dns');
    const { host, localAddress, triesAll } = this.#target;
    const query = { family: { IPv4: 4, IPv6: 6 }[family] ?? family, hints: hints || 0 };
    if (query.family !== 4 && query.family !== 6) {
      query.hints ||= dns.ADDRCONFIG;
      if (triesAll && !localAddress) query.all = true;
    }
    this.#socket._host = host;
    (lookup ?? dns.lookup)(host, query, (/** @type {Error} */ error, /** @type {any} */ address, found) => {
      if (error || !query.all) this.#onResolved(error, [{ address, family: found }]);
      else this.#onResolved(null, Array.isArray(address) && address.length > 0 ? address : [{}]);
    });
  }

  /**
   * @param {Error | null} error
   * @param {any[]} candidates
   */
  #onResolved(error, candidates) {
    const socket = this.#socket;
    const { host, port } = this.#target;
    for (const { address, family } of candidates) {
      socket.emit('lookup', error, address, family, host);
      if (!this.#wanted) return;
    }
    this.#untried = error ? [] : interleaveFamilies(candidates.filter(isUsable));
    if (this.#untried.length > 1) this.#attempted = socket.autoSelectFamilyAttemptedAddresses = [];
    if (this.#untried.length > 0) {
      this.#tryNext();
      return;
    }
    const { address, family } = candidates[0];
    const hasAddress = typeof address === 'string' && isIP(address) !== 0;
    const cause =
      error || (hasAddress ? ERR_INVALID_ADDRESS_FAMILY(family, host, port) : ERR_INVALID_IP_ADDRESS(address));
    // A lookup may answer at once, before the caller listens for errors.
    process.nextTick(() => socket.destroy(cause));
  }

  #tryNext() {
    if (!this.#wanted) return;
    const candidate = this.#untried.shift();
    try {
      this.#attempt(candidate);
    } catch (error) {
      if (error?.code !== 'ERR_ACCESS_DENIED') throw error;
      this.#fail(Object.assign(error, { syscall: 'connect' }));
    }
  }

  /** @param {Candidate} candidate */
  #attempt({ address, family }) {
    const socket = this.#socket;
    const { port, attemptTimeout } = this.#target;
    const obstacle = this.#bindLocalEnd(family) ?? this.#checkBlockList(address, family);
    if (obstacle) return this.#fail(obstacle);
    socket.emit('connectionAttempt', address, port, family);
    if (!this.#wanted) return;
    this.#attempted?.push(`${address}:${port}`);

    const failWith = (/** @type {number} */ status, /** @type {string} */ local) => {
      const error = addressError(status, 'connect', address, port, local);
      socket.emit('connectionAttemptFailed', address, port, family, error);
      this.#fail(error);
    };
    const oncomplete = (/** @type {number} */ outcome) => {
      if (!this.#wanted) return;
      if (outcome === 0) this.#succeed();
      else failWith(outcome, this.#describeChosenEnd());
    };
    const status = socket._handle.connect({ oncomplete }, address, port);
    if (status) return failWith(status, `${socket.localAddress}:${socket.localPort}`);
    if (this.#untried.length === 0) return;
    this.#timer = setTimeout(() => {
      socket.emit('connectionAttemptTimeout', address, port, family);
      this.#fail(addressError(errnos.ETIMEDOUT, 'connect', address, port));
    }, attemptTimeout);
  }

  #describeChosenEnd() {
    const { localAddress, localPort } = this.#target;
    return localAddress && localPort ? `${localAddress}:${localPort}` : undefined;
  }

  /** @param {number} family */
  #bindLocalEnd(family) {
    const { localAddress, localPort } = this.#target;
    if (!localAddress && !localPort) return undefined;
    const address = localAddress || (family === 4 ? '0.0.0.0' : '::');
    const status = isIP(address) === family ? this.#socket._handle.bind(address, localPort & 0xffff) : errnos.EINVAL;
    return status ? addressError(status, 'bind', address, localPort) : undefined;
  }

  /** @type {(address: string, family: number) => CodedError | undefined} */
  #checkBlockList(address, family) {
    return this.#socket[kState].blockList?.check(address, `ipv${family}`) ? ERR_IP_BLOCKED(address) : undefined;
  }

  /** @param {CodedError} error */
  #fail(error) {
    if (!this.#wanted) return;
    const socket = this.#socket;
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    if (error.syscall === 'connect' && this.#describeChosenEnd()) {
      Object.assign(error, { localAddress: this.#target.localAddress, localPort: this.#target.localPort });
    }
    const failures = this.#failures;
    failures.push(error);
    if (this.#untried.length > 0) {
      socket._handle.abandonConnect();
      socket._sockname = null;
      this.#tryNext();
    } else {
      socket.destroy(this.#attempted ? Object.assign(new AggregateError(failures), { code: failures[0].code }) : error);
    }
  }

  #succeed() {
    const socket = this.#socket;
    this.cancel();
    socket.connecting = false;
    socket._sockname = null;
    socket._unrefTimer();
    applySocketOptions(socket);
    if (this.#span && socket.remotePort) this.#span({ host: socket.remoteAddress, port: socket.remotePort });
    socket.emit('connect');
    socket.emit('ready');
    // Reading notices the peer's end even if the program never listens for data.
    if (!socket.isPaused()) socket.read(0);
  }
}

/**
 * @param {any} socket
 * @param {any[]} args
 */
function connectSocket(socket, args) {
  const [options, callback] = normalizeArgs(args);
  if (clientChannel.hasSubscribers) clientChannel.publish({ socket });
  if (callback !== null) socket.once('connect', callback);
  if (options.port === undefined && (options.path ?? null) === null)
    throw ERR_MISSING_ARGS(['options', 'port', 'path']);

  const state = socket[kState];
  state.endedByPeer = false;
  if (socket.destroyed) socket._handle = socket._peername = socket._sockname = null;
  if (!socket._handle) {
    const handle = options.path ? new Pipe() : new TCP();
    socket._undestroy();
    attachHandle(socket, socket[kCreateHandle]?.(handle) ?? handle);
  }
  socket._unrefTimer();
  socket.connecting = true;
  const dialer = new Dialer(socket);
  state.dialer?.cancel();
  state.dialer = dialer;
  if (options.path) dialer.dialPath(options.path);
  else dialer.dialHost(options);
}

module.exports = { connectSocket, kCreateHandle };
