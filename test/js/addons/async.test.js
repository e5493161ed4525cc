'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { run, test } = require('../support.js');
const { build } = require('./build.js');

const file = build('async.c');
const addon = require(file);
const load = `const addon = require(${JSON.stringify(file)});`;

test('work completes in the context that started it', async () => {
  const storage = new AsyncLocalStorage();
  const seen = await new Promise((resolve) => storage.run('mine', () => addon.work(() => resolve(storage.getStore()))));
  assert.strictEqual(seen, 'mine');
});

test('work that has not begun can be cancelled', async () => {
  const cancelled = [];
  const outcomes = Array.from(
    { length: 200 },
    (_, i) => new Promise((done) => cancelled.push(addon.work(done, i >= 20))),
  );
  assert.deepStrictEqual(await Promise.all(outcomes), cancelled);
  assert.ok(cancelled.includes(true));
});

test('an exception in a completion is uncaught', () => {
  const { status, stderr } = run(['-e', `${load} addon.work(() => { throw new Error('late'); })`]);
  assert.strictEqual(status, 1);
  assert.match(stderr, /Error: late/);
});

test('a thread calls in order, and keeps the program alive until it lets go', () => {
  const source = `${load} const seen = []; addon.countTo(500, (n) => seen.push(n));
    process.on('exit', () => console.log(seen.length, seen.every((n, i) => n === i), addon.counts()[2]));`;
  assert.strictEqual(run(['-e', source]).stdout, '500 true 1\n');
});

test('cleanup hooks run newest first, then finalizers, unless the program calls exit', () => {
  assert.strictEqual(
    run(['-e', `${load} addon.announceEnd()`]).stdout,
    'asynchronous hook\nfirst hook\ninstance data\n',
  );
  // To look for leaks, the sanitized command closes its runtime even then.
  if (process.execPath.endsWith('-sanitized')) return;
  assert.strictEqual(run(['-e', `${load} addon.announceEnd(); process.exit()`]).stdout, '');
});

test('a worker that is stopped with work in flight completes it, joins its threads and cleans up', async () => {
  const before = addon.counts();
  const source = `${load} for (let i = 0; i < 300; i++) addon.work(() => {});
    addon.countTo(1e12, () => {});
    require('node:worker_threads').parentPort.postMessage('busy');`;
  const worker = new Worker(source, { eval: true });
  await once(worker, 'message');
  await worker.terminate();
  assert.deepStrictEqual(
    addon.counts().map((count, i) => count - before[i]),
    [300, 1, 1],
  );
});
