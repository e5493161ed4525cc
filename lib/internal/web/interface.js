// What Web IDL asks of a class beyond the language's defaults.
'use strict';

/**
 * Makes a class's methods and accessors enumerable, and tags it with its name.
 * @param {Function} type
 * @param {Record<string, number>} [constants] defined on both the class and its prototype
 */
function defineInterface(type, constants = {}) {
  const { prototype } = type;
  for (const name of Object.getOwnPropertyNames(prototype)) {
    if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: type.name, configurable: true });
  for (const [name, value] of Object.entries(constants)) {
    for (const holder of [type, prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
  }
}

/**
 * What a proxy stands for, or the value itself. Libraries that watch objects call methods through proxies.
 * @param {any} value
 * @returns {any}
 */
function unproxied(value) {
  const { isProxy } = require('internal/util/types');
  return isProxy(value) ? unproxied(native('inspect').proxyDetails(value)[0]) : value;
}

const kInspect = Symbol.for('nodejs.util.inspect.custom');

/**
 * The result of a custom inspector that shows some fields after a name.
 * @param {string} name
 * @param {object} fields
 * @param {number} depth
 * @param {{ depth?: number | null }} options
 */
function inspectAs(name, fields, depth, options) {
  if (depth < 0) return name;
  const inner = { ...options, depth: Number.isInteger(options?.depth) ? options.depth - 1 : options?.depth };
  return `${name} ${require('internal/util/inspect').inspect(fields, inner)}`;
}

module.exports = { defineInterface, inspectAs, kInspect, unproxied };
