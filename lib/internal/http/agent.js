// http.Agent: limits, queues and reuses the sockets of client requests.
'use strict';

const EventEmitter = require('events');
const net = require('net');
const { bare } = require('internal/http/client_options');
const { debug } = require('internal/http/common');
const { getOption } = require('internal/options');
const { extend } = require('internal/util/extend');
const { validateNumber, validateOneOf, validateString } = require('internal/validators');

const kProxy = Symbol('proxy');
/** On a request that waits: the options to connect with. */
const kQueuedOptions = Symbol('queuedOptions');
/** On a pooled socket: what its handle did with data before. */
const kOnData = Symbol('onData');

/**
 * @this {any}
 * @param {any} [given]
 */
function Agent(given) {
  if (!(this instanceof /** @type {any} */ (Agent))) return new /** @type {any} */ (Agent)(given);
  EventEmitter.call(this);
  // A request's path must never be taken for the path of a Unix socket.
  const options = bare(given, { path: null });
  const { maxTotalSockets, agentKeepAliveTimeoutBuffer: grace } = options;
  options.noDelay ??= true;
  validateOneOf(options.scheduling || 'lifo', 'scheduling', ['fifo', 'lifo']);
  if (maxTotalSockets !== undefined) validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
  Object.assign(this, {
    options,
    defaultPort: options.defaultPort || 80,
    protocol: options.protocol || 'http:',
    requests: { __proto__: null },
    sockets: { __proto__: null },
    freeSockets: { __proto__: null },
    keepAliveMsecs: options.keepAliveMsecs || 1000,
    keepAlive: options.keepAlive || false,
    maxSockets: options.maxSockets || /** @type {any} */ (Agent).defaultMaxSockets,
    maxFreeSockets: options.maxFreeSockets || 256,
    scheduling: options.scheduling || 'lifo',
    maxTotalSockets: maxTotalSockets ?? Number.POSITIVE_INFINITY,
    totalSocketCount: 0,
    agentKeepAliveTimeoutBuffer: Number.isFinite(grace) && grace >= 0 ? grace : 1000,
  });
  this[kProxy] = options.proxyEnv && require('internal/http/proxy').proxyFor(options.proxyEnv, this.protocol);
  this.on('free', (/** @type {any} */ socket, /** @type {any} */ where) => reassign(this, socket, where));
}
/** @type {any} */ (Agent).defaultMaxSockets = Number.POSITIVE_INFINITY;

// The agent's three tables hold a list for each name, and no empty list.

/** @type {(table: Record<string, any[]>, name: string, entry: unknown) => void} */
function addTo(table, name, entry) {
  table[name] ??= [];
  table[name].push(entry);
}

/** @type {(table: Record<string, any[]>, name: string, fromFront: boolean) => any} */
function takeFrom(table, name, fromFront) {
  const entry = fromFront ? table[name]?.shift() : table[name]?.pop();
  if (table[name]?.length === 0) delete table[name];
  return entry;
}

/** @type {(table: Record<string, any[]>, name: string, entry: unknown) => void} */
function removeFrom(table, name, entry) {
  const at = table[name]?.indexOf(entry) ?? -1;
  if (at < 0) return;
  table[name].splice(at, 1);
  if (table[name].length === 0) delete table[name];
}

/**
 * The name that TLS should ask for: that of the Host header, unless it is an address.
 * @type {(request: any, options: any) => string}
 */
function serverNameOf(request, options) {
  const authority = request.getHeader('host');
  if (authority) validateString(authority, 'options.headers.host');
  const name = authority ? hostIn(authority) : options.host;
  return net.isIP(name) ? '' : name;
}

/** @param {string} authority */
function hostIn(authority) {
  if (authority[0] === '[' && authority.includes(']')) return authority.slice(1, authority.indexOf(']'));
  const colon = authority.indexOf(':');
  return colon < 0 ? authority : authority.slice(0, colon);
}

