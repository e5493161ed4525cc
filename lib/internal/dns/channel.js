// What a Resolver keeps in `_handle`: its servers, its settings and its unanswered queries.
'use strict';

const { scopeRequest } = require('internal/async_scope');
const { ERR_DNS_SET_SERVERS_FAILED } = require('internal/dns/errors');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { ERR_INVALID_IP_ADDRESS } = require('internal/net/errors');
const { isIP } = require('internal/net/ip');
const { dispose } = require('internal/resources');
const { validateArray, validateInt32, validateString, validateUint32 } = require('internal/validators');

const ops = binding('dns');

const DNS_PORT = 53;
const DEFAULT_TIMEOUT_MS = 2000;
const WITH_PORT = /^(?:\[([^[\]]+)\]|([\d.]+))(?::(\d+))?$/;

/** @typedef {[address: string, port: number]} Server */

/**
 * @param {string} text an address, with or without a port
 * @returns {Server}
 */
function parseServer(text) {
  const [, bracketed, dotted, port] = WITH_PORT.exec(text) ?? [];
  const address = bracketed ?? dotted ?? text;
  if (isIP(address) === 0 || Number(port) > 0xffff) throw ERR_INVALID_IP_ADDRESS(text);
  return [address, Number(port) || DNS_PORT];
}

/** @param {Server} server */
const withPort = ([address, port]) => (address.includes(':') ? `[${address}]:${port}` : `${address}:${port}`);

/** @param {Server} server */
const formatServer = (server) => (server[1] === DNS_PORT ? server[0] : withPort(server));

class Channel {
  #limits;
  /** @type {Server[] | undefined} */
  #customServers;
  /** @type {Server[] | undefined} */
  #systemServers;
  /** @type {string[]} */
  #local = [];
  /**
   * The resource in Go exists only while queries are out.
   * @type {{ id: number, waiting: Set<Function> } | undefined}
   */
  #active;

  /** @param {any} [options] */
  constructor(options) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = { ...options };
    validateInt32(timeout, 'options.timeout', -1);
    validateInt32(tries, 'options.tries', 1);
    validateUint32(maxTimeout, 'options.maxTimeout');
    this.#limits = { timeout: timeout > 0 ? timeout : DEFAULT_TIMEOUT_MS, tries, maxTimeout };
  }

  getServers() {
    if (this.#customServers) return this.#customServers;
    this.#systemServers ??= ops.systemServers().filter(isIP).map(parseServer);
    return this.#systemServers;
  }

  /** @param {string[]} servers */
  setServers(servers) {
    validateArray(servers, 'servers');
    const parsed = servers.flatMap((text, i) => {
      validateString(text, `servers[${i}]`);
      return [parseServer(text)];
    });
    if (this.#active) throw ERR_DNS_SET_SERVERS_FAILED('There are pending queries.', servers);
    this.#customServers = parsed;
  }

  /** @param {string[]} addresses at most one of each family */
  setLocalAddresses(addresses) {
    const families = addresses.map(isIP);
    if (families.includes(0) || families[0] === families[1]) {
      throw ERR_INVALID_ARG_VALUE('addresses', addresses, 'must be an IPv4 address, an IPv6 address or one of each');
    }
    this.#local = addresses;
  }

  /** @type {(name: string, type: string, callback: (failure: any, records?: any[]) => void) => void} */
  query(name, type, callback) {
    this.#active ??= { id: ops.newChannel(), waiting: new Set() };
    const { id, waiting } = this.#active;
    const settings = {
      ...this.#limits,
      servers: this.getServers().map(withPort),
      customServers: this.#customServers !== undefined,
      local: this.#local,
    };
    const waiter = scopeRequest('QUERYWRAP', callback);
    const settle = () => {
      const wasWaiting = waiting.delete(waiter);
      if (wasWaiting && waiting.size === 0) this.cancel();
      return wasWaiting;
    };
    waiting.add(waiter);
    try {
      ops.channelQuery(id, settings, name, type, (failure, records) => settle() && waiter(failure, records));
    } catch (refusal) {
      settle();
      if (refusal?.code !== 'ERR_ACCESS_DENIED') throw refusal;
      process.nextTick(waiter, refusal);
    }
  }

  /** The queries fail in the order in which they were made. */
  cancel() {
    if (!this.#active) return;
    const { id, waiting } = this.#active;
    this.#active = undefined;
    dispose(id);
    for (const waiter of waiting) require('timers').setImmediate(waiter, 'ECANCELLED');
    waiting.clear();
  }
}

module.exports = { Channel, formatServer };
