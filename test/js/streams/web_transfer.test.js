'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { mustCall, test } = require('../support.js');

const moved = (stream) => structuredClone(stream, { transfer: [stream] });

test('a worker pipes between two streams that it was given', async () => {
  const seen = [];
  const done = Promise.withResolvers();
  const streams = [
    ReadableStream.from([1, 2]),
    new WritableStream({ write: (n) => seen.push(n), close: done.resolve }),
  ];
  const code = `const [input, output] = require('node:worker_threads').workerData;
    input.pipeThrough(new TransformStream({ transform: (n, out) => out.enqueue(n * 2) })).pipeTo(output);`;
  const worker = new Worker(code, { eval: true, workerData: streams, transferList: streams });
  await Promise.all([once(worker, 'exit'), done.promise]);
  assert.deepStrictEqual(seen, [2, 4]);
});

test('a transform works from afar, and its original is locked', async () => {
  const original = new TransformStream({ transform: (text, out) => out.enqueue(text.toUpperCase()) });
  const output = ReadableStream.from(['a']).pipeThrough(moved(original));
  assert.throws(() => moved(original.readable), { name: 'DataCloneError' });
  assert.deepStrictEqual(await Array.fromAsync(output), ['A']);
});

test('a cancellation reaches the source before the program ends', () => {
  moved(new ReadableStream({ cancel: mustCall((reason) => assert.strictEqual(reason, 'why')) })).cancel('why');
});
