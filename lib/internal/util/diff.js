// The shortest way to edit one sequence into another, by Myers' algorithm (Algorithmica 1, 1986).
'use strict';

const { validateArrayOf, validateString } = require('internal/validators');

const [ONLY_EXPECTED, BOTH, ONLY_ACTUAL] = [-1, 0, 1];

// The search keeps the square of this many numbers. Past it, the unmatched rest counts as replaced whole.
const MAX_EDITS = 4096;

/** @typedef {[side: number, item: string]} Step */
/** @typedef {(actual: string, expected: string) => string | undefined} Merge the item that two stand for, if alike */

/** @type {Merge} */
const mergeIdentical = (actual, expected) => (actual === expected ? actual : undefined);

/**
 * Whether the best path to a point of a round arrives by skipping an expected item. Point i of round d lies on the
 * diagonal 2i - d, and holds how many actual items the path has consumed.
 * @type {(previous: Int32Array, i: number) => boolean}
 */
const skipsExpected = (previous, i) => i === 0 || (i < previous.length && previous[i - 1] < previous[i]);

/** @type {(a: ArrayLike<string>, b: ArrayLike<string>, merge: Merge) => { rounds: Int32Array[], point: number }} */
function search(a, b, merge) {
  const rounds = [];
  for (let edits = 0, previous = new Int32Array(1); edits <= MAX_EDITS; edits++) {
    const round = new Int32Array(edits + 1);
    rounds.push(round);
    for (let i = 0; i <= edits; i++) {
      const diagonal = 2 * i - edits;
      let x = skipsExpected(previous, i) ? previous[i] : previous[i - 1] + 1;
      while (x < a.length && x - diagonal < b.length && merge(a[x], b[x - diagonal]) !== undefined) x++;
      round[i] = x;
      if (x >= a.length && x - diagonal >= b.length) return { rounds, point: i };
    }
    previous = round;
  }
  return { rounds: rounds.slice(0, 1), point: 0 };
}

/** @type {(a: ArrayLike<string>, b: ArrayLike<string>, merge?: Merge) => Step[]} */
function editScript(a, b, merge = mergeIdentical) {
  const { rounds, point } = search(a, b, merge);
  /** @type {Step[]} */
  const steps = [];
  let x = a.length;
  let y = b.length;
  const reached = rounds.at(-1)[point];
  while (y > reached - (2 * point - rounds.length + 1)) steps.push([ONLY_EXPECTED, b[--y]]);
  while (x > reached) steps.push([ONLY_ACTUAL, a[--x]]);
  for (let edits = rounds.length - 1, i = point; edits > 0; edits--) {
    const previous = rounds[edits - 1];
    const isExpected = skipsExpected(previous, i);
    const runStart = isExpected ? previous[i] : previous[--i] + 1;
    while (x > runStart) steps.push([BOTH, merge(a[--x], b[--y])]);
    steps.push(isExpected ? [ONLY_EXPECTED, b[--y]] : [ONLY_ACTUAL, a[--x]]);
  }
  while (x > 0) steps.push([BOTH, merge(a[--x], b[--y])]);
  return steps.reverse();
}

/** @type {(value: unknown, name: string) => void} */
function validateSequence(value, name) {
  if (Array.isArray(value)) validateArrayOf(value, name, validateString);
  else validateString(value, name);
}

/** @type {(actual: string | string[], expected: string | string[]) => Step[]} */
function diff(actual, expected) {
  if (actual === expected) return [];
  validateSequence(actual, 'actual');
  validateSequence(expected, 'expected');
  return editScript(actual, expected);
}

module.exports = { BOTH, ONLY_ACTUAL, diff, editScript };
