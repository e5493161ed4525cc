// node:http. The server's and the client's classes each load when first named.
'use strict';

const { STATUS_CODES } = require('internal/http/status_codes');
const { defineLazy, defineLazyExports } = require('internal/lazy');
const { validateInteger, validateObject } = require('internal/validators');

/** @type {(options?: any, listener?: Function) => any} */
function createServer(options, listener) {
  return new (require('internal/http/server').Server)(options, listener);
}

/** @type {(input: any, options?: any, callback?: Function) => any} */
function request(input, options, callback) {
  return new (require('internal/http/client_request').ClientRequest)(input, options, callback);
}

/** @type {(input: any, options?: any, callback?: Function) => any} */
function get(input, options, callback) {
  const sent = request(input, options, callback);
  sent.end();
  return sent;
}

/** @param {number} max */
function setMaxIdleHTTPParsers(max) {
  validateInteger(max, 'max', 1);
  require('internal/http/parser').parsers.max = max;
}

/**
 * Sends the global agents' requests, and fetch's, through the proxies named. Returns a function that undoes it.
 * @param {object} [proxyEnv]
 */
function setGlobalProxyFromEnv(proxyEnv = process.env) {
  validateObject(proxyEnv, 'proxyEnv');
  const options = { ...require('internal/http/agent').globalAgentOptions(), proxyEnv };
  const modules = [http, require('https')];
  const earlier = modules.map((each) => each.globalAgent);
  const agents = modules.map((each) => new each.Agent(options));
  const install = (/** @type {any[]} */ chosen) => {
    [modules[0].globalAgent, modules[1].globalAgent] = chosen;
  };
  install(agents);
  const restoreFetch = require('internal/fetch/pool').useProxies(proxyEnv);
  return () => {
    install(earlier);
    restoreFetch();
  };
}

const http = {
  STATUS_CODES,
  createServer,
  get,
  request,
  setGlobalProxyFromEnv,
  setMaxIdleHTTPParsers,
  get maxHeaderSize() {
    return require('internal/http/reader').defaultMaxHeaderSize;
  },
  get globalAgent() {
    return require('internal/http/agent').agents.global;
  },
  set globalAgent(agent) {
    require('internal/http/agent').agents.global = agent;
  },
};

defineLazy(http, 'METHODS', () => require('internal/http/reader').methods.toSorted());
defineLazy(http, '_connectionListener', () => require('internal/http/server').connectionListener);
for (const [id, names] of Object.entries({
  'internal/http/agent': ['Agent'],
  'internal/http/client_request': ['ClientRequest'],
  'internal/http/fields': ['isValidHeaderName', 'isValidHeaderValue', 'validateHeaderName', 'validateHeaderValue'],
  'internal/http/incoming': ['IncomingMessage'],
  'internal/http/outgoing': ['OutgoingMessage'],
  'internal/http/server': ['Server'],
  'internal/http/server_response': ['ServerResponse'],
  'internal/web/message_event': ['MessageEvent'],
  'internal/websocket/index': ['WebSocket', 'CloseEvent'],
  'internal/websocket/mask': ['websocketMask', 'websocketUnmask'],
})) {
  defineLazyExports(http, id, names);
}

module.exports = http;
