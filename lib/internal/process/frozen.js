// --frozen-intrinsics: freezes the language's own objects, the console and the timer functions.
'use strict';

const { warnExperimental } = require('internal/util/deprecate');

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;

const ROOTS = `AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array BigUint64Array Boolean
  DataView Date DisposableStack Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function
  Int16Array Int32Array Int8Array Intl Iterator JSON Map Math Number Object Promise Proxy RangeError ReferenceError Reflect
  RegExp Set SharedArrayBuffer String SuppressedError Symbol SyntaxError TypeError URIError Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet WebAssembly clearImmediate clearInterval clearTimeout console
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval isFinite isNaN parseFloat parseInt setImmediate
  setInterval setTimeout unescape`.split(/\s+/);

/** The prototypes that no global leads to. */
function hiddenPrototypes() {
  const iterators = [[].values(), ''[Symbol.iterator](), new Map().keys(), new Set().keys(), ''.matchAll(/(?:)/g)];
  const helpers = [[].values().drop(0), Iterator.from({ next: () => ({ done: true, value: undefined }) })];
  return [...iterators, ...helpers, async () => {}, function* () {}, async function* () {}].map(getPrototypeOf);
}

/**
 * A frozen property would forbid assignment to the objects that inherit it, so it becomes an accessor that allows that.
 * @type {(prototype: object, key: string | symbol, value: unknown) => void}
 */
function keepOverridable(prototype, key, value) {
  defineProperty(prototype, key, {
    get: () => value,
    set(assigned) {
      if (!defineProperty(this, key, { value: assigned, writable: true, enumerable: true, configurable: true })) {
        throw new TypeError(`Cannot assign to read only property '${String(key)}' of object`);
      }
    },
  });
}

function freezeIntrinsics() {
  warnExperimental('Frozen intrinsics');
  const reached = new Set([...ROOTS.map((name) => globalThis[name]), ...hiddenPrototypes()]);
  for (const object of reached) {
    if (Object(object) !== object) continue;
    const isPrototype = Object.hasOwn(object, 'constructor');
    for (const key of ownKeys(object)) {
      // The console keeps its changing state under symbols and hidden names.
      const { value, get, set, writable, configurable, enumerable } = getOwnPropertyDescriptor(object, key);
      if (object === globalThis.console && !enumerable) continue;
      reached.add(value).add(get).add(set);
      if (isPrototype && writable && configurable) keepOverridable(object, key, value);
    }
    reached.add(getPrototypeOf(Object.freeze(object)));
  }
  defineProperty(globalThis, 'globalThis', { writable: false, configurable: false });
}

module.exports = { freezeIntrinsics };
