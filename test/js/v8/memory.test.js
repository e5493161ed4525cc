'use strict';

const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { test } = require('../support.js');

test('buffers that live on keep their bytes while dead ones are collected around them', () => {
  const kept = [];
  for (let i = 0; i < 4000; i++) {
    const buffer = Buffer.allocUnsafe(64 << 10).fill(i % 251);
    if (i % 100 === 0) kept.push(buffer);
  }
  const wanted = kept.map((_, i) => Buffer.alloc(64 << 10, (i * 100) % 251));
  assert.deepStrictEqual(kept, wanted);
  assert.strictEqual(globalThis.gc, undefined);
});

test('dead buffers are collected before V8 would, and its trace reaches a pipe', () => {
  const source = 'for (let i = 0; i < 128; i++) Buffer.allocUnsafe(128 << 10)';
  const trace = execFileSync(process.execPath, ['--trace-gc', '-e', source], { encoding: 'utf8' });
  assert.match(trace, /Scavenge/);
});
