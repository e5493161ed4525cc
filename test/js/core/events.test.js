'use strict';

const assert = require('node:assert');
const { EventEmitter, getEventListeners, on, once } = require('node:events');
const { test } = require('../support.js');

test('an emit calls the listeners that were there when it began', () => {
  const emitter = new EventEmitter();
  const calls = [];
  const last = () => calls.push('last');
  emitter.on('a', last).prependOnceListener('a', () => emitter.off('a', last).on('a', () => calls.push('added')));
  emitter.emit('a');
  emitter.emit('a');
  assert.deepStrictEqual(calls, ['last', 'added']);
  assert.throws(() => emitter.emit('error', 1), { code: 'ERR_UNHANDLED_ERROR' });
});

test('events can be awaited and iterated, and leave no listeners', async () => {
  const emitter = new EventEmitter();
  const first = once(emitter, 'a');
  const all = Array.fromAsync(on(emitter, 'a', { close: ['end'] }));
  for (const args of [['a', 1], ['a', 2], ['end']]) emitter.emit(...args);
  assert.deepStrictEqual([await first, await all], [[1], [[1], [2]]]);
  assert.deepStrictEqual(emitter.eventNames(), []);
});

test('a target honours once, signals and cancelling', () => {
  const target = new EventTarget();
  const controller = new AbortController();
  target.addEventListener('a', (event) => event.preventDefault(), { once: true });
  target.addEventListener('a', () => {}, { signal: controller.signal });
  assert.strictEqual(target.dispatchEvent(new Event('a', { cancelable: true })), false);
  assert.strictEqual(getEventListeners(target, 'a').length, 1);
  controller.abort();
  assert.strictEqual(getEventListeners(target, 'a').length, 0);
});

test('a signal works through a proxy, and passes its reason on', () => {
  const controller = new AbortController();
  const proxy = new Proxy(controller.signal, {});
  const follower = AbortSignal.any([controller.signal]);
  const heard = [];
  proxy.addEventListener('abort', () => heard.push(proxy.reason, follower.reason));
  controller.abort('why');
  assert.deepStrictEqual(heard, ['why', 'why']);
});

test('a DOMException has the code of its name', () => {
  assert.strictEqual(AbortSignal.abort().reason.code, DOMException.ABORT_ERR);
  assert.strictEqual(new DOMException('m', 'Other').code, 0);
});

test('initMessageEvent returns a new event, whose origin is well formed', () => {
  const first = new MessageEvent('a', { data: 1 });
  const { type, bubbles, data, origin } = first.initMessageEvent('b', true, false, 2, '\ud800');
  assert.deepStrictEqual([type, bubbles, data, origin, first.data], ['b', true, 2, '\ufffd', 1]);
});
