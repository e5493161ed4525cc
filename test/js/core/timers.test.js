'use strict';

const assert = require('node:assert');
const timers = require('node:timers/promises');
const { run, test } = require('../support.js');

const printed = (program) =>
  run(['-e', `(${program})()`])
    .stdout.trim()
    .split('\n');

test('ticks, then microtasks, run between immediates', () => {
  const lines = printed(() => {
    setImmediate(() => {
      queueMicrotask(() => console.log('microtask'));
      process.nextTick(console.log, 'tick');
      setImmediate(console.log, 'next turn');
    });
    clearImmediate(setImmediate(console.log, 'cleared'));
    setImmediate(console.log, 'second');
  });
  assert.deepStrictEqual(lines, ['tick', 'microtask', 'second', 'next turn']);
});

test('timeouts keep their order, and only referenced ones keep the program alive', () => {
  const lines = printed(() => {
    setTimeout(console.log, 2, 'first');
    clearTimeout(+setTimeout(console.log, 2, 'cleared'));
    setTimeout(console.log, 2, 'second');
    setTimeout(console.log, 1e6, 'never').unref();
  });
  assert.deepStrictEqual(lines, ['first', 'second']);
});

test('a handler hears of exceptions from ticks, microtasks and exit listeners', () => {
  const lines = printed(() => {
    const fail = (text) => () => {
      throw text;
    };
    process.on('uncaughtException', (error) => console.log(error));
    process.on('exit', fail('exit'));
    process.nextTick(fail('tick'));
    process.nextTick(queueMicrotask, fail('microtask'));
  });
  assert.deepStrictEqual(lines, ['tick', 'microtask', 'exit']);
});

test('a chain of immediates does not keep finalizers from running', () => {
  const program = () => {
    globalThis.registry = new FinalizationRegistry(() => process.exit(7));
    globalThis.registry.register({}, 0);
    setImmediate(globalThis.gc);
    setImmediate(() => setImmediate(() => setImmediate(() => setImmediate(process.exit, 1))));
  };
  assert.strictEqual(run(['--expose-gc', '-e', `(${program})()`]).status, 7);
});

test('a chain of immediates gives way to timers and ticks, and each link is a turn', () => {
  const lines = printed(() => {
    const turns = () => performance.nodeTiming.uvMetricsInfo.loopCount;
    const chain = (left, last) => (left === 0 ? last() : setImmediate(chain, left - 1, last));
    const order = [];
    chain(5000, () => {
      const before = turns();
      chain(1000, () => {
        order.push(turns() - before);
        process.once('uncaughtException', () => process.nextTick(() => order.push('tick')));
        setImmediate(() => order.push('next'));
        throw new Error('caught');
      });
    });
    chain(7000, () => {
      const timeout = setTimeout(() => order.push('timer'), 1);
      for (const start = performance.now(); performance.now() < start + timeout._idleTimeout + 1; );
      setImmediate(() => order.push('later'));
    });
    chain(8000, () => setImmediate(() => order.push('never')).unref());
    process.on('exit', () => console.log(order.join('\n')));
  });
  assert.deepStrictEqual(lines, ['1000', 'tick', 'next', 'timer', 'later']);
});

test('thousands of ticks, and of durations that are mostly cleared, keep their order', async () => {
  const seen = [];
  for (let i = 0; i < 3000; i++) process.nextTick((at) => seen.push(at), i);
  await timers.setImmediate();
  assert.deepStrictEqual(seen, [...Array(3000).keys()]);
  const kept = [1, 40].map((delay) => timers.setTimeout(delay).then(() => seen.push(-delay)));
  for (const timeout of seen.map((at) => setTimeout(assert.fail, 2 + at))) clearTimeout(timeout);
  await Promise.all(kept);
  assert.deepStrictEqual(seen.slice(3000), [-1, -40]);
});

test('promised timers give their value, or abort', async () => {
  assert.strictEqual(await timers.setTimeout(1, 'a'), 'a');
  await assert.rejects(timers.setTimeout(1e6, 'a', { signal: AbortSignal.timeout(1) }), { name: 'AbortError' });
  for await (const value of timers.setInterval(1, 'b')) {
    assert.strictEqual(value, 'b');
    break;
  }
});