/** @type {(agent: any, request: any, requested: any) => any} */
function connectionOptions(agent, request, requested) {
  const options = bare(requested, agent.options);
  if (options.socketPath) options.path = options.socketPath;
  if (!options.servername && options.servername !== '') options.servername = serverNameOf(request, options);
  return options;
}

/** @type {(agent: any, request: any, socket: any) => void} */
function lend(agent, request, socket) {
  request.onSocket(socket);
  const timeout = request.timeout ?? agent.options.timeout ?? 0;
  if (timeout !== (socket.timeout ?? 0)) socket.setTimeout?.(timeout);
}

/**
 * Nothing is expected of a socket in the pool, so whatever happens to it is its end.
 * @this {any}
 */
function discard() {
  debug('SOCKET ERROR on FREE socket');
  this.destroy();
  this.emit('agentRemove');
}

/** @type {(agent: any, socket: any, options: any) => void} */
function reassign(agent, socket, options) {
  const name = agent.getName(options);
  if (!socket.writable) {
    socket.destroy();
    return;
  }
  const waiting = takeFrom(agent.requests, name, true);
  if (waiting) {
    lend(agent, waiting, socket);
    return;
  }
  const worthKeeping = agent.keepAlive && socket._httpMessage?.shouldKeepAlive && !hasBlockedRequest(agent);
  const free = agent.freeSockets[name]?.length ?? 0;
  const hasRoom = free < agent.maxFreeSockets && free + (agent.sockets[name]?.length ?? 0) <= agent.maxSockets;
  if (!worthKeeping || !hasRoom || !agent.keepSocketAlive(socket)) {
    socket.destroy();
    return;
  }
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  guardWhileFree(socket);
  addTo(agent.freeSockets, name, socket);
}

/**
 * Whether a request for another origin waits for the total to fall.
 * @param {any} agent
 */
function hasBlockedRequest(agent) {
  if (agent.totalSocketCount < agent.maxTotalSockets) return false;
  return agent.totalSocketCount > agent.maxTotalSockets || nameWithRoom(agent) !== undefined;
}

/** @param {any} agent */
const nameWithRoom = (agent) => Object.keys(agent.requests).find((name) => !agent.sockets[name]?.length);

