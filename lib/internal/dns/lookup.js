// lookup() and lookupService(), which ask the system's resolver.
'use strict';

const { scopeRequest } = require('internal/async_scope');
const { dnsError } = require('internal/dns/errors');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isIP } = require('internal/net/ip');
const { getOption } = require('internal/options');
const { startSpan } = require('internal/perf/feed');
const { isGiven, validateBoolean, validateNumber, validateOneOf, validatePort } = require('internal/validators');

/** @typedef {{ family: number, hints: number, all: boolean, order: string }} LookupOptions */
/** @typedef {{ address: string, family: number }} Found */

/** The C library's AI_ flags. */
const hintFlags = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
const ALL_HINTS = hintFlags.ADDRCONFIG | hintFlags.ALL | hintFlags.V4MAPPED;
const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

/** @type {string | undefined} */
let defaultOrder;

function getDefaultResultOrder() {
  defaultOrder ??= getOption('--dns-result-order') || 'verbatim';
  return defaultOrder;
}

/** @param {string} order */
function setDefaultResultOrder(order) {
  validateOneOf(order, 'dnsOrder', ORDERS);
  defaultOrder = order;
}

/**
 * @param {any} options a family, an object or nothing
 * @returns {LookupOptions}
 */
function readLookupOptions(options) {
  const read = { family: 0, hints: 0, all: false, order: getDefaultResultOrder() };
  if (typeof options === 'number') {
    validateOneOf(options, 'family', FAMILIES);
    return { ...read, family: options };
  }
  if (!isGiven(options)) return read;
  if (typeof options !== 'object') throw ERR_INVALID_ARG_TYPE('options', ['integer', 'object'], options);
  const { hints, family, all, verbatim, order } = options;
  if (isGiven(hints)) {
    validateNumber(hints, 'options.hints');
    read.hints = hints >>> 0;
    if (read.hints & ~ALL_HINTS) throw ERR_INVALID_ARG_VALUE('hints', read.hints);
  }
  if (isGiven(family)) {
    read.family = family === 'IPv4' || family === 'IPv6' ? Number(family[3]) : family;
    validateOneOf(read.family, 'options.family', FAMILIES);
  }
  if (isGiven(all)) validateBoolean(all, 'options.all');
  if (isGiven(verbatim)) {
    validateBoolean(verbatim, 'options.verbatim');
    read.order = verbatim ? 'verbatim' : 'ipv4first';
  }
  if (isGiven(order)) validateOneOf(order, 'options.order', ORDERS);
  return { ...read, all: all === true, order: order ?? read.order };
}

/**
 * Calls back with every address, in order, and never before it returns.
 * @param {string} hostname
 * @param {LookupOptions} options
 * @param {(error: Error | null, found?: Found[]) => void} callback
 */
function findAddresses(hostname, { family, hints, order }, callback) {
  if (!hostname) throw ERR_INVALID_ARG_VALUE('hostname', hostname, 'must be a non-empty string');
  if (hostname.includes('\0')) throw ERR_INVALID_ARG_VALUE('hostname', hostname, 'must be a string without null bytes');
  const literalFamily = isIP(hostname);
  if (literalFamily !== 0) {
    process.nextTick(callback, null, [{ address: hostname, family: literalFamily }]);
    return;
  }
  const span = startSpan('dns', 'lookup');
  const onAnswer = (/** @type {any} */ failure, /** @type {string[]} */ addresses) => {
    if (failure) return callback(dnsError(failure, 'getaddrinfo', hostname));
    const found = addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
    if (order !== 'verbatim') found.sort((a, b) => (order === 'ipv4first' ? a.family - b.family : b.family - a.family));
    span?.({ hostname, family, hints, verbatim: order === 'verbatim', order, addresses });
    callback(null, found);
  };
  try {
    binding('dns').lookup(hostname, family, hints, scopeRequest('GETADDRINFOREQWRAP', onAnswer));
  } catch (refusal) {
    process.nextTick(callback, refusal);
  }
}

/**
 * Returns the port as a number.
 * @param {any} address
 * @param {any} port
 */
function validateService(address, port) {
  if (isIP(address) === 0) throw ERR_INVALID_ARG_VALUE('address', address);
  return validatePort(port);
}

/** @type {(address: string, port: number, callback: (error: Error | null, hostname?: string, service?: string) => void) => void} */
function findService(address, port, callback) {
  const span = startSpan('dns', 'lookupService');
  const onAnswer = (/** @type {any} */ failure, /** @type {string[]} */ names) => {
    if (failure) return callback(dnsError(failure, 'getnameinfo', address));
    span?.({ host: address, port, hostname: names[0], service: names[1] });
    callback(null, names[0], names[1]);
  };
  try {
    binding('dns').lookupService(`${address}`, port, scopeRequest('GETNAMEINFOREQWRAP', onAnswer));
  } catch (refusal) {
    process.nextTick(callback, refusal);
  }
}

module.exports = {
  findAddresses,
  findService,
  getDefaultResultOrder,
  hintFlags,
  readLookupOptions,
  setDefaultResultOrder,
  validateService,
};
