// t.assert: node:assert's functions and the runner's own, each counted towards the test's plan.
'use strict';

const assert = require('assert');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateFunction, validateInteger, validateString } = require('internal/validators');

const NOT_ASSERTIONS = ['AssertionError', 'Assert', 'strict', 'ok'];

const snapshots = () => require('internal/test_runner/snapshots');

/** @type {(mocked: any) => { arguments: unknown[] }[]} */
function callsOf(mocked) {
  if (!Array.isArray(mocked?.mock?.calls)) throw ERR_INVALID_ARG_TYPE('fn', 'mock function', mocked);
  return mocked.mock.calls;
}

/** @type {(mocked: any, position: number, expected: unknown[]) => void} */
function assertCall(mocked, position, expected) {
  const calls = callsOf(mocked);
  assert.ok(position >= 1 && position <= calls.length, `The mock was called ${calls.length} times`);
  assert.deepStrictEqual(calls[position - 1].arguments, expected);
}

/** @type {Record<string, (this: any, ...args: any[]) => unknown>} */
const assertions = {
  ...Object.fromEntries(Object.entries(assert).filter(([name]) => !NOT_ASSERTIONS.includes(name))),
  called: (mocked, message) => assert.ok(callsOf(mocked).length > 0, message ?? 'The mock was never called'),
  callCount: (mocked, count, ...message) => assert.strictEqual(callsOf(mocked).length, count, ...message),
  lastCalledWith: (mocked, ...expected) => assertCall(mocked, callsOf(mocked).length, expected),
  nthCalledWith(mocked, position, ...expected) {
    validateInteger(position, 'n', 1);
    assertCall(mocked, position, expected);
  },
  snapshot(value, options) {
    snapshots().assertSnapshot(this, value, options);
  },
  fileSnapshot: (value, path, options) => snapshots().assertFileSnapshot(value, path, options),
};

/** @type {(name: string, assertion: (...args: any[]) => unknown) => void} */
function register(name, assertion) {
  validateString(name, 'name');
  validateFunction(assertion, 'fn');
  assertions[name] = assertion;
}

/** @type {(context: object, count: () => void) => object} */
function assertionsFor(context, count) {
  const bound = Object.create(null);
  for (const [name, assertion] of Object.entries(assertions)) {
    bound[name] = (/** @type {unknown[]} */ ...args) => {
      count();
      return Reflect.apply(assertion, context, args);
    };
  }
  // Its message quotes its caller, so nothing may wrap it.
  bound.ok ??= require('internal/assert/values').truthAssertion('ok', count);
  return bound;
}

module.exports = { assertionsFor, register };
