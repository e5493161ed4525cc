// Stream, the emitter that all streams extend, and what its subclasses share in being defined and built.
'use strict';

const EventEmitter = require('events');

/** @param {any} [options] */
function Stream(options) {
  EventEmitter.call(this, options);
}

/** @type {(Child: Function, Parent: Function) => any} the child's prototype */
function inherit(Child, Parent) {
  Object.setPrototypeOf(Child, Parent);
  return Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

inherit(Stream, EventEmitter).pipe = function pipe(/** @type {any} */ destination, /** @type {any} */ options) {
  return require('internal/streams/legacy').pipeEmitter(this, destination, options);
};

/** Declaring the usual events gives every stream's listener table one shape. */
class Listeners {
  close = undefined;
  error = undefined;
  prefinish = undefined;
  finish = undefined;
  drain = undefined;
  data = undefined;
  end = undefined;
  readable = undefined;
}
Object.setPrototypeOf(Listeners.prototype, null);
delete Listeners.prototype.constructor;

/**
 * The last step of each constructor, once the stream has its states and methods.
 * @param {any} stream
 * @param {any} options
 */
function openStream(stream, options) {
  stream._events ??= new Listeners();
  EventEmitter.call(stream, options);
  if (options) {
    if (typeof options.destroy === 'function') stream._destroy = options.destroy;
    if (typeof options.construct === 'function') stream._construct = options.construct;
    if (options.signal) require('internal/streams/abort').addAbortSignal(options.signal, stream);
  }
  if (typeof stream._construct === 'function') require('internal/streams/lifecycle').beginConstruction(stream);
}

/**
 * Copies an object literal's accessors to a prototype, hidden from enumeration.
 * @param {object} prototype
 * @param {ThisType<any>} accessors
 */
function defineAccessors(prototype, accessors) {
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(accessors))) {
    Object.defineProperty(prototype, name, { ...descriptor, enumerable: false });
  }
}

/**
 * Adds an object literal's methods to a prototype.
 * @param {object} prototype
 * @param {ThisType<any>} methods
 */
const defineMethods = (prototype, methods) => Object.assign(prototype, methods);

module.exports = {
  Listeners,
  Stream: /** @type {any} */ (Stream),
  defineAccessors,
  defineMethods,
  inherit,
  openStream,
};
