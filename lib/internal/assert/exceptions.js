// Assertions about what a function throws or a promise rejects with.
'use strict';

const { AssertionError } = require('internal/assert/assertion_error');
const { ERR_AMBIGUOUS_ARGUMENT, assertionError, optionsOf } = require('internal/assert/failure');
const { deep, inspect } = require('internal/assert/values');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE, ERR_INVALID_RETURN_VALUE } = require('internal/errors');
const { isError } = require('internal/util/slots');
const { isPromise, isRegExp } = require('internal/util/types');
const { validateFunction } = require('internal/validators');

/** @typedef {{ thrown: any } | undefined} Outcome */
/** @typedef {() => string} Complaint */
/** @typedef {{ diff?: string, message?: string }} Wording */

/** Holds the compared properties in a diff, which shows this name. */
class Comparison {}

/** @type {(pattern: RegExp, text: unknown) => boolean} */
const matches = (pattern, text) => RegExp.prototype.test.call(pattern, text);

/** @param {Function} type */
const isErrorClass = (type) => Object.prototype.isPrototypeOf.call(Error, type);

/** @type {(value: unknown, type: Function) => boolean} */
const isInstance = (value, type) => type.prototype !== undefined && value instanceof type;

/** @param {any} value */
function isPromiseLike(value) {
  if (isPromise(value)) return true;
  return typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function';
}

/** @type {(fn: Function) => Outcome} */
function attempt(fn) {
  validateFunction(fn, 'fn');
  try {
    fn();
  } catch (thrown) {
    return { thrown };
  }
}

/** @type {(source: any) => Promise<Outcome>} */
async function attemptAsync(source) {
  const isFunction = typeof source === 'function';
  const promise = isFunction ? source() : source;
  if (!isPromiseLike(promise)) {
    throw isFunction
      ? ERR_INVALID_RETURN_VALUE('instance of Promise', 'promiseFn', promise)
      : ERR_INVALID_ARG_TYPE('promiseFn', ['Function', 'Promise'], source);
  }
  try {
    await promise;
  } catch (thrown) {
    return { thrown };
  }
}

/** @type {(thrown: any, type: Function) => string} */
function describeWrongClass(thrown, type) {
  const opening = `The error is expected to be an instance of "${type.name}". Received`;
  if (!isError(thrown)) return `${opening} "${require('internal/util/inspect').inspect(thrown, { depth: -1 })}"`;
  const name = thrown.constructor?.name || thrown.name;
  const received = name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${opening} ${received}${thrown.message ? `\n\nError message:\n\n${thrown.message}` : ''}`;
}

/** @type {(thrown: any, expected: Function) => Complaint | undefined} */
function checkByFunction(thrown, expected) {
  if (isInstance(thrown, expected)) return undefined;
  if (isErrorClass(expected)) return () => describeWrongClass(thrown, expected);
  const verdict = expected.call({}, thrown);
  if (verdict === true) return undefined;
  const subject = expected.name ? `The "${expected.name}" validation function` : 'The validation function';
  const caught = isError(thrown) ? `\n\nCaught error:\n\n${thrown}` : '';
  return () => `${subject} is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

/** @type {(actual: unknown, expected: unknown, wording: Wording) => string} */
const describeDiff = (actual, expected, wording) =>
  new AssertionError({ ...wording, actual, expected, operator: 'deepStrictEqual' }).message;

/** @type {(thrown: any, expected: any, wording: Wording) => Complaint | undefined} */
function checkByProperties(thrown, expected, wording) {
  if (typeof thrown !== 'object' || thrown === null) return () => describeDiff(thrown, expected, wording);
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push('name', 'message');
  if (keys.length === 0) throw ERR_INVALID_ARG_VALUE('error', expected, 'may not be an empty object');
  const fitsPattern = (/** @type {string} */ key) =>
    typeof thrown[key] === 'string' && isRegExp(expected[key]) && matches(expected[key], thrown[key]);
  if (
    keys.every((key) => fitsPattern(key) || (key in thrown && deep().isDeepStrictEqual(thrown[key], expected[key])))
  ) {
    return undefined;
  }
  const [got, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in thrown) got[key] = thrown[key];
    wanted[key] = fitsPattern(key) ? thrown[key] : expected[key];
  }
  return () => wording.message || describeDiff(got, wanted, wording);
}

