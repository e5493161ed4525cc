// server.listen(): reads its many forms, and finds or makes the handle to listen on.
'use strict';

const { tracingChannel } = require('diagnostics_channel');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { errnos } = require('internal/errors/errno');
const { addressError, errnoError, listenError } = require('internal/errors/system');
const { isSocketPath, normalizeArgs } = require('internal/net/arguments');
const { ERR_SERVER_ALREADY_LISTEN } = require('internal/net/errors');
const { BindFlags } = require('internal/net/handle');
const sharing = require('internal/net/sharing');
const { Pipe, TCP, adoptDescriptor, descriptorType } = require('internal/net/stream_handle');
const { validateAbortSignal, validatePort } = require('internal/validators');

/**
 * Where to listen, in the form that a cluster's primary is asked in. A path has -1 as its port and type.
 * @typedef {object} Place
 * @property {string | null} address
 * @property {number | null} port
 * @property {number | null} addressType
 * @property {number} [fd]
 * @property {number} [flags]
 * @property {number} [backlog]
 * @property {boolean} [readableAll]
 * @property {boolean} [writableAll]
 */

const DEFAULT_BACKLOG = 511;
const LINK_LOCAL = /^fe[89ab][\da-f]:/i;

/** Counts listen() and close() calls, so that a late answer to an earlier one is dropped. */
const kGeneration = Symbol('generation');

/** @type {any} */
const tracing = tracingChannel('net.server.listen');

/**
 * Returns a bound handle, or an errno. With no address it takes every one, of both families if it can.
 * @type {(address: string | null, port: number, addressType: number, fd?: number, flags?: number) => any}
 */
function createServerHandle(address, port, addressType, fd, flags = 0) {
  if (typeof fd === 'number' && fd >= 0) {
    const type = descriptorType(fd);
    return type === 'UDP' ? errnos.EINVAL : adoptDescriptor(fd, true, type);
  }
  const handle = port === -1 && addressType === -1 ? new Pipe(false, undefined, 'PIPESERVERWRAP') : new TCP(true);
  let status = errnos.EINVAL;
  try {
    status = handle.bind(address || '::', port || 0, flags);
    if (status && !address && status !== errnos.EADDRINUSE) status = handle.bind('0.0.0.0', port || 0, flags);
  } finally {
    if (status) handle.close();
  }
  return status || handle;
}

/**
 * @param {any} server
 * @param {CodedError} error
 */
function reportFailure(server, error) {
  if (tracing.hasSubscribers) tracing.error.publish({ server, error });
  process.nextTick(() => server.emit('error', error));
}

/**
 * @param {any} server
 * @param {any} handle
 * @param {Place} place
 */
function startListening(server, handle, { address, port, addressType, fd, backlog }) {
  const isWildcard = !address && typeof fd !== 'number' && port !== -1;
  let status = handle;
  if (typeof handle !== 'number') {
    server._handle = handle;
    server._watchHandle();
    status = handle.listen(backlog || DEFAULT_BACKLOG);
  }
  if (status) {
    server._handle?.close();
    server._handle = null;
    const wildcard = status === errnos.EADDRINUSE ? '::' : '0.0.0.0';
    reportFailure(server, listenError(status, 'listen', isWildcard ? wildcard : address, port));
    return;
  }
  if (tracing.hasSubscribers) tracing.asyncEnd.publish({ server });
  const local = {};
  if (isWildcard && handle.getsockname?.(local) === 0) {
    server._connectionKey = `${local.family.at(-1)}:${local.address}:${port}`;
  } else {
    server._connectionKey = `${addressType}:${address}:${port}`;
  }
  if (server._unref) server.unref();
  process.nextTick(() => server._handle && server.emit('listening'));
}

/** @type {(server: any, place: Place, exclusive: boolean) => void} */
function listenAt(server, place, exclusive) {
  const { address, port, addressType, fd, flags } = place;
  if (exclusive || sharing.cluster === undefined) {
    let handle;
    try {
      handle = createServerHandle(address, port, addressType, fd, flags);
    } catch (refusal) {
      reportFailure(server, refusal);
      return;
    }
    startListening(server, handle, place);
    return;
  }
  const generation = server[kGeneration];
  sharing.cluster._getServer(server, place, (/** @type {number} */ status, /** @type {any} */ handle) => {
    if (generation !== server[kGeneration]) handle?.close();
    else if (status) server.emit('error', addressError(status, 'bind', address, port));
    else startListening(server, handle, place);
  });
}

