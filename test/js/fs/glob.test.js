'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const { matchesGlob } = require('node:path');
const { tempDir, test } = require('../support');

test('patterns match paths', () => {
  for (const [path, pattern, expected] of [
    ['a/b.js', '**/*.{js,ts}', true],
    ['a/.b.js', '**/*.js', false],
    ['.a/b.js', '**/*.js', false],
    ['a', 'a/**', false],
    ['a/b/c', 'a/**', true],
    ['f07', 'f{01..10..3}', true],
    ['a.test.js', '!(*.test).js', false],
    ['a.js', '!(*.test).js', true],
    ['abab', '+(ab|c)', true],
    ['7]', '[[:digit:]][]]', true],
    ['b', '[!a-c]', false],
    ['a[', 'a[', true],
  ]) {
    assert.strictEqual(matchesGlob(path, pattern), expected, `${path} against ${pattern}`);
  }
});

test('glob finds each path once', async () => {
  const cwd = tempDir({ 'a/b/c.js': '', 'a/d.js': '', 'a/.e.js': '', 'f.txt': '' });
  fs.symlinkSync('..', `${cwd}/a/up`);
  for (const [pattern, expected, exclude] of [
    [
      ['**/*.js', 'a/*.js'],
      ['a/b/c.js', 'a/d.js'],
    ],
    ['a/**', ['a', 'a/b', 'a/b/c.js', 'a/d.js', 'a/up']],
    ['*/', ['a']],
    ['a/up/*.txt', ['a/up/f.txt']],
    ['a/*/../d.js', ['a/d.js']],
    ['**/*.js', ['a/d.js'], ['a/b/**']],
    ['**/*.js', ['a/d.js'], (name) => name === 'b'],
  ]) {
    assert.deepStrictEqual(fs.globSync(pattern, { cwd, exclude }).sort(), expected);
    assert.deepStrictEqual((await Array.fromAsync(fs.promises.glob(pattern, { cwd, exclude }))).sort(), expected);
  }
});