/** @type {(agent: any, socket: any, options: any, name: string) => void} */
function track(agent, socket, options, name) {
  const leave = () => {
    for (const event in listeners) socket.removeListener(event, listeners[event]);
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = {
    free: () => agent.emit('free', socket, options),
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    close: leave,
    agentRemove: leave,
  };
  addTo(agent.sockets, name, socket);
  agent.totalSocketCount++;
  for (const event in listeners) socket.on(event, listeners[event]);
}

/** @type {(agent: any, name: string) => any} */
function takeFreeSocket(agent, name) {
  for (;;) {
    const socket = takeFrom(agent.freeSockets, name, agent.scheduling === 'fifo');
    if (socket === undefined || (!socket.destroyed && !socket.readableLength)) return socket;
    socket.destroy();
  }
}

/**
 * Closes a pooled socket that receives data, which would otherwise pass for the next response.
 * @param {any} socket
 */
function guardWhileFree(socket) {
  const handle = socket._handle;
  socket.on('error', discard);
  if (!handle?.ondata || handle.ondata === destroyOwner) return;
  socket[kOnData] = handle.ondata;
  handle.ondata = destroyOwner;
}

/** @this {any} a handle */
function destroyOwner() {
  this.owner.destroy();
}

/** @param {any} socket */
function unguard(socket) {
  socket.removeListener('error', discard);
  if (socket._handle?.ondata === destroyOwner) socket._handle.ondata = socket[kOnData];
}

extend(Agent, EventEmitter, {
  /** @type {(this: any, options: any, ...rest: any[]) => any} */
  createConnection(options, ...rest) {
    const proxy = this?.[kProxy];
    return proxy?.serves(options) ? proxy.connect(options) : net.createConnection(options, ...rest);
  },

  /** @param {any} [options] */
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const version = family === 4 || family === 6 ? `:${family}` : '';
    return `${host || 'localhost'}:${port || ''}:${localAddress || ''}${version}${socketPath ? `:${socketPath}` : ''}`;
  },

  /** @type {(this: any, request: any, requested: any, port?: number, localAddress?: string) => void} */
  addRequest(request, requested, port, localAddress) {
    const where = typeof requested === 'string' ? { host: requested, port, localAddress } : requested;
    const options = connectionOptions(this, request, where);
    const name = this.getName(options);
    const socket = takeFreeSocket(this, name);
    if (socket) {
      unguard(socket);
      this.reuseSocket(socket, request);
      lend(this, request, socket);
      addTo(this.sockets, name, socket);
    } else if ((this.sockets[name]?.length ?? 0) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.sockets[name] ??= [];
      this.createSocket(request, options, (/** @type {Error} */ error, /** @type {any} */ made) =>
        error ? request.onSocket(made, error) : lend(this, request, made),
      );
    } else {
      request[kQueuedOptions] = options;
      addTo(this.requests, name, request);
      // An idle socket to another origin must not hold the place that this request needs.
      if (!this.sockets[name]?.length) Object.values(this.freeSockets)[0]?.[0]?.destroy();
    }
  },

  /** @type {(this: any, request: any, requested: any, callback: Function) => void} */
  createSocket(request, requested, callback) {
    const options = connectionOptions(this, request, requested);
    const name = this.getName(options);
    debug('createConnection', name);
    Object.assign(options, { _agentKey: name, encoding: null });
    if (request.timeout) options.timeout = request.timeout;
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    let settled = false;
    const settle = (/** @type {Error | null} */ error, /** @type {any} */ socket) => {
      if (settled) return;
      settled = true;
      if (!error) track(this, socket, options, name);
      else if (this.sockets[name]?.length === 0) delete this.sockets[name];
      callback(error, error ? undefined : socket);
    };
    const socket = this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  /** @type {(this: any, socket: any, options: any) => void} */
  removeSocket(socket, options) {
    const name = this.getName(options);
    removeFrom(this.sockets, name, socket);
    if (!socket.writable) removeFrom(this.freeSockets, name, socket);
    const wanted = this.requests[name]?.length > 0 ? name : nameWithRoom(this);
    if (wanted === undefined || this.totalSocketCount >= this.maxTotalSockets) return;
    const request = takeFrom(this.requests, wanted, true);
    this.createSocket(
      request,
      request[kQueuedOptions] ?? options,
      (/** @type {Error} */ error, /** @type {any} */ made) => {
        if (error) return request.onSocket(made, error);
        // A request that has waited gets its socket by way of 'free', which pools that watch an agent count on.
        this.requests[wanted] ??= [];
        this.requests[wanted].unshift(request);
        made.emit('free');
      },
    );
  },

  /** @param {any} socket */
  keepSocketAlive(socket) {
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    const allowed = hint ? Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer : Number.POSITIVE_INFINITY;
    if (allowed <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, allowed);
    socket.setKeepAlive?.(true, this.keepAliveMsecs);
    socket.unref?.();
    if (socket.timeout !== timeout) socket.setTimeout?.(timeout);
    return true;
  },

  /** @type {(socket: any, request: any) => void} */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref?.();
  },

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  },
});

/** The options of the two agents that requests use by default. */
function globalAgentOptions() {
  const usesProxy = getOption('--use-env-proxy', process.env.NODE_USE_ENV_PROXY === '1');
  return { keepAlive: true, scheduling: 'lifo', timeout: 5000, proxyEnv: usesProxy ? process.env : undefined };
}

/** @type {{ global: any }} */
const agents = { global: new /** @type {any} */ (Agent)(globalAgentOptions()) };

module.exports = { Agent: /** @type {any} */ (Agent), agents, globalAgentOptions, kProxy };
