// node:diagnostics_channel.
'use strict';

const { Channel, channel, hasSubscribers } = require('internal/diagnostics_channel/channel');
const { defineLazyExports } = require('internal/lazy');

/** @type {(name: string | symbol, listener: Function) => void} */
function subscribe(name, listener) {
  channel(name).subscribe(listener);
}

/** @type {(name: string | symbol, listener: Function) => boolean} */
function unsubscribe(name, listener) {
  return channel(name).unsubscribe(listener);
}

/** @param {any} nameOrChannels */
function tracingChannel(nameOrChannels) {
  return new (require('internal/diagnostics_channel/tracing').TracingChannel)(nameOrChannels);
}

/** @param {any} nameOrChannels */
function boundedChannel(nameOrChannels) {
  return new (require('internal/diagnostics_channel/tracing').BoundedChannel)(nameOrChannels);
}

module.exports = { channel, hasSubscribers, subscribe, tracingChannel, unsubscribe, boundedChannel, Channel };
defineLazyExports(module.exports, 'internal/diagnostics_channel/tracing', ['BoundedChannel']);
