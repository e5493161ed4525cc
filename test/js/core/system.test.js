'use strict';

const assert = require('node:assert');
const os = require('node:os');
const path = require('node:path');
const { run, tempDir, test } = require('../support.js');

test('POSIX paths', () => {
  assert.strictEqual(path.join('a//b', '../..', '../c/'), '../c/');
  assert.strictEqual(path.relative('/a/bc', '/a/b/c'), '../b/c');
  assert.deepStrictEqual(path.parse('/a/.b.c/'), { root: '/', dir: '/a', base: '.b.c', ext: '.c', name: '.b' });
});

test('Windows paths', () => {
  assert.strictEqual(path.win32.resolve('C:\\a', 'c:b/../c'), 'c:\\a\\c');
  assert.strictEqual(path.win32.normalize('//host/share/../a'), '\\\\host\\share\\a');
});

test('resolve follows a change of folder', () => {
  const [before, folder] = [path.resolve(), tempDir()];
  process.chdir(folder);
  assert.strictEqual(path.resolve('a'), `${folder}/a`);
  process.chdir(before);
});

test('os and navigator describe one machine', () => {
  assert.ok(os.totalmem() >= os.freemem());
  assert.strictEqual(os.userInfo().uid, process.geteuid());
  assert.strictEqual(navigator.hardwareConcurrency, os.availableParallelism());
  assert.strictEqual(require('node:constants').ENOENT, os.constants.errno.ENOENT);
});

test('a global class is a plain property before its first use', () => {
  const { value, writable, enumerable } = Object.getOwnPropertyDescriptor(globalThis, 'URLPattern');
  assert.deepStrictEqual([value, writable, enumerable], [require('node:url').URLPattern, true, false]);
  globalThis.CustomEvent = 1;
  assert.strictEqual(CustomEvent, 1);
});

test('frozen intrinsics resist change, and can still be overridden', () => {
  const source = `const error = new Error(); error.name = 'Mine';
    console.log(Reflect.set(Math, 'abs', 0), Object.isFrozen(Object.getPrototypeOf([].keys())), String(error), [1])`;
  assert.strictEqual(run(['--frozen-intrinsics', '-e', source]).stdout, 'false true Mine [ 1 ]\n');
});
