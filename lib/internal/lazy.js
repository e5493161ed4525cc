// Properties whose value is made on first use, so that a module loads only what a program touches.
'use strict';

const { defineProperty } = Reflect;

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

module.exports = { defineLazy, defineLazyExports };