/** @type {(server: any, options: any, backlog: number) => void} */
function listenOnPort(server, options, backlog) {
  const port = validatePort(options.port, 'options.port');
  const reusePort = options.reusePort === true;
  const flags = (options.ipv6Only === true ? BindFlags.IPV6_ONLY : 0) | (reusePort ? BindFlags.REUSE_PORT : 0);
  const exclusive = reusePort || Boolean(options.exclusive);
  if (!options.host) {
    listenAt(server, { address: null, port, addressType: 4, flags: flags & BindFlags.REUSE_PORT, backlog }, exclusive);
    return;
  }
  const generation = server[kGeneration];
  require('dns').lookup(options.host, { all: true }, (/** @type {Error} */ error, /** @type {any[]} */ found) => {
    if (generation !== server[kGeneration]) return;
    if (error) {
      server.emit('error', error);
      return;
    }
    // A link-local address cannot be bound without its zone.
    const { address, family } = found.find((entry) => !LINK_LOCAL.test(entry.address)) ?? found[0];
    listenAt(server, { address, port, addressType: family, flags, backlog }, exclusive);
  });
}

/** @type {(server: any, options: any, backlog: number) => void} */
function listenOnPath(server, options, backlog) {
  const { path, readableAll, writableAll } = options;
  if (path[0] === '\0' && (readableAll || writableAll)) {
    // The misspelling is Node's.
    const reason = 'can not set readableAll or writableAllt to true when path is abstract unix socket';
    throw ERR_INVALID_ARG_VALUE('options', options, reason);
  }
  server._pipeName = path;
  listenAt(server, { address: path, port: -1, addressType: -1, backlog, readableAll, writableAll }, options.exclusive);
  const bits = (readableAll === true ? 0o444 : 0) | (writableAll === true ? 0o222 : 0);
  const status = bits && server._handle?.addPermissions?.(bits);
  if (!status) return;
  server._handle.close();
  server._handle = null;
  throw errnoError(status, 'uv_pipe_chmod');
}

/**
 * Closes a server or UDP socket when a signal aborts.
 * @param {any} owner
 * @param {any} signal
 * @param {() => void} close
 */
function closeOnAbort(owner, signal, close) {
  if (signal.aborted) {
    process.nextTick(close);
    return;
  }
  const subscription = require('internal/events/abort_listener').addAbortListener(signal, close);
  owner.once('close', () => subscription[Symbol.dispose]());
}

/** @param {unknown} value */
const asBacklog = (value) => Math.max(Number(value) || 0, 0);

/**
 * @param {any} server
 * @param {any[]} args
 */
function listen(server, args) {
  const [given, callback] = normalizeArgs(args);
  if (server._handle) throw ERR_SERVER_ALREADY_LISTEN();
  if (tracing.hasSubscribers) tracing.asyncStart.publish({ server, options: given });
  if (callback !== null) server.once('listening', callback);
  server[kGeneration]++;

  const options = given._handle || given.handle || given;
  const backlog = options.backlog || asBacklog(args[1]) || asBacklog(args[2]);
  if (options instanceof TCP || options instanceof Pipe) {
    startListening(server, options, { address: null, port: -1, addressType: -1, backlog });
    return;
  }
  validateAbortSignal(options.signal, 'options.signal');
  if (options.signal) closeOnAbort(server, options.signal, () => server.close());

  const wantsAnyPort =
    args.length === 0 || typeof args[0] === 'function' || ('port' in options && (options.port ?? null) === null);
  if (typeof options.fd === 'number' && options.fd >= 0) {
    listenAt(server, { address: null, port: null, addressType: null, fd: options.fd, backlog }, false);
  } else if (wantsAnyPort) {
    listenOnPort(server, { ...options, port: 0 }, backlog);
  } else if (typeof options.port === 'number' || typeof options.port === 'string') {
    listenOnPort(server, options, backlog);
  } else if (isSocketPath(options.path)) {
    listenOnPath(server, options, backlog);
  } else {
    const hasPlace = 'port' in options || 'path' in options;
    throw ERR_INVALID_ARG_VALUE('options', options, hasPlace ? undefined : 'must have the property "port" or "path"');
  }
}

module.exports = { closeOnAbort, createServerHandle, kGeneration, listen };
