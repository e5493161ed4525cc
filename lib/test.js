// node:test. The runner is in internal/test_runner.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { running } = require('internal/test_runner/attempt');
const { parseDeclaration } = require('internal/test_runner/declaration');
const { currentParent } = require('internal/test_runner/harness');
const { Suite, Test } = require('internal/test_runner/test');

/** @type {(Kind: typeof Test, overrides?: object) => (...args: any[]) => Promise<void>} */
function declarer(Kind, overrides) {
  return function test(...args) {
    const parent = currentParent();
    const finished = parent.declare(Kind, parseDeclaration(args, overrides));
    // A suite's tests start only after its function has ended, so that function cannot wait for them.
    return parent.type === 'suite' ? Promise.resolve() : finished;
  };
}

/** @param {typeof Test} Kind */
function withVariants(Kind) {
  const variants = ['expectFailure', 'skip', 'todo', 'only'].map((name) => [name, declarer(Kind, { [name]: true })]);
  return Object.assign(declarer(Kind), Object.fromEntries(variants));
}

/** @type {(kind: import('internal/test_runner/hooks').HookKind) => (body: Function, options?: object) => void} */
const hookAdder = (kind) => (body, options) => currentParent().addHook(kind, body, options);

const test = withVariants(Test);
const suite = withVariants(Suite);

Object.assign(test, {
  after: hookAdder('after'),
  afterEach: hookAdder('afterEach'),
  before: hookAdder('before'),
  beforeEach: hookAdder('beforeEach'),
  describe: suite,
  getTestContext: () => running.getStore()?.test.context,
  it: test,
  suite,
  test,
});
defineLazyExports(test, 'internal/test_runner/run', ['run']);
defineLazy(test, 'mock', () => new (require('internal/test_runner/mock/tracker').MockTracker)());
defineLazy(test, 'snapshot', () => require('internal/test_runner/snapshots').configuration);
defineLazy(test, 'assert', () => ({ __proto__: null, register: require('internal/test_runner/assertions').register }));

module.exports = test;
