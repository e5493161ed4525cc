// An emitter whose listeners run in the async context that it was made in.
'use strict';

const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { validateString } = require('internal/validators');

class EventEmitterReferencingAsyncResource extends AsyncResource {
  #emitter;

  /**
   * @param {EventEmitter} emitter
   * @param {string} type
   * @param {object} [options]
   */
  constructor(emitter, type, options) {
    super(type, options);
    this.#emitter = emitter;
  }

  get eventEmitter() {
    return this.#emitter;
  }
}

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {any} [given] options, or the name */
  constructor(given = undefined) {
    const options = typeof given === 'string' ? { name: given } : given;
    if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
    super(options);
    this.#resource = new EventEmitterReferencingAsyncResource(this, options?.name || new.target.name, options);
  }

  /** @type {(name: string | symbol, ...args: any[]) => boolean} */
  emit(name, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, name, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = EventEmitterAsyncResource;
