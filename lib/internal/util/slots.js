// Reads the internal state of built-in objects, whatever their prototypes or own properties say.
'use strict';

const types = require('internal/util/types');

const { getOwnPropertyDescriptor, getOwnPropertySymbols, getPrototypeOf, keys } = Object;
const { propertyIsEnumerable: isEnumerable } = Object.prototype;

/** @type {(method: Function) => (value: any) => any} */
const detach = (method) => Function.prototype.call.bind(method);

/** @type {(prototype: object, name: string) => (value: any) => any} */
const getterOf = (prototype, name) => detach(getOwnPropertyDescriptor(prototype, name).get);

/** @type {[test: (value: any) => boolean, type: { name: string, prototype: any }][]} */
const BOXES = [
  [types.isNumberObject, Number],
  [types.isStringObject, String],
  [types.isBooleanObject, Boolean],
  [types.isBigIntObject, BigInt],
  [types.isSymbolObject, Symbol],
];

/**
 * The primitive inside a wrapper such as `new Number(1)`, and the wrapper's type.
 * @param {object} boxed
 */
function unbox(boxed) {
  const [, type] = BOXES.find(([test]) => test(boxed));
  return { type: type.name, primitive: type.prototype.valueOf.call(boxed) };
}

/**
 * An object's own enumerable names and symbols.
 * @param {object} value
 */
function enumerableKeys(value) {
  /** @type {(string | symbol)[]} */
  const found = keys(value);
  const symbols = getOwnPropertySymbols(value);
  for (let i = 0; i < symbols.length; i++) if (isEnumerable.call(value, symbols[i])) found.push(symbols[i]);
  return found;
}

/** @param {unknown} value */
const isError = (value) => value instanceof Error || types.isNativeError(value);

module.exports = {
  enumerableKeys,
  getterOf,
  isError,
  lengthOfTypedArray: getterOf(getPrototypeOf(Int8Array.prototype), 'length'),
  sizeOfMap: getterOf(Map.prototype, 'size'),
  sizeOfSet: getterOf(Set.prototype, 'size'),
  timeOf: detach(Date.prototype.getTime),
  unbox,
};
