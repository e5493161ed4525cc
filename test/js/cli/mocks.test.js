'use strict';

const assert = require('node:assert');
const { mock } = require('node:test');
const { test } = require('../support.js');

test('a function records its calls, and changes for a number of them', () => {
  const add = mock.fn(
    (a, b) => a + b,
    (a, b) => a * b,
    { times: 2 },
  );
  add.mock.mockImplementationOnce(() => 0, 1);
  assert.deepStrictEqual([add(2, 3), add(2, 3), add(2, 3)], [6, 0, 5]);
  assert.deepStrictEqual([add.mock.callCount(), add.mock.calls[0].arguments, add.length], [3, [2, 3], 2]);
});

test('methods, accessors and properties are put back', () => {
  const object = {
    value: 1,
    method: () => 2,
    get derived() {
      return 3;
    },
  };
  mock.method(object, 'method', () => 20);
  mock.getter(object, 'derived', () => 30);
  const property = mock.property(object, 'value', 10);
  assert.deepStrictEqual([object.value, object.method(), object.derived, property.mock.accessCount()], [10, 20, 30, 1]);
  mock.reset();
  assert.deepStrictEqual([object.value, object.method(), object.derived], [1, 2, 3]);
});

test('timers and Date follow the mocked clock', async () => {
  const realTimeout = setTimeout;
  const fired = [];
  mock.timers.enable({ now: 1000 });
  const interval = setInterval(() => fired.push('interval'), 40);
  setTimeout(() => fired.push('timeout'), 50);
  clearTimeout(setTimeout(() => fired.push('cleared'), 1));
  const slept = require('node:timers/promises').setTimeout(100, 'slept');
  mock.timers.tick(100);
  clearInterval(interval);
  const times = [Date.now(), Date.parse(new Date().toISOString())];
  mock.timers.reset();
  assert.deepStrictEqual([fired, times, await slept], [['interval', 'timeout', 'interval'], [1100, 1100], 'slept']);
  assert.strictEqual(setTimeout, realTimeout);
});
