// The records that mocked functions and properties keep, and the means to change what they do.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateFunction, validateInteger } = require('internal/validators');

const kInvoke = Symbol('invoke');

class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {Map<number, Function>} */
  #once = new Map();
  #original;
  #implementation;
  #times;
  #putBack;

  /**
   * @param {Function} original
   * @param {Function} implementation
   * @param {number} times how many calls go to the implementation
   * @param {() => void} [putBack] undoes the replacement of a method
   */
  constructor(original, implementation, times, putBack) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  get calls() {
    return this.#calls.slice();
  }

  callCount() {
    return this.#calls.length;
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }

  /** @type {(implementation: Function, onCall?: number) => void} */
  mockImplementationOnce(implementation, onCall) {
    validateFunction(implementation, 'implementation');
    const index = onCall ?? this.#calls.length;
    validateInteger(index, 'onCall', this.#calls.length);
    this.#once.set(index, implementation);
  }

  resetCalls() {
    this.#calls = [];
  }

  restore() {
    if (this.#putBack === undefined) this.#implementation = this.#original;
    else this.#putBack();
  }

  /** @type {(receiver: unknown, args: unknown[], newTarget?: Function) => any} */
  [kInvoke](receiver, args, newTarget) {
    const index = this.#calls.length;
    const implementation = this.#once.get(index) ?? this.#implementation;
    this.#once.delete(index);
    if (index + 1 === this.#times) this.restore();
    const target = newTarget && this.#original;
    const call = {
      __proto__: null,
      arguments: args,
      error: undefined,
      result: undefined,
      stack: new Error(),
      target,
      this: receiver,
    };
    try {
      if (newTarget === undefined) call.result = Reflect.apply(implementation, receiver, args);
      else call.result = call.this = Reflect.construct(implementation, args, newTarget);
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      this.#calls.push(call);
    }
  }
}

/** @type {(original: Function, context: MockFunctionContext) => Function} */
function spyOn(original, context) {
  return new Proxy(original, {
    apply: (_, receiver, args) => context[kInvoke](receiver, args),
    construct: (_, args, newTarget) => context[kInvoke](undefined, args, newTarget),
    get: (target, key, receiver) => (key === 'mock' ? context : Reflect.get(target, key, receiver)),
  });
}

class MockPropertyContext {
  /** @type {object[]} */
  #accesses = [];
  /** @type {Map<number, unknown>} */
  #once = new Map();
  #object;
  #name;
  #descriptor;
  #value;

  /**
   * @param {object} object
   * @param {string | symbol} name
   * @param {unknown} value
   */
  constructor(object, name, value) {
    this.#object = object;
    this.#name = name;
    this.#value = value;
    this.#descriptor = Object.getOwnPropertyDescriptor(object, name);
    if (this.#descriptor === undefined)
      throw ERR_INVALID_ARG_VALUE('propertyName', name, 'is not a property of the object');
    Object.defineProperty(object, name, {
      get: () => this.#access('get', this.#value),
      set: (assigned) => this.mockImplementation(assigned),
    });
  }

  /** @type {(type: string, usual: unknown) => unknown} */
  #access(type, usual) {
    const index = this.#accesses.length;
    const value = this.#once.has(index) ? this.#once.get(index) : usual;
    this.#once.delete(index);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return this.#accesses.slice();
  }

  accessCount() {
    return this.#accesses.length;
  }

  /** @param {unknown} value */
  mockImplementation(value) {
    if (!this.#descriptor.writable && this.#descriptor.set === undefined) {
      throw ERR_INVALID_ARG_VALUE('propertyName', this.#name, 'cannot be set');
    }
    this.#value = this.#access('set', value);
  }

  /** @type {(value: unknown, onAccess?: number) => void} */
  mockImplementationOnce(value, onAccess) {
    const index = onAccess ?? this.#accesses.length;
    validateInteger(index, 'onAccess', this.#accesses.length);
    this.#once.set(index, value);
  }

  resetAccesses() {
    this.#accesses = [];
  }

  restore() {
    Object.defineProperty(this.#object, this.#name, this.#descriptor);
  }
}

module.exports = { MockFunctionContext, MockPropertyContext, spyOn };
