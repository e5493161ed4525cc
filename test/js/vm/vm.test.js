'use strict';

const assert = require('node:assert');
const vm = require('node:vm');
const { test } = require('../support.js');

test('a context and its sandbox mirror each other', () => {
  const sandbox = vm.createContext({ given: 1, gone: true, 0: 'zero' });
  vm.runInContext(
    'var declared = given + 1; function made() {} let hidden = 3; delete gone; this[1] = this[0]',
    sandbox,
  );
  assert.deepStrictEqual(Object.keys(sandbox).sort(), ['0', '1', 'declared', 'given', 'made']);
  sandbox.declared = 5;
  assert.strictEqual(vm.runInContext('declared + hidden + this[1] + typeof process', sandbox), '8zeroundefined');
  assert.notStrictEqual(vm.runInContext('Array', sandbox), Array);
  assert.throws(() => vm.runInContext('"use strict"; undeclared = 1', sandbox), { name: 'ReferenceError' });
  assert.ok(!('undeclared' in sandbox));
});

test('accessors and read-only properties of the sandbox hold', () => {
  const seen = [];
  const sandbox = Object.defineProperties({}, { fixed: { value: 1 }, spy: { set: (value) => seen.push(value) } });
  assert.strictEqual(vm.runInNewContext('fixed = 2; spy = 3; fixed', sandbox), 1);
  assert.deepStrictEqual(seen, [3]);
});

test('code generation can be forbidden', () => {
  const context = vm.createContext({}, { codeGeneration: { strings: false, wasm: false } });
  assert.throws(() => vm.runInContext('eval("1")', context), { name: 'EvalError' });
  assert.throws(() => vm.runInContext('new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))', context), {
    name: 'CompileError',
  });
});

test('a timeout stops code, with the microtasks of its own context', () => {
  const timedOut = { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' };
  assert.throws(() => vm.runInThisContext('for (;;);', { timeout: 5 }), timedOut);
  const options = { timeout: 5, microtaskMode: 'afterEvaluate' };
  assert.throws(() => vm.runInNewContext('Promise.resolve().then(() => { for (;;); })', {}, options), timedOut);
});

test('errors show their file and line', () => {
  assert.throws(() => new vm.Script('\nlet 1', { filename: 'a.js', lineOffset: 10 }), { stack: /^a\.js:12\nlet 1\n/ });
});

test('cached data fits only its source', () => {
  const cachedData = new vm.Script('1 + 1').createCachedData();
  assert.strictEqual(new vm.Script('1 + 1', { cachedData }).cachedDataRejected, false);
  assert.strictEqual(new vm.Script('100 + 1', { cachedData }).cachedDataRejected, true);
});

test('a compiled function sees its parameters, extensions and context', () => {
  const options = { parsingContext: vm.createContext({ c: 3 }), contextExtensions: [{ b: 2 }] };
  assert.strictEqual(vm.compileFunction('return a + b + c', ['a'], options)(1), 6);
});
