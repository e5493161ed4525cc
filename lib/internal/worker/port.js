// MessagePort and MessageChannel.
'use strict';

const {
  ERR_CONSTRUCT_CALL_REQUIRED,
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_THIS,
  ERR_MISSING_ARGS,
} = require('internal/errors');
const { kMakeEvent, NodeEventTarget } = require('internal/web/emitter_target');
const { Event } = require('internal/web/event');
const { defineEventHandler, listenerTableOf } = require('internal/web/event_target');
const { inspectAs, kInspect } = require('internal/web/interface');
const { kListenersChanged } = require('internal/web/listener_table');
const { newChannel } = require('internal/worker/endpoint');
const { kEndpoint } = require('internal/worker/parcel');
const { readTransferList } = require('internal/worker/transfer_list');

/** @typedef {import('internal/worker/endpoint').Endpoint} Endpoint */

/** @type {(type: string, data: unknown, endpoints?: Endpoint[]) => object} */
function messageEvent(type, data, endpoints) {
  const { MessageEvent } = require('internal/web/message_event');
  return new MessageEvent(type, { data, ports: endpoints?.map(portOf) });
}

/**
 * Turns what an endpoint receives into the events of a target.
 * @param {Endpoint} endpoint
 * @param {object} target
 */
function dispatchMessages(endpoint, target) {
  const table = listenerTableOf(target);
  endpoint.announce(target);
  endpoint.onMessage = (value, endpoints) =>
    table.dispatch('message', value, endpoints ? () => messageEvent('message', value, endpoints) : messageEvent);
  endpoint.onMessageError = (error) => table.dispatch('messageerror', error, messageEvent);
}

/** @type {(port: unknown) => Endpoint} */
let endpointOf;

class Port extends NodeEventTarget {
  #endpoint;
  #listening = false;

  static {
    endpointOf = (/** @type {any} */ port) => {
      if (Object(port) !== port || !(#endpoint in port)) throw ERR_INVALID_THIS('MessagePort');
      return port.#endpoint;
    };
  }

  /** @param {Endpoint} endpoint */
  constructor(endpoint) {
    super();
    this.#endpoint = endpoint;
    dispatchMessages(endpoint, this);
    endpoint.onClose = () => this.emit('close');
  }

  /** @type {(message: unknown, transferList?: unknown) => void} */
  postMessage(message, transferList = undefined) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('message');
    endpointOf(this).send(message, readTransferList(transferList));
  }

  start() {
    endpointOf(this).setReceiving(true);
  }

  ref() {
    endpointOf(this).setRef(true);
  }

  unref() {
    endpointOf(this).setRef(false);
  }

  hasRef() {
    return endpointOf(this).hasRef();
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    endpointOf(this).close();
  }

  get [kEndpoint]() {
    return endpointOf(this);
  }

  /** @type {(type: string, count: number) => void} */
  [kListenersChanged](type, count) {
    if (type !== 'message' || count > 0 === this.#listening) return;
    this.#listening = count > 0;
    this.#endpoint.setRef(this.#listening);
    this.#endpoint.setReceiving(this.#listening);
  }

  /** @type {(type: string, value: unknown) => object} */
  [kMakeEvent](type, value) {
    if (type === 'message' || type === 'messageerror') return messageEvent(type, value);
    return type === 'close' ? new Event(type) : NodeEventTarget.prototype[kMakeEvent](type, value);
  }

  /** @type {(depth: number, options: object) => any} */
  [kInspect](depth, options) {
    if (!(#endpoint in this)) return this;
    const { gone, referenced } = this.#endpoint;
    return inspectAs('MessagePort', gone ? { active: false } : { active: true, refed: referenced }, depth, options);
  }
}
defineEventHandler(Port.prototype, 'message');
defineEventHandler(Port.prototype, 'messageerror');

/** Programs get ports only from a channel or a message. */
function MessagePort() {
  throw require('internal/worker/errors').ERR_CONSTRUCT_CALL_INVALID();
}
Object.setPrototypeOf(MessagePort, NodeEventTarget);
MessagePort.prototype = Port.prototype;
Port.prototype.constructor = MessagePort;

/**
 * @param {Endpoint} endpoint
 * @returns {Port}
 */
function portOf(endpoint) {
  endpoint.port ??= new Port(endpoint);
  return endpoint.port;
}

function MessageChannel() {
  if (!new.target) throw ERR_CONSTRUCT_CALL_REQUIRED('MessageChannel');
  const [first, second] = newChannel();
  this.port1 = portOf(first);
  this.port2 = portOf(second);
}

/** @param {any} port a MessagePort or a BroadcastChannel */
function receiveMessageOnPort(port) {
  const endpoint =
    port instanceof MessagePort ? endpointOf(port) : require('internal/worker/broadcast').endpointOfChannel(port);
  if (endpoint === undefined) {
    const message = 'The "port" argument must be a MessagePort instance';
    throw Object.assign(ERR_INVALID_ARG_TYPE('port', 'MessagePort', port), { message });
  }
  const received = endpoint.receive();
  return received && { message: received.message };
}

module.exports = {
  MessageChannel,
  MessagePort,
  dispatchMessages,
  portOf,
  receiveMessageOnPort,
};
