// BroadcastChannel.
'use strict';

const { ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { defineEventHandler, EventTarget } = require('internal/web/event_target');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { Endpoint } = require('internal/worker/endpoint');
const { pack } = require('internal/worker/parcel');
const { dispatchMessages } = require('internal/worker/port');

const ops = binding('worker');

/** @type {WeakMap<object, { name: string, endpoint: Endpoint }>} */
const states = new WeakMap();

/** @param {any} channel */
function stateOf(channel) {
  if (!states.has(channel)) throw ERR_INVALID_THIS('BroadcastChannel');
  return states.get(channel);
}

class BroadcastChannel extends EventTarget {
  /** @param {string} name */
  constructor(name) {
    if (arguments.length === 0) throw ERR_MISSING_ARGS('name');
    super();
    const text = `${name}`;
    const endpoint = new Endpoint(ops.joinBroadcast(text));
    states.set(this, { name: text, endpoint });
    dispatchMessages(endpoint, this);
    endpoint.setRef(true);
    endpoint.setReceiving(true);
  }

  get name() {
    return stateOf(this).name;
  }

  close() {
    const { endpoint } = stateOf(this);
    endpoint.setReceiving(false);
    endpoint.close();
  }

  /** @param {unknown} message */
  postMessage(message) {
    const { name, endpoint } = stateOf(this);
    if (arguments.length === 0) throw ERR_MISSING_ARGS('message');
    if (!endpoint.open) {
      throw new (require('internal/web/dom_exception').DOMException)(
        'BroadcastChannel is closed.',
        'InvalidStateError',
      );
    }
    const parcel = pack(message);
    if (endpoint.open) ops.portBroadcast(endpoint.id, name, parcel);
    else ops.discard(parcel, []);
  }

  ref() {
    stateOf(this).endpoint.setRef(true);
    return this;
  }

  unref() {
    stateOf(this).endpoint.setRef(false);
    return this;
  }

  /** @type {(depth: number, options: object) => string} */
  [kInspect](depth, options) {
    const { name, endpoint } = stateOf(this);
    return inspectAs('BroadcastChannel', { name, active: endpoint.open }, depth, options);
  }
}
defineInterface(BroadcastChannel);
defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');

/** @param {any} value */
const endpointOfChannel = (value) => states.get(value)?.endpoint;

module.exports = { BroadcastChannel, endpointOfChannel };
