// The cluster module as a worker sees it.
'use strict';

const EventEmitter = require('events');
const { Link } = require('internal/cluster/link');
const { Worker } = require('internal/cluster/worker');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { clearInterval, setInterval } = require('timers');

/** @type {any} */
const cluster = Object.assign(new EventEmitter(), {
  isWorker: true,
  isMaster: false,
  isPrimary: false,
  worker: null,
  Worker,
});

/**
 * The handles that came from the primary, by key.
 * @type {Map<string, any>}
 */
const handles = new Map();

/**
 * Numbers the servers on one address, so that the nth listen(0) of every worker gets the same port.
 * @type {Map<string, { next: number, open: number }>}
 */
const counters = new Map();

/** @type {Link} */
let link;

/** Stands in for a listening socket whose connections the primary accepts. */
class RemoteListener {
  /** @type {any} */
  owner;
  /** @type {any} */
  onconnection;
  #keepAlive = setInterval(() => {}, TIMEOUT_MAX);

  /** @param {object} [sockname] */
  constructor(sockname) {
    if (sockname === undefined) return;
    this.getsockname = (/** @type {object} */ out) => {
      Object.assign(out, sockname);
      return 0;
    };
  }

  listen() {
    return 0;
  }

  ref() {
    this.#keepAlive.ref();
  }

  unref() {
    this.#keepAlive.unref();
  }

  /** @param {Function} [callback] */
  close(callback) {
    clearInterval(this.#keepAlive);
    if (callback) process.nextTick(callback);
  }
}

/**
 * Makes closing a handle tell the primary.
 * @type {(handle: any, key: string, onClose: () => void) => any}
 */
function track(handle, key, onClose) {
  const { close } = handle;
  handles.set(key, handle);
  handle.close = (/** @type {Function} */ callback) => {
    handle.close = close;
    handles.delete(key);
    link.send({ act: 'close', key });
    onClose();
    handle.close(callback);
  };
  return handle;
}

/**
 * @param {string} address
 * @returns {[index: number, release: () => void]}
 */
function takeIndex(address) {
  const counter = counters.get(address) ?? { next: 0, open: 0 };
  counters.set(address, counter);
  counter.open++;
  return [counter.next++, () => --counter.open === 0 && counters.delete(address)];
}

/** @type {(owner: any, place: any, callback: (errno: number, handle?: any) => void) => void} */
cluster._getServer = (owner, place, callback) => {
  const { port, addressType, fd } = place;
  const isPath = port < 0 && typeof place.address === 'string' && !place.address.startsWith('\0');
  const address = isPath ? require('path').resolve(place.address) : place.address;
  const [index, release] = takeIndex([address, port, addressType, fd].join(':'));
  const query = { ...place, act: 'queryServer', address, index, data: owner._getServerData?.() };
  const onListening = () => {
    cluster.worker.state = 'listening';
    link.send({ act: 'listening', address, addressType, fd, port: owner.address()?.port || port });
  };
  owner.once('listening', onListening);
  link.send(query, undefined, ({ errno, key, data, sockname }, shared) => {
    if (errno) {
      release();
      owner.off('listening', onListening);
      callback(errno);
      return;
    }
    if (data) owner._setServerData?.(data);
    callback(0, track(shared ?? new RemoteListener(sockname), key, release));
  });
};

/** @type {(offer: any, connection: any) => void} */
function considerConnection(offer, connection) {
  const listener = handles.get(offer.key);
  const server = listener?.owner;
  const isFull = server?._connections >= (server?.maxConnections ?? Number.POSITIVE_INFINITY);
  const accepted = Boolean(server && connection && (!isFull || server.dropMaxConnection));
  link.reply(offer, { accepted });
  if (accepted) listener.onconnection(0, connection);
  else connection?.close();
}

/**
 * Closes the shared servers, and calls back once their connections have ended.
 * @param {() => void} callback
 */
function closeServers(callback) {
  cluster.worker.exitedAfterDisconnect = true;
  let open = handles.size + 1;
  const countDown = () => --open === 0 && callback();
  for (const handle of [...handles.values()]) (handle.owner?.close ? handle.owner : handle).close(countDown);
  countDown();
}

const hangUp = () => process.connected && process.disconnect();

/** Tells the primary that what follows is on purpose, and then disconnects. */
const takeLeave = () => link.send({ act: 'exitedAfterDisconnect' }, undefined, hangUp);

cluster._setupWorker = () => {
  const worker = new Worker({ id: Number(process.env.NODE_UNIQUE_ID), process, state: 'online' });
  cluster.worker = worker;
  require('internal/net/sharing').cluster = cluster;
  link = new Link(process, (message, handle) => {
    if (message.act === 'newconn') considerConnection(message, handle);
    else if (message.act === 'disconnect') closeServers(hangUp);
  });
  process.once('disconnect', () => {
    worker.emit('disconnect');
    // The primary has died, or cut the channel.
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  link.send({ act: 'online' });
};

Worker.prototype.disconnect = function disconnect() {
  if (this.state !== 'disconnecting' && this.state !== 'destroying') {
    this.state = 'disconnecting';
    closeServers(takeLeave);
  }
  return this;
};

Worker.prototype.destroy = function destroy() {
  if (this.state === 'destroying') return;
  this.exitedAfterDisconnect = true;
  if (!this.isConnected()) process.exit(0);
  this.state = 'destroying';
  process.once('disconnect', () => process.exit(0));
  takeLeave();
};

module.exports = cluster;
