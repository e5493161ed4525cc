// The cluster module as the primary sees it.
'use strict';

const EventEmitter = require('events');
const { Link } = require('internal/cluster/link');
const { Worker } = require('internal/cluster/worker');

const SCHED_NONE = 1;
const SCHED_RR = 2;

/** @type {any} */
const cluster = Object.assign(new EventEmitter(), {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
  workers: {},
  settings: {},
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
});

/** @type {WeakMap<object, Link>} */
const links = new WeakMap();

/**
 * The open sockets, by the key that workers know them by.
 * @type {Map<string, any>}
 */
const listeners = new Map();

/** @type {Function[]} */
const awaitingNoWorkers = [];

/**
 * Fixed by the first setup.
 * @type {number | undefined}
 */
let policy;
let lastId = 0;

/** @type {(worker: any, name: string, ...args: unknown[]) => void} */
function announce(worker, name, ...args) {
  worker.emit(name, ...args);
  cluster.emit(name, worker, ...args);
}

/** @type {(link: Link, key: string) => void} */
function leave(link, key) {
  const listener = listeners.get(key);
  listener?.remove(link);
  if (listener?.members.size === 0) listeners.delete(key);
}

/** @param {any} worker */
function leaveAll(worker) {
  for (const key of listeners.keys()) leave(links.get(worker), key);
}

/** @type {(query: any, key: string) => any} */
function openListener(query, key) {
  const { RoundRobinListener, SharedListener, isDatagram } = require('internal/cluster/listeners');
  const place = { ...query };
  if (query.port < 0 && typeof query.address === 'string' && !query.address.startsWith('\0')) {
    // A socket's path is limited to about 100 bytes, so the shorter spelling is the safer.
    const relative = require('path').relative(process.cwd(), query.address);
    if (relative.length < query.address.length) place.address = relative;
  }
  return policy === SCHED_RR && !isDatagram(query) ? new RoundRobinListener(place, key) : new SharedListener(place);
}

/**
 * What each message from a worker does.
 * @type {Record<string, (worker: any, message: any, link: Link) => void>}
 */
const acts = {
  online(worker) {
    worker.state = 'online';
    announce(worker, 'online');
  },

  queryServer(worker, query, link) {
    if (worker.exitedAfterDisconnect) return;
    const key = [query.address, query.port, query.addressType, query.fd, query.port === 0 ? query.index : ''].join(':');
    const known = listeners.get(key);
    // A worker that asks twice for one address binds it again, and so hears that it is in use.
    const listener = known === undefined || known.members.has(link) ? openListener(query, key) : known;
    if (listener.errno !== 0) {
      link.reply(query, { errno: listener.errno, key });
      return;
    }
    const ownKey = known === undefined || listener === known ? key : `${key}:${worker.id}:${query.seq}`;
    listeners.set(ownKey, listener);
    const { handle, sockname } = listener.add(link);
    link.reply(query, { errno: 0, key: ownKey, data: listener.data, sockname }, handle);
  },

  listening(worker, { addressType, address, port, fd }) {
    worker.state = 'listening';
    announce(worker, 'listening', { addressType, address, port, fd });
  },

  close: (_worker, { key }, link) => leave(link, key),

  exitedAfterDisconnect(worker, message, link) {
    worker.exitedAfterDisconnect = true;
    link.reply(message);
  },
};

/** @param {any} worker */
function forget(worker) {
  delete cluster.workers[worker.id];
  if (Object.keys(cluster.workers).length === 0) for (const callback of awaitingNoWorkers.splice(0)) callback();
}

/**
 * A worker is gone once it has both exited and disconnected, which happen in either order.
 * @param {any} worker
 */
function followToEnd(worker) {
  worker.process.once('disconnect', () => {
    for (const listener of listeners.values()) listener.abandon?.(links.get(worker));
    leaveAll(worker);
    if (worker.isDead()) forget(worker);
    worker.exitedAfterDisconnect ??= false;
    worker.state = 'disconnected';
    announce(worker, 'disconnect');
  });
  worker.process.once('exit', (/** @type {number | null} */ code, /** @type {string | null} */ signal) => {
    leaveAll(worker);
    if (!worker.isConnected()) forget(worker);
    worker.exitedAfterDisconnect ??= false;
    worker.state = 'dead';
    announce(worker, 'exit', code, signal);
  });
}

/** @param {object} [options] */
cluster.setupPrimary = function setupPrimary(options) {
  const [, exec, ...args] = process.argv;
  const settings = { args, exec, execArgv: process.execArgv, silent: false, ...cluster.settings, ...options };
  cluster.settings = settings;
  policy ??= cluster.schedulingPolicy;
  process.nextTick(() => cluster.emit('setup', settings));
};
cluster.setupMaster = cluster.setupPrimary;

/** @param {Record<string, string>} [env] */
cluster.fork = function fork(env) {
  cluster.setupPrimary();
  const id = ++lastId;
  const { exec, args, execArgv, cwd, serialization, silent, stdio, uid, gid, windowsHide } = cluster.settings;
  const options = { execArgv, cwd, serialization, silent, stdio, uid, gid, windowsHide };
  const child = require('child_process').fork(exec, args, {
    ...options,
    env: { ...process.env, ...env, NODE_UNIQUE_ID: `${id}` },
  });
  const worker = new Worker({ id, process: child });
  const link = new Link(
    child,
    (message) => Object.hasOwn(acts, message.act) && acts[message.act](worker, message, link),
  );
  links.set(worker, link);
  worker.on('message', (/** @type {unknown[]} */ ...received) => cluster.emit('message', worker, ...received));
  followToEnd(worker);
  cluster.workers[id] = worker;
  process.nextTick(() => cluster.emit('fork', worker));
  return worker;
};

/** @param {Function} [callback] runs once no worker is left */
cluster.disconnect = function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback !== 'function') return;
  if (workers.length === 0) process.nextTick(callback);
  else awaitingNoWorkers.push(callback);
};

Worker.prototype.disconnect = function disconnect() {
  this.exitedAfterDisconnect = true;
  links.get(this)?.send({ act: 'disconnect' });
  leaveAll(this);
  forget(this);
  return this;
};

/** @param {string} [signal] */
Worker.prototype.destroy = function destroy(signal) {
  this.process.kill(signal || 'SIGTERM');
};

module.exports = cluster;
