// The messages of failed comparisons, with their diffs.
'use strict';

const { shouldColorize } = require('internal/util/colors');
const { BOTH, ONLY_ACTUAL, editScript } = require('internal/util/diff');
const { inspect } = require('internal/util/inspect');
const { isError } = require('internal/util/slots');
const { isNonFunctionObject } = require('internal/validators');

/** @typedef {{ actual: any, expected: any, operator: string, message?: string, isFull: boolean }} Failure */
/** @typedef {typeof COLORS} Palette */

const COLORS = { blue: '\x1b[34m', green: '\x1b[32m', red: '\x1b[31m', gray: '\x1b[90m', plain: '\x1b[39m' };
const NO_COLORS = { blue: '', green: '', red: '', gray: '', plain: '' };
const MAX_LINES = 50;
const CONTEXT_LINES = 5;
const MAX_INLINE_WIDTH = 12;
const SKIPPED = '\n... Skipped lines';

const DIFF_HEADINGS = {
  __proto__: null,
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};

const WHOLE_VALUE = {
  compact: false,
  customInspect: false,
  depth: 1000,
  getters: true,
  maxArrayLength: Infinity,
  showHidden: false,
  showProxy: false,
  sorted: true,
};

/** @param {unknown} value */
const show = (value) => inspect(value, WHOLE_VALUE);

const palette = () => (shouldColorize(process.stderr) ? COLORS : NO_COLORS);

/**
 * A copy of an error without its frames, which would always differ.
 * @param {any} error
 */
function withoutFrames(error) {
  const copy = Object.assign({ __proto__: Object.getPrototypeOf(error) }, error);
  Object.defineProperty(copy, 'message', { value: error.message });
  if (!Object.hasOwn(error, 'cause')) return copy;
  const { cause } = error;
  return Object.defineProperty(copy, 'cause', {
    value: isError(cause) && cause !== error ? withoutFrames(cause) : cause,
  });
}

/**
 * A line that gains or loses its comma with a neighbour has not changed.
 * @type {(actual: string, expected: string) => string | undefined}
 */
function mergeDespiteComma(actual, expected) {
  if (actual === expected || actual === `${expected},`) return actual;
  return expected === `${actual},` ? expected : undefined;
}

/** @type {(failure: Failure, actual: string[], expected: string[], colors: Palette) => { body: string, note: string }} */
function lineDiff(failure, actual, expected, { blue, green, red, gray, plain }) {
  const isPartial = failure.operator === 'partialDeepStrictEqual';
  const lines = [];
  let note = '';
  let unchanged = [];
  const addUnchanged = (/** @type {boolean} */ changeFollows) => {
    lines.push(...unchanged.splice(0, CONTEXT_LINES).map((line) => `${plain}  ${line}`));
    if (changeFollows && unchanged.length > 2) {
      lines.push(`${blue}...${plain}`, `  ${unchanged.at(-1)}`);
      note = SKIPPED;
    } else if (changeFollows) {
      lines.push(...unchanged.map((line) => `  ${line}`));
    }
    unchanged = [];
  };
  for (const [side, line] of editScript(
    actual,
    expected,
    isNonFunctionObject(failure.actual) ? mergeDespiteComma : undefined,
  )) {
    if (side === BOTH) {
      unchanged.push(line);
      continue;
    }
    addUnchanged(true);
    if (side !== ONLY_ACTUAL) lines.push(`${red}-${plain} ${line}`);
    else lines.push(isPartial ? `${gray}${gray ? ' ' : '+'} ${line}${plain}` : `${green}+${plain} ${line}`);
  }
  addUnchanged(false);
  return { body: lines.join('\n').trimEnd(), note };
}

/** @type {(actual: string, expected: string, colors: Palette) => string} */
function characterDiff(actual, expected, { green, red, plain }) {
  const bySide = [red, plain, green];
  return editScript(actual, expected)
    .map(([side, character]) => bySide[side + 1] + character + plain)
    .join('');
}

/**
 * One value above the other, with a caret under the first difference if there is room.
 * @type {(actual: string, expected: string, colors: Palette) => string}
 */
function stacked(actual, expected, { green, red, plain }) {
  const text = `${green}+${plain} ${actual}\n${red}- ${plain}${expected}`;
  if (actual.length + expected.length > (process.stderr.isTTY ? process.stderr.columns : 80)) return text;
  const at = actual.split('').findIndex((character, i) => character !== expected[i]);
  return at > 2 ? `${text}\n  ${' '.repeat(at)}^` : text;
}

