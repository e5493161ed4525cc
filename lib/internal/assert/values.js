// Assertions about values.
'use strict';

const { assertionError, failure, optionsOf } = require('internal/assert/failure');
const { ERR_INVALID_ARG_TYPE, ERR_MISSING_ARGS } = require('internal/errors');
const { isError } = require('internal/util/slots');
const { isRegExp } = require('internal/util/types');

/** @typedef {(actual: any, expected: any, ...message: any[]) => void} Comparison */

/** @type {typeof import('internal/util/deep_equal') | undefined} */
let deepEqualModule;

function deep() {
  deepEqualModule ??= require('internal/util/deep_equal');
  return deepEqualModule;
}

/** @param {unknown} value */
const inspect = (value) => require('internal/util/inspect').inspect(value);

/** @type {(a: unknown, b: unknown) => boolean} */
// biome-ignore lint/suspicious/noDoubleEquals: this is what assert.equal means
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/** @type {(a: unknown, b: unknown, receiver: unknown) => boolean} */
const isDeepStrictEqual = (a, b, receiver) => deep().isDeepStrictEqual(a, b, optionsOf(receiver).skipPrototype);

/** @type {(name: string, holds: (a: any, b: any, receiver: unknown) => boolean, operator?: string) => Comparison} */
function comparison(name, holds, operator = name) {
  /** @type {Comparison} */
  function compare(actual, expected, ...message) {
    if (arguments.length < 2) throw ERR_MISSING_ARGS('actual', 'expected');
    if (!holds(actual, expected, this))
      throw failure(this, { actual, expected, operator, stackStartFn: compare }, message);
  }
  return Object.defineProperty(compare, 'name', { value: name });
}

/**
 * Makes assert.ok under one of its names.
 * @param {string} name
 * @param {() => void} [onCall]
 * @returns {(...args: any[]) => void}
 */
function truthAssertion(name, onCall) {
  /** @param {any[]} args */
  function check(...args) {
    onCall?.();
    if (args[0]) return;
    const facts = { actual: args[0], expected: true, operator: '==', stackStartFn: check };
    throw failure(this, facts, args.slice(1), () => {
      if (args.length === 0) return 'No value argument passed to `assert.ok()`';
      const call = require('internal/assert/call_source').sourceOfCallTo(check);
      return call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : undefined;
    });
  }
  return Object.defineProperty(check, 'name', { value: name });
}

/** @type {(operator: string, mustMatch: boolean, complaint: string) => Comparison} */
function patternAssertion(operator, mustMatch, complaint) {
  /** @type {Comparison} */
  function check(string, regexp, ...message) {
    if (!isRegExp(regexp)) throw ERR_INVALID_ARG_TYPE('regexp', 'RegExp', regexp);
    const isString = typeof string === 'string';
    if (isString && RegExp.prototype.test.call(regexp, string) === mustMatch) return;
    throw failure(this, { actual: string, expected: regexp, operator, stackStartFn: check }, message, () =>
      isString
        ? `The input ${complaint} the regular expression ${inspect(regexp)}. Input:\n\n${inspect(string)}\n`
        : `The "string" argument must be of type string. Received type ${typeof string} (${inspect(string)})`,
    );
  }
  return Object.defineProperty(check, 'name', { value: operator });
}

/** @param {unknown} [message] */
function fail(message) {
  if (isError(message)) throw message;
  throw assertionError(this, { operator: 'fail', stackStartFn: fail }, message, () => 'Failed');
}

/**
 * Adds the frames of an unwanted error below those of the assertion, without the ones they share.
 * @type {(stack: string, original: string) => string}
 */
function joinStacks(stack, original) {
  const start = original.indexOf('\n    at');
  if (start === -1) return stack;
  const originalFrames = original.slice(start + 1).split('\n');
  const lines = stack.split('\n');
  const shared = originalFrames.find((frame) => lines.includes(frame));
  return [...lines.slice(0, shared === undefined ? undefined : lines.indexOf(shared)), ...originalFrames].join('\n');
}

/** @param {any} value */
function ifError(value) {
  if (value === undefined || value === null) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const summary = hasMessage ? value.message || (value.constructor?.name ?? '') : inspect(value);
  const facts = { actual: value, expected: null, operator: 'ifError', stackStartFn: ifError };
  const error = assertionError(this, facts, `ifError got unwanted exception: ${summary}`);
  if (typeof value.stack === 'string') error.stack = joinStacks(error.stack, value.stack);
  throw error;
}

const valueAssertions = {
  ok: truthAssertion('ok'),
  fail,
  equal: comparison('equal', isLooselyEqual, '=='),
  notEqual: comparison('notEqual', (a, b) => !isLooselyEqual(a, b), '!='),
  deepEqual: comparison('deepEqual', (a, b) => deep().isDeepEqual(a, b)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !deep().isDeepEqual(a, b)),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b, receiver) => !isDeepStrictEqual(a, b, receiver)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) => deep().isPartialDeepStrictEqual(a, b)),
  match: patternAssertion('match', true, 'did not match'),
  doesNotMatch: patternAssertion('doesNotMatch', false, 'was expected to not match'),
  ifError,
};

module.exports = { deep, inspect, truthAssertion, valueAssertions };
