// Properties whose value is made on first use, so that a module loads only what a program touches.
'use strict';

const { defineProperty } = Reflect;
const { defineGlobal } = native('lazy');

/** @type {Map<string, () => unknown>} */
const globalMakers = new Map();

/**
 * Defines a property that becomes a plain one when it is first read or assigned.
 * @param {object} target
 * @param {string | symbol} name
 * @param {() => unknown} make
 * @param {boolean} [enumerable]
 */
function defineLazy(target, name, make, enumerable = true) {
  let made = false;
  let value;
  const settle = (/** @type {object} */ holder, /** @type {unknown} */ settled) =>
    defineProperty(holder, name, { value: settled, enumerable, writable: true, configurable: true });
  defineProperty(target, name, {
    enumerable,
    configurable: true,
    get() {
      // The getter outlives the property on a frozen target, or in a copy of its descriptor.
      if (!made) {
        value = make();
        made = true;
        settle(target, value);
      }
      return value;
    },
    set(assigned) {
      settle(this ?? target, assigned);
    },
  });
}

/**
 * Defines lazy properties for some of a library module's exports.
 * @param {object} target
 * @param {string} id
 * @param {string[]} names
 * @param {boolean} [enumerable]
 */
function defineLazyExports(target, id, names, enumerable = true) {
  for (const name of names) defineLazy(target, name, () => require(id)[name], enumerable);
}

/**
 * Defines a global that passes for a plain property from the start. Reading its descriptor makes the value too.
 * @param {string} name
 * @param {() => unknown} make
 * @param {boolean} enumerable
 */
function defineLazyGlobal(name, make, enumerable) {
  globalMakers.set(name, make);
  defineGlobal(name, enumerable);
}

hooks.computeGlobal = (/** @type {string} */ name) => {
  const make = globalMakers.get(name);
  // Redefining the property reads it once more.
  if (make === undefined) return undefined;
  const value = make();
  globalMakers.delete(name);
  if (!defineProperty(globalThis, name, { value })) globalMakers.set(name, () => value);
  return value;
};

module.exports = { defineLazyGlobal, defineLazy, defineLazyExports };
