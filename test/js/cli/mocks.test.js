'use strict';

const assert = require('node:assert');
const { mock } = require('node:test');
const { seeded, test } = require('../support.js');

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

test('clearing a timer cancels no other, and is final', () => {
  const real = setTimeout(() => {}, 1);
  mock.timers.enable();
  const earlier = setTimeout(() => {}, 1);
  mock.timers.reset();
  mock.timers.enable();
  const count = mock.fn();
  const timers = Array.from({ length: Number(real) + 2 }, () => setTimeout(count, 1));
  for (const other of [real, earlier, true, Object.create(null)]) clearTimeout(other);
  clearTimeout(Number(timers.pop()));
  timers.pop().close().refresh();
  mock.timers.tick(1);
  mock.reset();
  assert.strictEqual(count.mock.callCount(), timers.length);
});

test('mocked timers fire by deadline, then in the order that they were set', () => {
  const random = seeded();
  const plans = Array.from({ length: 500 }, (_, id) => ({ id, delay: random(40), isCleared: random(4) === 0 }));
  const fired = [];
  mock.timers.enable();
  for (const plan of plans) plan.timer = setTimeout(() => fired.push(plan), plan.delay);
  for (const plan of plans) if (plan.isCleared) clearTimeout(plan.timer);
  mock.timers.tick(10);
  mock.timers.runAll();
  mock.reset();
  assert.deepStrictEqual(
    fired,
    plans.filter((plan) => !plan.isCleared).sort((a, b) => a.delay - b.delay),
  );
});

test('the mocked Date can be extended, and its methods mocked in turn', () => {
  const realNow = Date.now;
  mock.timers.enable({ now: 5 });
  class Later extends Date {}
  assert.deepStrictEqual([new Later() instanceof Later, +new Later(), +new Date(9), Date.UTC(1970)], [true, 5, 9, 0]);
  mock.method(Date, 'now', () => 7);
  assert.strictEqual(Date.now(), 7);
  mock.reset();
  assert.strictEqual(Date.now, realNow);
});
