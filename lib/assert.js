// node:assert. The assertions are in internal/assert.
'use strict';

const { AssertionError } = require('internal/assert/assertion_error');
const exceptionAssertions = require('internal/assert/exceptions');
const { optionsByInstance } = require('internal/assert/failure');
const { truthAssertion, valueAssertions } = require('internal/assert/values');
const { ERR_CONSTRUCT_CALL_REQUIRED } = require('internal/errors');
const { validateOneOf } = require('internal/validators');

const assertions = { ...valueAssertions, ...exceptionAssertions };

const strictForms = {
  equal: assertions.strictEqual,
  deepEqual: assertions.deepStrictEqual,
  notEqual: assertions.notStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
};

/**
 * A set of assertions with its own options.
 * @param {{ diff?: string, strict?: boolean, skipPrototype?: boolean }} [options]
 */
function Assert(options) {
  if (!new.target) throw ERR_CONSTRUCT_CALL_REQUIRED('Assert');
  const { diff, strict = true, skipPrototype } = options ?? {};
  if (diff !== undefined) validateOneOf(diff, 'options.diff', ['simple', 'full']);
  optionsByInstance.set(this, { diff, skipPrototype });
  Object.assign(this, { AssertionError }, strict && strictForms);
}
Object.assign(Assert.prototype, assertions);

const strict = truthAssertion('strict');
const shared = { AssertionError, ...assertions, strict, Assert };
Object.assign(strict, shared, strictForms);

module.exports = Object.assign(truthAssertion('assert'), shared);
