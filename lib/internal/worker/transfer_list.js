// The second argument of postMessage.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');

/** @param {string} name */
function notIterable(name) {
  const message = `Optional ${name} argument must be an iterable`;
  return Object.assign(ERR_INVALID_ARG_TYPE(name, 'Iterable', undefined), { message });
}

/**
 * Returns undefined for what is not iterable.
 * @param {any} value
 */
function toList(value) {
  if (Array.isArray(value)) return value;
  if (Object(value) !== value || typeof value[Symbol.iterator] !== 'function') return undefined;
  const iterator = value[Symbol.iterator]();
  return typeof iterator?.next === 'function' ? [...{ [Symbol.iterator]: () => iterator }] : undefined;
}

/**
 * @param {any} given a list, or options that hold one
 * @returns {unknown[] | undefined}
 */
function readTransferList(given) {
  if (given === undefined || given === null) return undefined;
  if (Object(given) !== given) throw notIterable('transferList');
  const direct = toList(given);
  if (direct !== undefined) return direct;
  const { transfer } = given;
  if (transfer === undefined) return undefined;
  const list = toList(transfer);
  if (list === undefined) throw notIterable('options.transfer');
  return list;
}

module.exports = { readTransferList };
