// Turns the message arguments of a failed assertion into the error to throw.
'use strict';

const { AssertionError } = require('internal/assert/assertion_error');
const { ERR_INVALID_ARG_TYPE, defineError } = require('internal/errors');
const { isError } = require('internal/util/slots');

/** @typedef {{ diff?: string, skipPrototype?: boolean }} AssertOptions */
/** @typedef {{ actual?: any, expected?: any, operator: string, stackStartFn: Function }} Facts */

const ERR_AMBIGUOUS_ARGUMENT = defineError(
  'ERR_AMBIGUOUS_ARGUMENT',
  TypeError,
  (name, reason) => `The "${name}" argument is ambiguous. ${reason}`,
);

/** @type {WeakMap<object, AssertOptions>} */
const optionsByInstance = new WeakMap();

/**
 * The options of the Assert that a method was called on; none for any other receiver.
 * @param {any} receiver
 * @returns {AssertOptions}
 */
const optionsOf = (receiver) => optionsByInstance.get(receiver) ?? {};

/** @type {(describe: Function, facts: Facts) => string | undefined} */
function askForMessage(describe, { actual, expected }) {
  try {
    const message = describe(actual, expected);
    return typeof message === 'string' ? message : undefined;
  } catch {
    // The failed assertion matters more than a fault in its description.
    return undefined;
  }
}

/** @type {(given: any[], facts: Facts) => string | Error | undefined} */
function resolveMessage(given, facts) {
  const [first] = given;
  if (first === undefined || first === null) return undefined;
  if (typeof first === 'string') return given.length > 1 ? require('internal/util/inspect').format(...given) : first;
  const isFunction = typeof first === 'function';
  if (!isFunction && !isError(first)) throw ERR_INVALID_ARG_TYPE('message', ['string', 'function'], first);
  if (given.length === 1) return isFunction ? askForMessage(first, facts) : first;
  const subject = isFunction
    ? `with function "${first.name || 'anonymous'}"`
    : `was passed as error object "${Error.prototype.toString.call(first)}"`;
  throw ERR_AMBIGUOUS_ARGUMENT('message', `The error message ${subject} has trailing arguments that would be ignored.`);
}

/**
 * An error with the program's message, or else one marked as generated.
 * @param {unknown} receiver
 * @param {Facts} facts
 * @param {unknown} message
 * @param {() => string | undefined} [explain] words the failure; without it the operator does
 */
function assertionError(receiver, facts, message, explain) {
  const error = new AssertionError({ ...facts, diff: optionsOf(receiver).diff, message: message ?? explain?.() });
  if (message === undefined || message === null) error.generatedMessage = true;
  else if (explain) error.generatedMessage = false;
  return error;
}

/**
 * Like assertionError, from all the forms that a message may take.
 * @type {(receiver: unknown, facts: Facts, given: unknown[], explain?: () => string | undefined) => unknown}
 */
function failure(receiver, facts, given, explain) {
  const message = resolveMessage(given, facts);
  return typeof message === 'object' ? message : assertionError(receiver, facts, message, explain);
}

module.exports = { ERR_AMBIGUOUS_ARGUMENT, assertionError, failure, optionsByInstance, optionsOf };
