// moveMessagePortToContext: a port whose methods, messages and errors all belong to a vm context.
'use strict';

const { ERR_MISSING_ARGS } = require('internal/errors');
const { isContext } = require('internal/vm/context');
const { compileFunction } = require('internal/vm/script');
const errors = require('internal/worker/errors');
const { kEndpoint } = require('internal/worker/parcel');
const { MessagePort } = require('internal/worker/port');
const { readTransferList } = require('internal/worker/transfer_list');

/** @typedef {import('internal/worker/endpoint').Endpoint} Endpoint */
/** @typedef {import('internal/worker/parcel').Realm} Realm */

/**
 * Its text is compiled in the context, so it may use nothing of this file.
 * @param {Record<string, (port: object, ...args: any[]) => unknown>} operations
 */
function defineInContext(operations) {
  class MessagePort {}
  class DOMException extends Error {}

  /** @param {any} error */
  function adoptError(error) {
    if (error instanceof Object || Object(error) !== error) return error;
    const { name, message, code } = error;
    const Type = name === 'DataCloneError' ? DOMException : name === 'TypeError' ? TypeError : Error;
    return Object.assign(new Type(message), { name, code });
  }

  for (const name of Object.keys(operations)) {
    const { [name]: value } = {
      [name](/** @type {unknown[]} */ ...args) {
        try {
          return operations[name](this, ...args);
        } catch (error) {
          throw adoptError(error);
        }
      },
    };
    Object.defineProperty(MessagePort.prototype, name, { value, writable: true, configurable: true });
  }

  return {
    adoptError,
    newPort: () => new MessagePort(),
    /** @type {(target: any, type: string, data: unknown, ports: object[]) => void} */
    dispatch(target, type, data, ports) {
      if (typeof target[`on${type}`] === 'function') target[`on${type}`]({ data, target, type, ports: [...ports] });
    },
  };
}

/** @type {Record<string, (port: any, ...args: any[]) => unknown>} */
const operations = {
  postMessage(port, ...args) {
    if (args.length === 0) throw ERR_MISSING_ARGS('message');
    port[kEndpoint].send(args[0], readTransferList(args[1]));
  },
  start(port) {
    port[kEndpoint].setRef(true);
    port[kEndpoint].setReceiving(true);
  },
  close: (port) => port[kEndpoint].close(),
  ref: (port) => port[kEndpoint].setRef(true),
  unref: (port) => port[kEndpoint].setRef(false),
  hasRef: (port) => port[kEndpoint].hasRef(),
};

/**
 * @param {object} context
 * @returns {Realm}
 */
function newRealm(context) {
  const source = `'use strict'; return ${defineInContext}`;
  /** @type {ReturnType<typeof defineInContext>} */
  const { adoptError, dispatch, newPort } = compileFunction(source, [], { parsingContext: context })()(operations);

  /** @param {Endpoint} endpoint */
  function portOf(endpoint) {
    if (endpoint.port !== undefined) return endpoint.port;
    const port = Object.defineProperty(newPort(), kEndpoint, { value: endpoint });
    Object.assign(endpoint, { port, realm });
    endpoint.announce(port);
    endpoint.onMessage = (value, endpoints = []) => dispatch(port, 'message', value, endpoints.map(portOf));
    endpoint.onMessageError = (error) => dispatch(port, 'messageerror', adoptError(error), []);
    return port;
  }

  /** @type {Realm} */
  const realm = {
    context,
    reviveAll(descriptions, endpoints = []) {
      if (descriptions.every((each) => typeof each === 'number'))
        return descriptions.map((at) => portOf(endpoints[at]));
      // The library's other classes exist in the main context alone.
      for (const endpoint of endpoints) endpoint.close();
      throw errors.ERR_MESSAGE_TARGET_CONTEXT_UNAVAILABLE();
    },
    portOf,
  };
  return realm;
}

/** @type {WeakMap<object, Realm>} */
const realms = new WeakMap();

/** @param {string} message */
const badArgument = (message) => Object.assign(new TypeError(message), { code: 'ERR_INVALID_ARG_TYPE' });

/** @type {(port: any, context: any) => object} */
function moveMessagePortToContext(port, context) {
  const isPort = port instanceof MessagePort || (Object(port) === port && Object.hasOwn(port, kEndpoint));
  if (!isPort) throw badArgument('The "port" argument must be a MessagePort instance');
  if (!port[kEndpoint].open) throw errors.ERR_CLOSED_MESSAGE_PORT();
  if (typeof context !== 'object' || context === null || !isContext(context)) {
    throw badArgument('Invalid context argument');
  }
  if (!realms.has(context)) realms.set(context, newRealm(context));
  return realms.get(context).portOf(port[kEndpoint].handOver());
}

module.exports = { moveMessagePortToContext };
