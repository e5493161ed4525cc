// The arguments of http.request(), checked and reduced to one object of options.
'use strict';

const { Buffer } = require('buffer');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const errors = require('internal/http/errors');
const { isToken } = require('internal/http/fields');
const { validateString } = require('internal/validators');

/**
 * @param {any} first a URL, options or the callback
 * @param {any} second
 * @param {any} third
 * @returns {[options: any, callback: Function | undefined]}
 */
function requestArguments(first, second, third) {
  const isString = typeof first === 'string';
  if (!isString && !require('internal/url/file').isURL(first)) {
    return typeof first === 'function' ? [{ __proto__: null }, first] : [{ __proto__: null, ...first }, second];
  }
  const url = isString ? new (require('internal/url/url').URL)(first) : first;
  const options = { __proto__: null, ...require('internal/url/http_options').urlToHttpOptions(url) };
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

module.exports = { authorityOf, basicAuth, checkPath, chooseAgent, hostOf, keepsSockets, methodOf, requestArguments };
