'use strict';

const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const { promisify } = require('node:util');
const { Worker } = require('node:worker_threads');
const { test } = require('../support.js');
const { build } = require('./build.js');

test('an addon on V8 defines a global class', () => {
  require(build('engine.cc', '-Wno-cast-function-type'));
  const made = new globalThis.Test('a');
  assert.deepStrictEqual([made.constructor.name, made.name], ['Test', 'a']);
});

test('an addon on NAN has a class, Buffers and a worker, on any thread', async () => {
  const file = build('nan.cc');
  const { Counter, reverse } = require(file);
  const counter = new Counter();
  assert.deepStrictEqual([counter.next(), counter.next()], [1, 2]);

  const progress = [];
  const reversed = await promisify(reverse)(Buffer.from('abc'), (byte) => progress.push(byte));
  assert.deepStrictEqual([reversed, progress], [Buffer.from('cba'), ['63', '62', '61']]);
  await assert.rejects(promisify(reverse)(Buffer.alloc(0), assert.fail), { message: 'nothing to reverse' });

  const source = `const { parentPort, workerData } = require('node:worker_threads');
    require(workerData).reverse(Buffer.from('xy'), () => {}, (_, bytes) => parentPort.postMessage(String(bytes)));`;
  assert.deepStrictEqual(await once(new Worker(source, { eval: true, workerData: file }), 'message'), ['yx']);
});

test('each process hashes strings with a seed of its own', () => {
  const args = ['-p', 'require(process.argv[1]).seed', build('seed.cc')];
  const seeds = [1, 2, 3].map(() => execFileSync(process.execPath, args, { encoding: 'utf8' }));
  assert.match(seeds[0], /^\d+n\n$/);
  assert.strictEqual(new Set(seeds).size, 3);
});
