// Makes mocks and remembers them, so that all can be undone together.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { MockFunctionContext, MockPropertyContext, spyOn } = require('internal/test_runner/mock/spies');
const {
  isNonFunctionObject,
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require('internal/validators');

/** @param {any} options */
function timesOf(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

/** @type {(key: unknown, name: string) => void} */
function validateKey(key, name) {
  if (typeof key !== 'string' && typeof key !== 'symbol') throw ERR_INVALID_ARG_TYPE(name, ['string', 'symbol'], key);
}

/** @type {(object: object | null, key: PropertyKey) => PropertyDescriptor | undefined} */
function findDescriptor(object, key) {
  if (object === null) return undefined;
  return Object.getOwnPropertyDescriptor(object, key) ?? findDescriptor(Object.getPrototypeOf(object), key);
}

/** @param {{ getter?: boolean, setter?: boolean }} options */
function slotOf({ getter = false, setter = false }) {
  validateBoolean(getter, 'options.getter');
  validateBoolean(setter, 'options.setter');
  if (getter && setter) throw ERR_INVALID_ARG_VALUE('options.setter', setter, "cannot be used with 'options.getter'");
  return (getter && 'get') || (setter && 'set') || 'value';
}

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {any} */
  #timers;

  get timers() {
    this.#timers ??= new (require('internal/test_runner/mock/timers').MockTimers)();
    return this.#timers;
  }

  /** @param {any[]} args the original, its replacement and the options, each optional */
  fn(...args) {
    const at = args.findIndex((arg, i) => i < 2 && isNonFunctionObject(arg));
    const options = at === -1 ? args[2] : args.splice(at)[0];
    const [original = function () {}, implementation = original] = args;
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    return this.#spy(original, implementation, timesOf(options === undefined ? {} : options));
  }

  /** @type {(original: Function, implementation: Function, times: number, putBack?: () => void) => any} */
  #spy(original, implementation, times, putBack) {
    const context = new MockFunctionContext(original, implementation, times, putBack);
    this.#mocks.push(context);
    return spyOn(original, context);
  }

  /** @type {(object: any, name: any, implementation?: any, options?: any) => any} */
  method(object, name, implementation, options = {}) {
    if (isNonFunctionObject(implementation)) return this.method(object, name, undefined, implementation);
    validateKey(name, 'methodName');
    if (typeof object !== 'function') validateObject(object, 'object', { allowArray: true });
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = timesOf(options);
    const slot = slotOf(options);
    // Reading makes a lazy property of the library a plain one.
    if (slot === 'value' && findDescriptor(object, name)?.get !== undefined) Reflect.get(object, name);
    const descriptor = findDescriptor(object, name);
    const original = descriptor?.[slot];
    if (typeof original !== 'function') throw ERR_INVALID_ARG_VALUE('methodName', original, 'must be a method');
    const putBack = () => Object.defineProperty(object, name, descriptor);
    const spy = this.#spy(original, implementation ?? original, times, putBack);
    Object.defineProperty(object, name, { ...descriptor, [slot]: spy });
    return spy;
  }

  /** @type {(object: any, name: any, implementation?: any, options?: any) => any} */
  getter(object, name, implementation, options) {
    return this.#accessor('getter', object, name, implementation, options);
  }

  /** @type {(object: any, name: any, implementation?: any, options?: any) => any} */
  setter(object, name, implementation, options) {
    return this.#accessor('setter', object, name, implementation, options);
  }

  /** @type {(kind: string, object: any, name: any, implementation?: any, options?: any) => any} */
  #accessor(kind, object, name, implementation, options = {}) {
    if (isNonFunctionObject(implementation)) return this.#accessor(kind, object, name, undefined, implementation);
    validateObject(options, 'options');
    if (options[kind] === false) throw ERR_INVALID_ARG_VALUE(`options.${kind}`, false, 'cannot be false');
    return this.method(object, name, implementation, { [kind]: true, ...options });
  }

  /** @type {(object: any, name: any, ...value: unknown[]) => any} */
  property(object, name, ...value) {
    validateObject(object, 'object');
    validateKey(name, 'propertyName');
    const context = new MockPropertyContext(object, name, value.length > 0 ? value[0] : object[name]);
    this.#mocks.push(context);
    return new Proxy(object, {
      get: (target, key, receiver) => (key === 'mock' ? context : Reflect.get(target, key, receiver)),
    });
  }

  /** @type {(specifier: any, options?: object) => object} */
  module(specifier, options) {
    const context = require('internal/test_runner/mock/modules').mockModule(specifier, options);
    this.#mocks.push(context);
    return context;
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker };
