// Groups of channels that follow one operation from its start to its end.
'use strict';

const { Channel, channel } = require('internal/diagnostics_channel/channel');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateFunction } = require('internal/validators');

/** @typedef {Record<string, any>} Context */

class ChannelGroup {
  #events;
  /** @type {Channel[]} */
  #channels;

  /**
   * @param {any} source a name, or an object with the channel of each event
   * @param {string[]} events
   */
  constructor(source, events) {
    if (typeof source !== 'string' && (typeof source !== 'object' || source === null)) {
      throw ERR_INVALID_ARG_TYPE('nameOrChannels', ['string', 'object', 'TracingChannel'], source);
    }
    this.#events = events;
    this.#channels = events.map((event) => {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${event}`) : source[event];
      if (Object.getPrototypeOf(value) !== Channel.prototype) {
        throw ERR_INVALID_ARG_TYPE(`nameOrChannels.${event}`, ['Channel'], value);
      }
      Object.defineProperty(this, event, { value });
      return value;
    });
  }

  get hasSubscribers() {
    for (const each of this.#channels) if (each.hasSubscribers) return true;
    return false;
  }

  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const [i, event] of this.#events.entries()) if (handlers[event]) this.#channels[i].subscribe(handlers[event]);
  }

  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    const removed = this.#events.map((event, i) => !handlers[event] || this.#channels[i].unsubscribe(handlers[event]));
    return !removed.includes(false);
  }
}

/**
 * Runs body in the stores of `opening`, and publishes on `closing` however it ends.
 * @type {(opening: Channel, closing: Channel, context: Context, body: () => any) => any}
 */
function between(opening, closing, context, body) {
  return opening.runStores(context, () => {
    try {
      return body();
    } finally {
      closing.publish(context);
    }
  });
}

class BoundedChannel extends ChannelGroup {
  /** @param {any} source */
  constructor(source) {
    super(source, ['start', 'end']);
  }

  /** @type {(this: any, context: Context, callback: Function, receiver?: unknown, ...args: any[]) => any} */
  run(context, callback, receiver, ...args) {
    return between(this.start, this.end, context ?? {}, () => Reflect.apply(callback, receiver, args));
  }

  /** @type {(this: any, context?: Context) => Disposable} */
  withScope(context = {}) {
    const scope = this.start.withStoreScope(context);
    scope.defer(() => this.end.publish(context));
    return scope;
  }
}

/** @type {(group: any, context: Context, error: unknown) => void} */
function fail(group, context, error) {
  context.error = error;
  group.error.publish(context);
}

/** @type {(group: any, context: Context, body: () => any) => any} */
function traceStart(group, context, body) {
  return between(group.start, group.end, context, () => {
    try {
      return body();
    } catch (error) {
      fail(group, context, error);
      throw error;
    }
  });
}

class TracingChannel extends ChannelGroup {
  /** @param {any} source */
  constructor(source) {
    super(source, ['start', 'end', 'asyncStart', 'asyncEnd', 'error']);
  }

  /** @type {(traced: Function, context?: Context, receiver?: unknown, ...args: any[]) => any} */
  traceSync(traced, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(traced, receiver, args);
    return traceStart(this, context, () => {
      const result = Reflect.apply(traced, receiver, args);
      context.result = result;
      return result;
    });
  }

  /** @type {(this: any, traced: Function, context?: Context, receiver?: unknown, ...args: any[]) => any} */
  tracePromise(traced, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(traced, receiver, args);
    const settle = () => between(this.asyncStart, this.asyncEnd, context, () => {});
    const onResult = (/** @type {unknown} */ result) => {
      context.result = result;
      settle();
      return result;
    };
    const onError = (/** @type {unknown} */ error) => {
      fail(this, context, error);
      settle();
      throw error;
    };
    return traceStart(this, context, () => {
      const result = Reflect.apply(traced, receiver, args);
      if (typeof result?.then === 'function') return result.then(onResult, onError);
      process.emitWarning(
        `tracePromise was called with the function '${traced.name || '<anonymous>'}', which returned a non-thenable.`,
      );
      context.result = result;
      return result;
    });
  }

  /** @type {(this: any, traced: Function, position?: number, context?: Context, receiver?: unknown, ...args: any[]) => any} */
  traceCallback(traced, position = -1, context = {}, receiver = undefined, ...args) {
    if (!this.hasSubscribers) return Reflect.apply(traced, receiver, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    const group = this;
    args.splice(position, 1, function (/** @type {unknown} */ error, /** @type {unknown} */ result) {
      if (error) fail(group, context, error);
      else context.result = result;
      return between(group.asyncStart, group.asyncEnd, context, () => Reflect.apply(callback, this, arguments));
    });
    return traceStart(this, context, () => Reflect.apply(traced, receiver, args));
  }
}

module.exports = { BoundedChannel, TracingChannel };
