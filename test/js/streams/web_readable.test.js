'use strict';

const assert = require('node:assert');
const { setImmediate: turn } = require('node:timers/promises');
const { test } = require('../support.js');

function controlled(source, strategy) {
  const made = {};
  const start = (controller) => {
    made.controller = controller;
  };
  made.stream = new ReadableStream({ ...source, start }, strategy);
  return made;
}

test('a source is pulled until the queue is full, by the size of its chunks', async () => {
  let pulls = 0;
  const pull = (controller) => controller.enqueue('x'.repeat(++pulls));
  const { stream, controller } = controlled({ pull }, { highWaterMark: 5, size: (chunk) => chunk.length });
  assert.strictEqual(pulls, 0);
  await turn();
  assert.deepStrictEqual([pulls, controller.desiredSize], [3, -1]);
  assert.deepStrictEqual(await stream.getReader().read(), { value: 'x', done: false });
  assert.strictEqual(pulls, 3);
});

test('pull() waits for the promise of the last one', async () => {
  const gates = [];
  const pull = (controller) => new Promise((resolve) => controller.enqueue(gates.push(resolve)));
  const reader = new ReadableStream({ pull }).getReader();
  await reader.read();
  await turn();
  assert.strictEqual(gates.length, 1);
  gates[0]();
  assert.strictEqual((await reader.read()).value, 2);
});

test('queued chunks outlive close() and not error()', async () => {
  const [closed, failed] = [controlled(), controlled()];
  for (const { controller } of [closed, failed]) controller.enqueue(1);
  closed.controller.close();
  failed.controller.error('why');
  assert.deepStrictEqual(await Array.fromAsync(closed.stream), [1]);
  await assert.rejects(Array.fromAsync(failed.stream), (reason) => reason === 'why');
  assert.throws(() => closed.controller.enqueue(2), { name: 'TypeError', code: 'ERR_INVALID_STATE' });
});

test('releasing a reader fails its reads and loses no chunk', async () => {
  const { stream, controller } = controlled();
  const reader = stream.getReader();
  const read = reader.read();
  assert.throws(() => stream.getReader(), { code: 'ERR_INVALID_STATE' });
  reader.releaseLock();
  await assert.rejects(read, { code: 'ERR_INVALID_STATE' });
  await assert.rejects(reader.closed, { code: 'ERR_INVALID_STATE' });
  controller.enqueue('kept');
  assert.strictEqual((await stream.getReader().read()).value, 'kept');
});

test('leaving a loop cancels the stream, unless that is prevented', async () => {
  let cancels = 0;
  const stream = new ReadableStream({ pull: (controller) => controller.enqueue(1), cancel: () => cancels++ });
  for await (const _ of stream.values({ preventCancel: true })) break;
  assert.deepStrictEqual([cancels, stream.locked], [0, false]);
  for await (const _ of stream) break;
  assert.strictEqual(cancels, 1);
});

test("an iterator's calls are answered in order", async () => {
  const iterator = ReadableStream.from([1, Promise.resolve(2), 3]).values();
  assert.deepStrictEqual(await Promise.all([iterator.next(), iterator.next(), iterator.return(9), iterator.next()]), [
    { value: 1, done: false },
    { value: 2, done: false },
    { value: 9, done: true },
    { value: undefined, done: true },
  ]);
});

test('tee() cancels its source once both branches are cancelled', async () => {
  const reasons = [];
  const [left, right] = new ReadableStream({ cancel: (reason) => reasons.push(reason) }).tee();
  const first = right.cancel('b');
  await turn();
  assert.deepStrictEqual(reasons, []);
  await Promise.all([left.cancel('a'), first]);
  assert.deepStrictEqual(reasons, [['a', 'b']]);
});

test('the branches of a byte stream share no memory', async () => {
  const { stream, controller } = controlled({ type: 'bytes' });
  controller.enqueue(Uint8Array.of(1, 2));
  controller.close();
  const [[left], [right]] = await Promise.all(stream.tee().map((branch) => Array.fromAsync(branch)));
  left.fill(0);
  assert.deepStrictEqual(right, Uint8Array.of(1, 2));
});

test('a read into a view waits for its minimum, and takes whole elements', async () => {
  const { stream, controller } = controlled({ type: 'bytes' });
  const reader = stream.getReader({ mode: 'byob' });
  const view = new Uint16Array(4);
  const read = reader.read(view, { min: 2 });
  assert.strictEqual(view.byteLength, 0);
  controller.enqueue(Uint8Array.of(1, 1, 2));
  controller.enqueue(Uint8Array.of(2, 3));
  assert.deepStrictEqual((await read).value, Uint16Array.of(0x101, 0x202));
  assert.deepStrictEqual((await reader.read(new Uint8Array(4))).value, Uint8Array.of(3));
});

test('a source fills memory that the stream allocates', async () => {
  let left = 2;
  const pull = (controller) => {
    if (left === 0) controller.close();
    else controller.byobRequest.view.fill(left);
    controller.byobRequest.respond(left--);
  };
  const chunks = await Array.fromAsync(new ReadableStream({ type: 'bytes', autoAllocateChunkSize: 8, pull }));
  assert.deepStrictEqual(chunks, [Uint8Array.of(2, 2), Uint8Array.of(1)]);
});

test('a byte stream refuses to take the pool of Buffers', () => {
  const pooled = Buffer.from('abc');
  assert.throws(() => controlled({ type: 'bytes' }).controller.enqueue(pooled), TypeError);
  assert.strictEqual(pooled.toString(), 'abc');
});

test("a source's method is called on the source, whatever its own call() does", async () => {
  const source = {
    pull(controller) {
      controller.enqueue(this);
    },
  };
  source.pull.call = assert.fail;
  assert.strictEqual((await new ReadableStream(source).getReader().read()).value, source);
});

test('from() awaits the promises that an array holds, and fails with one that rejects', async () => {
  assert.deepStrictEqual(await Array.fromAsync(ReadableStream.from([1, Promise.resolve(2), 3])), [1, 2, 3]);
  const rejected = Promise.reject(new Error('no'));
  rejected.catch(() => {});
  const failing = ReadableStream.from([rejected]);
  await assert.rejects(Array.fromAsync(failing), { message: 'no' });
});
