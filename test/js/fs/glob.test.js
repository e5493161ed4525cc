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

test('stars and question marks agree with a plain search', () => {
  const matches = (name, pattern) => {
    if (pattern === '') return name === '';
    if (pattern[0] === '*') return matches(name, pattern.slice(1)) || (name !== '' && matches(name.slice(1), pattern));
    return name !== '' && (pattern[0] === '?' || pattern[0] === name[0]) && matches(name.slice(1), pattern.slice(1));
  };
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const word = (letters) => Array.from({ length: 1 + below(8) }, () => letters[below(letters.length)]).join('');
  for (let i = 0; i < 2000; i++) {
    const [name, pattern] = [word('a1'), word('a1**?')];
    assert.strictEqual(matchesGlob(name, pattern), matches(name, pattern), `${name} against ${pattern}`);
  }
  assert.strictEqual(matchesGlob('a'.repeat(200), `${'*a'.repeat(50)}*b`), false);
});

test('a pattern past the limits is refused', () => {
  for (const pattern of ['{'.repeat(1001), '!(a)'.repeat(11), '{1..100001}']) {
    assert.throws(() => matchesGlob('a', pattern), { code: 'ERR_INVALID_ARG_VALUE' });
  }
  assert.strictEqual(matchesGlob('a', '{a,'.repeat(1000) + '}'.repeat(1000)), true);
});