/** @type {(failure: Failure, lines: string[]) => string} */
function describeLookalikes({ message, isFull }, lines) {
  const heading = message || 'Values have same structure but are not reference-equal:';
  if (isFull || lines.length <= MAX_LINES) return `${heading}\n\n${lines.join('\n')}\n`;
  return `${heading}\n${SKIPPED}\n${lines.slice(0, MAX_LINES).join('\n')}\n...}\n`;
}

/** @param {Failure} failure */
function diffHeading({ actual, expected, operator, message }) {
  const areReferences = typeof actual === typeof expected && Object(actual) === actual && Object(expected) === expected;
  if (!message && operator === 'strictEqual' && areReferences) {
    return 'Expected "actual" to be reference-equal to "expected":';
  }
  return message || DIFF_HEADINGS[operator];
}

/** @param {Failure} failure */
function describeDifference(failure) {
  const { actual, expected } = failure;
  const [a, b] = [show(actual), show(expected)];
  const colors = palette();
  const { green, red, gray, plain } = colors;
  const heading = diffHeading(failure);
  const legend = `${green}+ actual${plain} ${red}- expected${plain}`;

  if (!a.includes('\n') && !b.includes('\n') && !(isNonFunctionObject(actual) && isNonFunctionObject(expected))) {
    const strings = [actual, expected].filter((value) => typeof value === 'string').length;
    if (a.length + b.length - 2 * strings <= MAX_INLINE_WIDTH) return `${heading}\n\n${a} !== ${b}\n`;
    if (strings < 2 || colors === NO_COLORS) return `${heading}\n${legend}\n\n${stacked(a, b, colors)}\n`;
    return `${heading}\n${green}actual${plain} ${red}expected${plain}\n\n${characterDiff(a, b, colors)}\n`;
  }
  if (a === b) return describeLookalikes(failure, a.split('\n'));
  const { body, note } = lineDiff(failure, a.split('\n'), b.split('\n'), colors);
  const partialLegend = `${gray}${gray ? '' : '+ '}actual${plain} ${red}- expected${plain}`;
  return `${heading}\n${failure.operator === 'partialDeepStrictEqual' ? partialLegend : legend}${note}\n\n${body}\n`;
}

/** @param {Failure} failure */
function describeSameness({ actual, operator, isFull }) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading =
      Object(actual) === actual
        ? 'Expected "actual" not to be reference-equal to "expected":'
        : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = show(actual).split('\n');
  if (lines.length === 1) return heading + (lines[0].length > 5 ? '\n\n' : ' ') + lines[0];
  if (!isFull && lines.length > MAX_LINES)
    lines.splice(MAX_LINES - 4, Infinity, `${palette().blue}...${palette().plain}`);
  return `${heading}\n\n${lines.join('\n')}\n`;
}

/** @param {Failure} failure */
function describeLoosely({ actual, expected, operator, isFull }) {
  /** @type {(text: string, limit: number) => string} */
  const clip = (text, limit) => (isFull || text.length <= limit ? text : `${text.slice(0, limit - 3)}...`);
  const whole = [show(actual), show(expected)];
  const [a, b] = whole.map((text) => clip(text, 512));
  if (operator === 'deepEqual') {
    return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  }
  if (operator !== 'notDeepEqual') return `${a} ${operator} ${b}`;
  if (whole[0] === whole[1]) return clip(`Expected "actual" not to be loosely deep-equal to:\n\n${whole[0]}`, 1024);
  return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
}

/**
 * @param {Failure} given
 * @returns {string}
 */
function describeFailure(given) {
  const hasDiff = given.operator in DIFF_HEADINGS;
  if (given.message !== undefined) return hasDiff ? describeDifference(given) : given.message;
  const areErrors = [given.actual, given.expected].every((value) => value instanceof Error && 'stack' in value);
  const failure = areErrors
    ? { ...given, actual: withoutFrames(given.actual), expected: withoutFrames(given.expected) }
    : given;
  if (hasDiff) return describeDifference(failure);
  const isNegated = failure.operator === 'notStrictEqual' || failure.operator === 'notDeepStrictEqual';
  return isNegated ? describeSameness(failure) : describeLoosely(failure);
}

module.exports = { describeFailure };
