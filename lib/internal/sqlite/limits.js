// SQLite's run-time limits.
'use strict';

const { outOfRange, wrongType } = require('internal/sqlite/arguments');
const { isInt32 } = require('internal/validators');

/** In the order of SQLite's numbers for them. */
const names = [
  'length',
  'sqlLength',
  'column',
  'exprDepth',
  'compoundSelect',
  'vdbeOp',
  'functionArg',
  'attach',
  'likePatternLength',
  'variableNumber',
  'triggerDepth',
];

/**
 * @param {any} limits
 * @returns {[id: number, value: number][]}
 */
function readLimits(limits) {
  return names.flatMap((name, id) => {
    const value = limits[name];
    if (value === undefined) return [];
    if (!isInt32(value)) throw wrongType(`The "options.limits.${name}" argument must be an integer.`);
    if (value < 0) throw outOfRange(`The "options.limits.${name}" argument must be non-negative.`);
    return [[id, value]];
  });
}

/**
 * What database.limits is.
 * @param {(id: number, value: number) => number} limit reads one, and sets it unless the value is negative
 */
function limitsView(limit) {
  const view = {};
  names.forEach((name, id) => {
    Object.defineProperty(view, name, {
      enumerable: true,
      get: () => limit(id, -1),
      set(given) {
        const value = given === Number.POSITIVE_INFINITY ? 2 ** 31 - 1 : given;
        if (!isInt32(value)) throw wrongType('Limit value must be a non-negative integer or Infinity.');
        if (value < 0) throw outOfRange('Limit value must be non-negative.');
        limit(id, value);
      },
    });
  });
  return view;
}

module.exports = { limitsView, readLimits };
