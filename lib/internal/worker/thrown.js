// Carries what a worker threw to its parent. Cloning alone would lose an error's properties, or fail on them.
'use strict';

const { isNativeError } = require('internal/util/types');
const { structuredClone } = require('internal/web/structured_clone');

const TYPES = { TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError, AggregateError, Error };
const MAX_DEPTH = 16;

/**
 * @typedef {{ value: unknown } | { symbol: string } | { type: string, fields: Field[] }} Thrown
 * @typedef {[name: string, value: Thrown, enumerable: boolean]} Field
 */

/** @type {(error: any, depth: number) => Field[]} */
function fieldsOf(error, depth) {
  /** @type {Field[]} */
  const fields = [];
  const names = new Set([...Object.getOwnPropertyNames(error), 'name', 'message']);
  for (let holder = error; holder !== null && holder !== Error.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const name of Object.keys(holder)) names.add(name);
  }
  for (const name of names) {
    try {
      const value = error[name];
      const enumerable = Object.prototype.propertyIsEnumerable.call(error, name);
      if (typeof value !== 'function') fields.push([name, describeThrown(value, depth + 1), enumerable]);
    } catch {
      // A getter that throws leaves its field out.
    }
  }
  return fields;
}

/** @type {(thrown: any, depth?: number) => Thrown} */
function describeThrown(thrown, depth = 0) {
  if (typeof thrown === 'symbol') return { symbol: thrown.description };
  if ((isNativeError(thrown) || thrown instanceof Error) && depth < MAX_DEPTH) {
    const type = Object.keys(TYPES).find((name) => thrown instanceof TYPES[name] || thrown.name === name);
    return { type: type ?? 'Error', fields: fieldsOf(thrown, depth) };
  }
  try {
    return { value: structuredClone(thrown) };
  } catch {
    return { value: require('internal/util/inspect').inspect(thrown) };
  }
}

/**
 * @param {Thrown} described
 * @returns {unknown}
 */
function reviveThrown(described) {
  if ('symbol' in described) return Symbol.for(described.symbol);
  if ('value' in described) return described.value;
  const error = Object.setPrototypeOf(new Error(), TYPES[described.type].prototype);
  delete error.stack;
  for (const [name, field, enumerable] of described.fields) {
    const value = reviveThrown(field);
    if (enumerable || value !== error[name]) {
      Object.defineProperty(error, name, { value, enumerable, writable: true, configurable: true });
    }
  }
  return error;
}

module.exports = { describeThrown, reviveThrown };
