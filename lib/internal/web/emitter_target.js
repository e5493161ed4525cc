// An EventTarget that also has the main methods of an EventEmitter, as a MessagePort does.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateNumber, validateString } = require('internal/validators');
const { CustomEvent } = require('internal/web/event');
const { EventTarget, listenerTableOf } = require('internal/web/event_target');

/** A method that makes the event for an emitted value. */
const kMakeEvent = Symbol('makeEvent');

/** @type {(target: NodeEventTarget, type: string, callback: unknown, once: boolean) => NodeEventTarget} */
function listen(target, type, callback, once) {
  if (Object(callback) !== callback) throw ERR_INVALID_ARG_TYPE('listener', 'EventListener', callback);
  listenerTableOf(target).add(`${type}`, { callback, once, takesValue: true });
  return target;
}

class NodeEventTarget extends EventTarget {
  /** @param {number} n */
  setMaxListeners(n) {
    validateNumber(n, 'setMaxListeners', 0);
    listenerTableOf(this).setLimit(n);
  }

  getMaxListeners() {
    return listenerTableOf(this).limit;
  }

  eventNames() {
    return listenerTableOf(this).types();
  }

  /** @param {string} type */
  listenerCount(type) {
    return listenerTableOf(this).count(`${type}`);
  }

  /** @type {(type: string, listener: Function, options?: object) => this} */
  off(type, listener, options) {
    this.removeEventListener(type, listener, options);
    return this;
  }

  /** @type {(type: string, listener: Function) => NodeEventTarget} */
  on(type, listener) {
    return listen(this, type, listener, false);
  }

  /** @type {(type: string, listener: Function) => NodeEventTarget} */
  once(type, listener) {
    return listen(this, type, listener, true);
  }

  /** @type {(type: string, value?: unknown) => boolean} */
  emit(type, value) {
    validateString(type, 'type');
    const table = listenerTableOf(this);
    const heard = table.count(type) > 0;
    table.dispatch(type, value, this[kMakeEvent]);
    return heard;
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    const table = listenerTableOf(this);
    for (const each of type === undefined ? table.types() : [`${type}`]) table.clear(each);
    return this;
  }

  /** @type {(type: string, detail: unknown) => object} */
  [kMakeEvent](type, detail) {
    return new CustomEvent(type, { detail });
  }
}
const { on, off } = NodeEventTarget.prototype;
for (const [name, value] of Object.entries({ addListener: on, removeListener: off })) {
  Object.defineProperty(NodeEventTarget.prototype, name, { value, writable: true, configurable: true });
}

module.exports = { NodeEventTarget, kMakeEvent };
