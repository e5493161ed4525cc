// The error that a failed assertion throws.
'use strict';

const { kCoded } = require('internal/errors/define');
const { validateObject } = require('internal/validators');

const MAX_STRING_LENGTH = 512;
const MAX_STRING_LINES = 10;
const NAME = { __proto__: null, value: 'AssertionError', writable: true, configurable: true };

/**
 * The message already shows a long string, so the property need not. Of one long line, Node keeps the end.
 * @param {unknown} value
 */
function abridge(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', MAX_STRING_LINES + 1);
  if (lines.length > MAX_STRING_LINES) return `${lines.slice(0, MAX_STRING_LINES).join('\n')}\n...`;
  return value.length > MAX_STRING_LENGTH ? `${value.slice(MAX_STRING_LENGTH)}...` : value;
}

class AssertionError extends Error {
  /** @param {any} options */
  constructor(options) {
    validateObject(options, 'options');
    const { actual, expected, operator, details, diff = 'simple' } = options;
    const message = options.message == null ? undefined : String(options.message);
    const { describeFailure } = require('internal/assert/wording');
    super(describeFailure({ actual, expected, operator, message, isFull: diff === 'full' }));

    this.generatedMessage = !options.message;
    Object.defineProperty(this, 'name', NAME);
    this.code = 'ERR_ASSERTION';
    Object.assign(this, { actual: undefined, expected: undefined, operator: undefined });
    if (!details) Object.assign(this, { actual, expected, operator });
    for (const [i, detail] of (details || []).entries()) {
      for (const field of ['message', 'actual', 'expected', 'operator']) this[`${field} ${i}`] = detail[field];
      this[`stack trace ${i}`] = detail.stack;
    }
    this.diff = diff;
    Error.captureStackTrace(this, options.stackStartFn ?? options.stackStartFunction);
    // Reading the stack fixes its text, which test runners expect to outlast their changes to the message.
    this.stack;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** @type {(this: any, depth: number, options: object, inspect: Function) => string} */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect = require('internal/util/inspect').inspect) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridge(actual), expected: abridge(expected) });
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}
Object.defineProperty(AssertionError.prototype, kCoded, { value: true });

module.exports = { AssertionError };
