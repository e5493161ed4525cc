// The wording of messages about arguments.
'use strict';

/**
 * @param {unknown} value
 * @param {object} [options]
 * @returns {string}
 */
const inspect = (value, options) => require('internal/util/inspect').inspect(value, options);

const PRIMITIVE_TYPE = /^(?:string|function|number|object|boolean|bigint|symbol|Function|Object)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

/**
 * "a", "a or b", "a, b, or c"
 * @param {readonly string[]} items
 * @param {string} [conjunction]
 */
function formatList(items, conjunction = 'and') {
  if (items.length < 3) return items.join(` ${conjunction} `);
  return `${items.slice(0, -1).join(', ')}, ${conjunction} ${items.at(-1)}`;
}

/**
 * What follows "must be": "of type string or an instance of Buffer".
 * @param {string | readonly string[]} expected
 */
function describeExpected(expected) {
  const all = typeof expected === 'string' ? [expected] : expected;
  let types = all.filter((name) => PRIMITIVE_TYPE.test(name)).map((name) => name.toLowerCase());
  const classes = all.filter((name) => !PRIMITIVE_TYPE.test(name) && CLASS_NAME.test(name));
  const others = all.filter((name) => !PRIMITIVE_TYPE.test(name) && !CLASS_NAME.test(name));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((name) => name !== 'object');
    classes.push('Object');
  }
  const phrases = [];
  if (types.length > 0) phrases.push(`${types.length > 1 ? 'one of' : 'of'} type ${formatList(types, 'or')}`);
  if (classes.length > 0) phrases.push(`an instance of ${formatList(classes, 'or')}`);
  if (others.length > 1) phrases.push(`one of ${formatList(others, 'or')}`);
  if (others.length === 1) phrases.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  return phrases.join(' or ');
}

/**
 * What follows "Received": "type number (1)", "an instance of Map".
 * @param {any} value
 */
function describeReceived(value) {
  if (value === undefined || value === null) return String(value);
  const type = typeof value;
  if (type === 'function') return `function ${value.name}`;
  if (type === 'object') {
    const maker = value.constructor;
    return maker && 'name' in Object(maker) ? `an instance of ${maker.name}` : inspect(value, { depth: -1 });
  }
  let shown = Object.is(value, -0) ? '-0' : String(value);
  if (type === 'bigint') shown += 'n';
  if (type === 'string') {
    if (shown.length > 28) shown = `${shown.slice(0, 25)}...`;
    shown = shown.includes("'") ? JSON.stringify(shown) : `'${shown}'`;
  }
  return `type ${type} (${shown})`;
}

/**
 * A number that is out of range, with its digits grouped when it is long.
 * @param {any} value
 */
function describeNumber(value) {
  const isBigInt = typeof value === 'bigint';
  if (!isBigInt && !Number.isInteger(value)) return inspect(value);
  let digits = Object.is(value, -0) ? '-0' : String(value);
  if (value > 2 ** 32 || value < -(2 ** 32)) {
    digits = require('internal/util/inspect/primitives').groupInteger(digits);
  }
  return isBigInt ? `${digits}n` : digits;
}

module.exports = { describeExpected, describeNumber, describeReceived, formatList, inspect };
