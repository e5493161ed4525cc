// AsyncResource: a program's own handle on a scope.
'use strict';

const { captureScope, destroyScope, enterScope, exitScope, tracking } = require('internal/async_scope');
const { defineError } = require('internal/errors');
const { validateFunction, validateString } = require('internal/validators');

const ERR_ASYNC_TYPE = defineError('ERR_ASYNC_TYPE', TypeError, (type) => `Invalid name for async "type": ${type}`);
const ERR_INVALID_ASYNC_ID = defineError(
  'ERR_INVALID_ASYNC_ID',
  RangeError,
  (name, id) => `Invalid ${name} value: ${id}`,
);

class AsyncResource {
  #scope;

  /**
   * @param {string} type
   * @param {any} [options] or the trigger's id
   */
  constructor(type, options = {}) {
    validateString(type, 'type');
    const trigger = typeof options === 'number' ? options : options.triggerAsyncId;
    if (trigger !== undefined && !(Number.isSafeInteger(trigger) && trigger >= -1)) {
      throw ERR_INVALID_ASYNC_ID('triggerAsyncId', trigger);
    }
    const { observer } = tracking;
    if (type === '' && observer !== undefined) throw ERR_ASYNC_TYPE(type);
    tracking.active = true;
    // An init hook may already call this object's methods.
    this.#scope = captureScope(type, this, trigger, false);
    observer?.init(this.#scope, type);
    if (!options.requireManualDestroy) observer?.destroyWhenCollected(this.#scope);
  }

  /** @type {(callback: Function, receiver?: unknown, ...args: any[]) => any} */
  runInAsyncScope(callback, receiver, ...args) {
    enterScope(this.#scope);
    try {
      return Reflect.apply(callback, receiver, args);
    } finally {
      exitScope(this.#scope);
    }
  }

  emitDestroy() {
    destroyScope(this.#scope);
    return this;
  }

  asyncId() {
    return this.#scope.asyncId;
  }

  triggerAsyncId() {
    return this.#scope.triggerAsyncId;
  }

  /** @type {(callback: Function, receiver?: unknown) => Function} */
  bind(callback, receiver) {
    validateFunction(callback, 'fn');
    const resource = this;
    function bound(/** @type {unknown[]} */ ...args) {
      return resource.runInAsyncScope(callback, receiver === undefined ? this : receiver, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** @type {(callback: Function, type?: string, receiver?: unknown) => Function} */
  static bind(callback, type, receiver) {
    return new AsyncResource(type || callback.name || 'bound-anonymous-fn').bind(callback, receiver);
  }
}

module.exports = { AsyncResource };
