// The dictionaries that the constructors and methods of web streams take.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_ARG_VALUE_RANGE } = require('internal/errors');
const { kEmptyObject } = require('internal/util/functions');
const { validateFunction, validateObject } = require('internal/validators');

/** @typedef {{ highWaterMark: number, size?: (chunk: any) => any }} Strategy */

/** Given to a constructor in place of its first argument, with the new object's state as the second. */
const ADOPT = Symbol('adopt');

const ANY_OBJECT = { allowArray: true, allowFunction: true };

/** @param {unknown} key */
function refuseConstruction(key) {
  if (key !== ADOPT) throw ERR_ILLEGAL_CONSTRUCTOR();
}

/** @type {(value: unknown, name: string) => void} */
const requireObject = (value, name) => validateObject(value, name, ANY_OBJECT);

/** @type {(value: unknown, name: string) => any} */
function toDictionary(value, name) {
  if (value === undefined || value === null) return kEmptyObject;
  requireObject(value, name);
  return value;
}

const { call } = Function.prototype;

/** @type {(value: any, name: string) => any} undefined, or a function whose call() can be trusted */
function toCallback(value, name) {
  if (value === undefined || value === null) return undefined;
  validateFunction(value, name);
  if (value.call === call) return value;
  return function (/** @type {unknown[]} */ ...args) {
    return Reflect.apply(value, this, args);
  };
}

/** CountQueuingStrategy's size(), which a stream need not call. */
const countOne = () => 1;

/** @type {(value: unknown, name: string, defaultMark: number) => Strategy} */
function toStrategy(value, name, defaultMark) {
  const { size, highWaterMark: given = defaultMark } = toDictionary(value, name);
  if (size !== undefined) validateFunction(size, 'strategy.size');
  const highWaterMark = +given;
  if (!(highWaterMark >= 0)) throw ERR_INVALID_ARG_VALUE_RANGE('strategy.highWaterMark', given);
  return { highWaterMark, size: size === countOne ? undefined : size };
}

/** @type {(size: (chunk: any) => any, chunk: unknown) => number} */
function measure(size, chunk) {
  const amount = +size(chunk);
  if (!(amount >= 0 && amount < Number.POSITIVE_INFINITY)) throw ERR_INVALID_ARG_VALUE_RANGE('size', amount);
  return amount;
}

module.exports = { ADOPT, countOne, measure, refuseConstruction, requireObject, toCallback, toDictionary, toStrategy };