/** @type {(thrown: any, expected: any, wording: Wording) => Complaint | undefined} */
function checkThrown(thrown, expected, wording) {
  if (typeof expected !== 'function' && !isRegExp(expected)) return checkByProperties(thrown, expected, wording);
  const complaint = isRegExp(expected) ? checkByPattern(thrown, expected) : checkByFunction(thrown, expected);
  return complaint && (() => wording.message || complaint());
}

/** @type {(thrown: any, expected: RegExp) => Complaint | undefined} */
function checkByPattern(thrown, expected) {
  const text = String(thrown);
  if (matches(expected, text)) return undefined;
  return () => `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(text)}\n`;
}

/**
 * A string in the place of the expected error is the message, and must not look like an expectation.
 * @type {(outcome: Outcome, message: string) => void}
 */
function refuseAmbiguity(outcome, message) {
  const thrown = outcome?.thrown;
  const isObject = typeof thrown === 'object' && thrown !== null;
  if ((isObject ? thrown.message : thrown) !== message) return;
  const subject = isObject ? 'error message' : 'error';
  throw ERR_AMBIGUOUS_ARGUMENT('error/message', `The ${subject} "${message}" is identical to the message.`);
}

/** @type {(receiver: unknown, assertion: Function, noun: string, outcome: Outcome, args: any[]) => void} */
function requireThrown(receiver, assertion, noun, outcome, args) {
  const onlyMessage = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = onlyMessage ? [undefined, args[0]] : args;
  if (onlyMessage) refuseAmbiguity(outcome, message);
  if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw ERR_INVALID_ARG_TYPE('error', ['Object', 'Error', 'Function', 'RegExp'], expected);
  }
  const facts = { actual: outcome?.thrown, expected, operator: assertion.name, stackStartFn: assertion };
  if (outcome === undefined) {
    const kind = expected?.name ? ` (${expected.name})` : '';
    throw assertionError(receiver, facts, `Missing expected ${noun}${kind}${message ? `: ${message}` : '.'}`);
  }
  const complaint = expected && checkThrown(outcome.thrown, expected, { diff: optionsOf(receiver).diff, message });
  if (!complaint) return;
  if (isError(message)) throw message;
  const error = assertionError(receiver, facts, complaint());
  error.generatedMessage = !message;
  throw error;
}

/** @type {(thrown: unknown, expected: any) => boolean} */
function isForbidden(thrown, expected) {
  if (isRegExp(expected)) return matches(expected, String(thrown));
  if (typeof expected !== 'function') throw ERR_INVALID_ARG_TYPE('expected', ['Function', 'RegExp'], expected);
  return isInstance(thrown, expected) || (!isErrorClass(expected) && expected.call({}, thrown) === true);
}

/** @type {(receiver: unknown, assertion: Function, noun: string, outcome: Outcome, args: any[]) => void} */
function forbidThrown(receiver, assertion, noun, outcome, args) {
  if (outcome === undefined) return;
  const { thrown } = outcome;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && !isForbidden(thrown, expected)) throw thrown;
  const text = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${thrown?.message}"`;
  throw assertionError(receiver, { actual: thrown, expected, operator: assertion.name, stackStartFn: assertion }, text);
}

/** @type {(fn: Function, ...args: any[]) => void} */
function throws(fn, ...args) {
  requireThrown(this, throws, 'exception', attempt(fn), args);
}

/** @type {(source: any, ...args: any[]) => Promise<void>} */
async function rejects(source, ...args) {
  requireThrown(this, rejects, 'rejection', await attemptAsync(source), args);
}

/** @type {(fn: Function, ...args: any[]) => void} */
function doesNotThrow(fn, ...args) {
  forbidThrown(this, doesNotThrow, 'exception', attempt(fn), args);
}

/** @type {(source: any, ...args: any[]) => Promise<void>} */
async function doesNotReject(source, ...args) {
  forbidThrown(this, doesNotReject, 'rejection', await attemptAsync(source), args);
}

module.exports = { throws, rejects, doesNotThrow, doesNotReject };
