'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const diagnostics = require('node:diagnostics_channel');
const { once } = require('node:events');
const http = require('node:http');
const { run, test } = require('../support');

function trace(name) {
  const channel = diagnostics.tracingChannel(name);
  const events = [];
  const note = (event) => [event, () => events.push(event)];
  channel.subscribe(Object.fromEntries(['start', 'end', 'asyncStart', 'asyncEnd', 'error'].map(note)));
  return { channel, taken: () => events.splice(0).join(' ') };
}

test('a name has one channel, which tells its subscribers in order', () => {
  const channel = diagnostics.channel('plain');
  assert.strictEqual(diagnostics.channel('plain'), channel);
  const heard = [];
  const first = (message, name) => heard.push([message, name, channel.unsubscribe(first)]);
  const second = (message) => heard.push(message);
  channel.subscribe(first);
  diagnostics.subscribe('plain', second);
  channel.publish(1);
  channel.publish(2);
  assert.deepStrictEqual(heard, [[1, 'plain', true], 1, 2]);
  assert.deepStrictEqual([channel.unsubscribe(second), channel.unsubscribe(second)], [true, false]);
  assert.strictEqual(diagnostics.hasSubscribers('plain'), false);
  assert.throws(() => diagnostics.channel(1), { code: 'ERR_INVALID_ARG_TYPE' });
});

test("a subscriber's error is uncaught later, and does not stop the others", () => {
  const { stdout } = run([
    '-e',
    `const channel = require('diagnostics_channel').channel('a');
     process.on('uncaughtException', (error) => console.log(error.message));
     channel.subscribe(() => { throw new Error('third'); });
     channel.subscribe(() => console.log('first'));
     channel.publish();
     console.log('second');`,
  ]);
  assert.strictEqual(stdout, 'first\nsecond\nthird\n');
});

test('runStores enters each bound store', () => {
  const channel = diagnostics.channel('stores');
  const [plain, doubled] = [new AsyncLocalStorage(), new AsyncLocalStorage()];
  channel.bindStore(plain);
  channel.bindStore(doubled, (value) => value * 2);
  const read = () => [plain.getStore(), doubled.getStore()];
  assert.deepStrictEqual(channel.runStores(2, read), [2, 4]);
  channel.unbindStore(plain);
  assert.deepStrictEqual(channel.runStores(3, read), [undefined, 6]);
  assert.deepStrictEqual(read(), [undefined, undefined]);
});

test('a tracing channel follows calls of each style', async () => {
  const { channel, taken } = trace('styles');
  const context = {};
  assert.strictEqual(channel.traceSync(Math.max, context, undefined, 1, 2), 2);
  assert.deepStrictEqual([taken(), context], ['start end', { result: 2 }]);
  assert.throws(() => channel.traceSync(assert.fail));
  assert.strictEqual(taken(), 'start error end');
  assert.strictEqual(await channel.tracePromise(async () => 3), 3);
  assert.strictEqual(taken(), 'start end asyncStart asyncEnd');
  await assert.rejects(channel.tracePromise(async () => assert.fail()));
  assert.strictEqual(taken(), 'start end error asyncStart asyncEnd');
  await new Promise((resolve) => channel.traceCallback(setImmediate, 0, {}, undefined, resolve, new Error('late')));
  assert.strictEqual(taken(), 'start end error asyncStart asyncEnd');
});

test('an HTTP exchange is published', async () => {
  const names = [
    'http.client.request.created',
    'http.client.request.start',
    'http.server.request.start',
    'http.server.response.finish',
    'http.client.response.finish',
  ];
  const heard = [];
  for (const name of names) diagnostics.subscribe(name, ({ request }) => heard.push(`${name} ${request.method}`));
  const server = http.createServer((_request, response) => response.end()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const [response] = await once(http.get({ host: '127.0.0.1', port: server.address().port, agent: false }), 'response');
  await once(response.resume(), 'end');
  server.close();
  assert.deepStrictEqual(heard.sort(), names.map((name) => `${name} GET`).sort());
});
