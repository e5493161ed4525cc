// The arguments of http.request(), checked and reduced to one object of options.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const errors = require('internal/http/errors');
const { isToken } = require('internal/http/fields');
const { isURL } = require('internal/url/file');
const { urlToHttpOptions } = require('internal/url/http_options');
const { URL } = require('internal/url/url');
const { validateString } = require('internal/validators');

/** V8 learns how much room the objects of a class need. */
class Options {}

/**
 * Merges options, without a prototype that could be polluted. A literal with a null one would be a slow dictionary.
 * @type {(first?: object, second?: object) => any}
 */
const bare = (first, second) => Object.assign(Object.setPrototypeOf(new Options(), null), first, second);

/**
 * @param {any} first a URL, options or the callback
 * @param {any} second
 * @param {any} third
 * @returns {[options: any, callback: Function | undefined]}
 */
function requestArguments(first, second, third) {
  const isString = typeof first === 'string';
  if (!isString && !isURL(first)) {
    return typeof first === 'function' ? [bare(), first] : [bare(first), second];
  }
  const url = isString ? new URL(first) : first;
  const options = urlToHttpOptions(url);
  return typeof second === 'function' ? [options, second] : [Object.assign(options, second), third];
}

/** @type {(options: any, defaultAgent: any) => any} */
function chooseAgent({ agent, createConnection }, defaultAgent) {
  if (agent === false) return new defaultAgent.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === 'function' ? agent : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw ERR_INVALID_ARG_TYPE('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {unknown} given */
function checkPath(given) {
  const path = String(given);
  if (/[^!-\xff]/.test(path)) throw errors.ERR_UNESCAPED_CHARACTERS('Request path');
  return path;
}

/** @type {(options: any, name: string) => string | undefined} */
function hostOption(options, name) {
  const host = options[name] ?? undefined;
  if (host === undefined || typeof host === 'string') return host;
  throw ERR_INVALID_ARG_TYPE(`options.${name}`, ['string', 'undefined', 'null'], host);
}

/** @param {any} options */
const hostOf = (options) => hostOption(options, 'hostname') || hostOption(options, 'host') || 'localhost';

/** @param {any} options */
function methodOf({ method }) {
  validateString(method ?? '', 'options.method');
  if (!method) return 'GET';
  if (!isToken(method)) throw errors.ERR_INVALID_HTTP_TOKEN('Method', method);
  return method.toUpperCase();
}

/**
 * The value of a Host header.
 * @type {(host: string, port: any, defaultPort?: number) => string}
 */
function authorityOf(host, port, defaultPort) {
  const name = host[0] !== '[' && host.indexOf(':') !== host.lastIndexOf(':') ? `[${host}]` : host;
  return port && +port !== defaultPort ? `${name}:${port}` : name;
}

/** @param {string} credentials */
const basicAuth = (credentials) => `Basic ${Buffer.from(credentials).toString('base64')}`;

/**
 * With a limit on sockets, one is worth keeping for the requests that wait.
 * @param {any} agent
 */
const keepsSockets = (agent) => Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));

module.exports = {
  authorityOf,
  bare,
  basicAuth,
  checkPath,
  chooseAgent,
  hostOf,
  keepsSockets,
  methodOf,
  requestArguments,
};
