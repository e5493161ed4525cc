'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const threads = require('node:worker_threads');
const { test } = require('../support.js');

const DATA_CLONE_ERROR = { name: 'DataCloneError' };

test('a clone keeps types, cycles and shared memory', () => {
  const value = { date: new Date(0), map: new Map([[1n, /x/g]]), bytes: Uint16Array.of(1), error: new RangeError('r') };
  value.self = value;
  assert.deepStrictEqual(structuredClone(value), value);
  const shared = new Int32Array(new SharedArrayBuffer(4));
  structuredClone(shared)[0] = 7;
  assert.strictEqual(shared[0], 7);
  assert.strictEqual(structuredClone(new DOMException('m', 'AbortError')).code, 20);
});

test('a clone that fails detaches nothing', () => {
  const buffer = new ArrayBuffer(8);
  assert.throws(() => structuredClone({ buffer, test }, { transfer: [buffer] }), DATA_CLONE_ERROR);
  assert.throws(() => structuredClone(0, { transfer: [buffer, buffer] }), DATA_CLONE_ERROR);
  assert.strictEqual(structuredClone(buffer, { transfer: [buffer] }).byteLength, 8);
  assert.strictEqual(buffer.detached, true);
  assert.throws(() => structuredClone(0, { transfer: [Buffer.from('pooled').buffer] }), DATA_CLONE_ERROR);
});

test('marked objects are refused', () => {
  const object = {};
  threads.markAsUncloneable(object);
  assert.throws(() => structuredClone([object]), DATA_CLONE_ERROR);
});

test('messages wait for a listener, and come before the close', async () => {
  const { port1, port2 } = new MessageChannel();
  for (let i = 0; i < 3000; i++) port1.postMessage(i);
  port1.close();
  assert.deepStrictEqual(threads.receiveMessageOnPort(port2), { message: 0 });
  await new Promise(setImmediate);
  const seen = [];
  port2.on('message', (value) => seen.push(value));
  await once(port2, 'close');
  assert.deepStrictEqual(
    seen,
    Array.from({ length: 2999 }, (_, i) => i + 1),
  );
});

test('a port takes its waiting messages with it', async () => {
  const [outer, inner] = [new MessageChannel(), new MessageChannel()];
  inner.port1.postMessage('early');
  assert.throws(() => outer.port1.postMessage(inner.port2), DATA_CLONE_ERROR);
  outer.port1.postMessage({ nested: [inner.port2] }, [inner.port2]);
  const { data, ports } = await new Promise((resolve) =>
    outer.port2.addEventListener('message', resolve, { once: true }),
  );
  assert.strictEqual(data.nested[0], ports[0]);
  assert.deepStrictEqual(await once(ports[0], 'message'), ['early']);
});

test('a port in a message that is never read is closed', async () => {
  const [outer, inner] = [new MessageChannel(), new MessageChannel()];
  outer.port1.postMessage(null, [inner.port2]);
  outer.port2.close();
  inner.port1.ref();
  await once(inner.port1, 'close');
});

test('a file goes with its message, and is closed if that is never read', async () => {
  const fs = require('node:fs');
  const original = await fs.promises.open(__filename);
  const { fd } = original;
  const moved = structuredClone(original, { transfer: [original] });
  assert.deepStrictEqual([original.fd, (await moved.stat()).size], [-1, fs.statSync(__filename).size]);
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(moved, [moved]);
  port2.close();
  assert.throws(() => fs.fstatSync(fd), { code: 'EBADF' });
});

test('a broadcast reaches every other channel of its name', () => {
  const channels = ['a', 'a', 'a', 'b'].map((name) => new BroadcastChannel(name));
  channels[0].postMessage({ n: 1 });
  assert.deepStrictEqual(
    channels.map((each) => threads.receiveMessageOnPort(each)?.message.n),
    [undefined, 1, 1, undefined],
  );
  for (const channel of channels) channel.close();
});

test('an exclusive lock waits for shared ones, in order', async () => {
  const order = [];
  const hold = (label, mode) =>
    threads.locks.request('x', { mode }, async () => {
      order.push(`${label} in`);
      await new Promise(setImmediate);
      order.push(`${label} out`);
    });
  const all = Promise.all([hold('a', 'shared'), hold('b', 'shared'), hold('c', 'exclusive')]);
  assert.strictEqual(await threads.locks.request('x', { ifAvailable: true }, (lock) => lock), null);
  await all;
  assert.deepStrictEqual(order, ['a in', 'b in', 'a out', 'b out', 'c in', 'c out']);
});

test('the port that was closed reports it before its peer does', async () => {
  const { port1, port2 } = new threads.MessageChannel();
  const order = [];
  port1.on('message', () => {}).on('close', () => order.push(1));
  port2.on('close', () => order.push(2)).close();
  await once(port1, 'close');
  assert.deepStrictEqual(order, [2, 1]);
});

test('each transferred port arrives in its own place, whatever the order of the list', () => {
  const channels = [0, 1, 2].map(() => new MessageChannel());
  const ports = channels.map(({ port1 }) => port1);
  const moved = structuredClone(ports, { transfer: [ports[2], new ArrayBuffer(1), ports[0], ports[1]] });
  for (const [i, { port2 }] of channels.entries()) port2.postMessage(i);
  assert.deepStrictEqual(
    moved.map((port) => threads.receiveMessageOnPort(port).message),
    [0, 1, 2],
  );
  for (const port of moved) port.close();
});
