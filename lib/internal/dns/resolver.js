// The Resolver classes of dns and dns/promises, and the default resolver that both modules share.
'use strict';

const { Channel, formatServer } = require('internal/dns/channel');
const { dnsError } = require('internal/dns/errors');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { errnos } = require('internal/errors/errno');
const { isIP } = require('internal/net/ip');
const { startSpan } = require('internal/perf/feed');
const { validateFunction, validateString } = require('internal/validators');

/** @typedef {(records: any[], options: any) => unknown} Shape */

/** @type {Shape} */
const asAddresses = (records, options) =>
  records.map(({ address, ttl }) => (options?.ttl ? { address, ttl } : address));
/** @type {Shape} */
const asNames = (records) => records.map((record) => record.value);
/** @type {Shape} */
const asRecords = (records) =>
  records.map((record) => (record.type === 'TLSA' ? { ...record, data: record.data.buffer } : record));
/** @type {Shape} */
const asUntypedRecords = (records) => /** @type {any[]} */ (asRecords(records, {})).map(({ type: _, ...rest }) => rest);

/**
 * How the answer to each type of query is shown.
 * @type {Record<string, Shape>}
 */
const shapes = {
  __proto__: null,
  A: asAddresses,
  AAAA: asAddresses,
  ANY: asRecords,
  CAA: asRecords,
  CNAME: asNames,
  MX: asRecords,
  NAPTR: asUntypedRecords,
  NS: asNames,
  PTR: asNames,
  SOA: (records) => asUntypedRecords(records, {})[0],
  SRV: asRecords,
  TLSA: asUntypedRecords,
  TXT: (records) => records.map((record) => record.entries),
};

/** @param {string} type */
const titleOf = (type) => type[0] + type.slice(1).toLowerCase();

/** @param {string} type */
const methodOf = (type) => (type === 'REVERSE' ? 'reverse' : `resolve${{ A: 4, AAAA: 6 }[type] ?? titleOf(type)}`);

const QUERY_TYPES = [...Object.keys(shapes), 'REVERSE'];

/** @type {(channel: Channel, name: string, type: string, options: any, callback: Function) => void} */
function ask(channel, name, type, options, callback) {
  const syscall = type === 'REVERSE' ? 'getHostByAddr' : `query${titleOf(type)}`;
  if (type === 'REVERSE' && isIP(name) === 0) throw dnsError(errnos.EINVAL, syscall, name);
  const span = startSpan('dns', syscall);
  channel.query(name, type, (failure, records) => {
    if (failure) return callback(failure instanceof Error ? failure : dnsError(failure, syscall, name));
    const result = shapes[type]?.(records, options) ?? records;
    span?.({ host: name, ttl: Boolean(options?.ttl), result });
    callback(null, result);
  });
}

/** @param {any} type */
function methodForType(type) {
  validateString(type, 'rrtype');
  if (!(type in shapes)) throw ERR_INVALID_ARG_VALUE('rrtype', type);
  return methodOf(type);
}

class ResolverBase {
  /** @param {{ timeout?: number, tries?: number, maxTimeout?: number }} [options] */
  constructor(options = undefined) {
    this._handle = new Channel(options);
  }

  cancel() {
    this._handle.cancel();
  }

  getServers() {
    return (this._handle.getServers() ?? []).map(formatServer);
  }

  /** @param {string[]} servers */
  setServers(servers) {
    this._handle.setServers(servers);
  }

  /** @type {(ipv4: string, ipv6?: string) => void} */
  setLocalAddress(ipv4, ipv6) {
    validateString(ipv4, 'ipv4');
    if (ipv6 !== undefined) validateString(ipv6, 'ipv6');
    this._handle.setLocalAddresses(ipv6 === undefined ? [ipv4] : [ipv4, ipv6]);
  }
}

const CallbackResolver = class Resolver extends ResolverBase {
  /** @type {(hostname: string, type: any, callback?: Function) => void} */
  resolve(hostname, type, callback) {
    if (typeof type === 'function') this[methodOf('A')](hostname, type);
    else this[methodForType(type)](hostname, callback);
  }
};

const PromiseResolver = class Resolver extends ResolverBase {
  /** @type {(hostname: string, type?: string) => Promise<unknown>} */
  resolve(hostname, type = 'A') {
    return this[methodForType(type)](hostname);
  }
};

for (const type of QUERY_TYPES) {
  CallbackResolver.prototype[methodOf(type)] = function (/** @type {string} */ name, /** @type {any[]} */ ...rest) {
    const [options, callback] = rest.length > 1 ? rest : [undefined, rest[0]];
    validateString(name, 'name');
    validateFunction(callback, 'callback');
    ask(this._handle, name, type, options, callback);
  };
  PromiseResolver.prototype[methodOf(type)] = function (/** @type {string} */ name, /** @type {any} */ options) {
    validateString(name, 'name');
    return new Promise((resolve, reject) => {
      ask(this._handle, name, type, options, (error, result) => (error ? reject(error) : resolve(result)));
    });
  };
}

/** @type {Channel | undefined} */
let defaultChannel;

/**
 * Returns a module's functions that use the default servers.
 * @param {typeof ResolverBase} Resolver
 */
function defaultResolverFunctions(Resolver) {
  const resolver = Object.create(Resolver.prototype, { _handle: { get: () => (defaultChannel ??= new Channel()) } });
  const names = ['getServers', 'resolve', ...QUERY_TYPES.map(methodOf)];
  return {
    ...Object.fromEntries(names.map((name) => [name, resolver[name].bind(resolver)])),
    /** @param {string[]} servers */
    setServers(servers) {
      // Queries that are out keep their servers.
      const channel = new Channel();
      channel.setServers(servers);
      defaultChannel = channel;
    },
  };
}

module.exports = { CallbackResolver, PromiseResolver, defaultResolverFunctions };
