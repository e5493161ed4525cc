// https.Agent: keeps sockets apart by their TLS options, and resumes sessions.
'use strict';

const { Agent: HttpAgent, globalAgentOptions, kProxy } = require('internal/http/agent');
const { keepsSockets } = require('internal/http/client_options');
const { extend } = require('internal/util/extend');

/** The options that make two connections to one address differ, in the order that an agent's names have them. */
const distinguishing = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier
  privateKeyEngine`.split(/\s+/);
const shownWhenFalsy = new Set(['rejectUnauthorized', 'honorCipherOrder', 'secureOptions']);

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let lastIdentity = 0;

/**
 * Text for a value, such that objects with no text of their own still differ.
 * @param {any} value
 * @returns {string}
 */
function nameOf(value) {
  if (Array.isArray(value)) return value.map(nameOf).join();
  if (Object(value) !== value || ArrayBuffer.isView(value)) return `${value}`;
  if (!identities.has(value)) identities.set(value, ++lastIdentity);
  return `#${identities.get(value)}`;
}

/** @type {(options: any, key: string) => string} */
function partOfName(options, key) {
  const value = options[key];
  if (shownWhenFalsy.has(key) ? value === undefined : !value) return '';
  if (key === 'servername' && value === options.host) return '';
  return key === 'sigalgs' ? JSON.stringify(value) : nameOf(value);
}

/**
 * @this {any}
 * @param {any} [options]
 */
function Agent(options) {
  if (!(this instanceof /** @type {any} */ (Agent))) return new /** @type {any} */ (Agent)(options);
  HttpAgent.call(this, {
    ...options,
    defaultPort: options?.defaultPort ?? 443,
    protocol: options?.protocol ?? 'https:',
  });
  this.maxCachedSessions = this.options.maxCachedSessions ?? 100;
  this._sessionCache = { map: {}, list: [] };
}

/** @type {(agent: any, options: any) => any} */
function connectSecurely(agent, options) {
  const key = options._agentKey;
  const session = key && agent._getSession(key);
  const socket = require('tls').connect(session ? { session, ...options } : options);
  if (agent?.listenerCount?.('keylog') > 0) socket.on('keylog', (line) => agent.emit('keylog', line, socket));
  if (!key) return socket;
  socket.on('session', (/** @type {Buffer} */ fresh) => agent._cacheSession(key, fresh));
  return socket.once('close', (/** @type {boolean} */ failed) => failed && agent._evictSession(key));
}

extend(Agent, HttpAgent, {
  /**
   * Takes a port, a host and options, each of which may be left out, then a callback.
   * @param {any[]} args
   */
  createConnection(...args) {
    const options = { ...args.find((arg) => typeof arg === 'object' && arg !== null) };
    if (typeof args[0] === 'number') options.port = args[0];
    if (typeof args[1] === 'string') options.host = args[1];
    if (!this?.[kProxy]?.serves(options)) return connectSecurely(this, options);
    const proxy = this[kProxy];
    proxy.tunnel(
      options,
      keepsSockets(this) ? proxy.fieldsFor(this) : proxy.credentials,
      (/** @type {Error} */ error, /** @type {any} */ socket) =>
        args.at(-1)(error, error ? undefined : connectSecurely(this, { ...options, socket })),
    );
    return undefined;
  },

  /** @param {any} [options] */
  getName(options = {}) {
    const parts = distinguishing.map((key) => partOfName(options, key));
    // A connection that passed one check of identity has not passed another.
    for (const key of ['checkServerIdentity', 'secureContext']) {
      if (options[key] && options[key] !== this.options?.[key]) parts.push(nameOf(options[key]));
    }
    return [HttpAgent.prototype.getName.call(this, options), ...parts].join(':');
  },

  /** @param {string} key */
  _getSession(key) {
    return this._sessionCache.map[key];
  },

  /** @type {(this: any, key: string, session: Buffer) => void} */
  _cacheSession(key, session) {
    const { map, list } = this._sessionCache;
    if (this.maxCachedSessions === 0) return;
    if (!map[key] && list.push(key) > this.maxCachedSessions) delete map[list.shift()];
    map[key] = session;
  },

  /** @param {string} key */
  _evictSession(key) {
    const cache = this._sessionCache;
    cache.list = cache.list.filter((/** @type {string} */ other) => other !== key);
    delete cache.map[key];
  },
});

module.exports = {
  Agent: /** @type {any} */ (Agent),
  globalAgent: new /** @type {any} */ (Agent)(globalAgentOptions()),
};
