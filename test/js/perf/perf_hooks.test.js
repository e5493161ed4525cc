'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { createHistogram, monitorEventLoopDelay, timerify } = require('node:perf_hooks');
const { setTimeout } = require('node:timers/promises');
const { run, test } = require('../support.js');

function nextEntries(options) {
  return new Promise((resolve) => {
    new PerformanceObserver((list, observer) => {
      observer.disconnect();
      resolve(list.getEntries());
    }).observe(options);
  });
}

test('measures run between marks, times or for a duration', () => {
  performance.mark('late', { startTime: 9 });
  const detail = { n: 1 };
  assert.notStrictEqual(performance.mark('early', { startTime: 2, detail }).detail, detail);
  const bounds = (...args) => {
    const { startTime, duration } = performance.measure('m', ...args);
    return [startTime, duration];
  };
  assert.deepStrictEqual(
    [bounds('early', 'late'), bounds({ end: 'late', duration: 4 }), bounds({ start: 1, end: 3 })],
    [
      [2, 7],
      [5, 4],
      [1, 2],
    ],
  );
  assert.deepStrictEqual(
    performance.getEntriesByType('mark').map((mark) => mark.name),
    ['early', 'late'],
  );
  performance.clearMarks('early');
  assert.throws(() => bounds('early'), { name: 'SyntaxError' });
});

test('an observer gets a turn of entries together, and earlier ones on request', async () => {
  performance.clearMarks();
  performance.mark('before');
  const [fresh, all] = [nextEntries({ entryTypes: ['mark'] }), nextEntries({ type: 'mark', buffered: true })];
  performance.mark('after');
  assert.deepStrictEqual([(await fresh).length, (await all).length], [1, 2]);
});

test('timerify reports a call when its promise settles', async () => {
  const entries = nextEntries({ type: 'function' });
  const histogram = createHistogram();
  const double = async (n) => 2 * n;
  assert.strictEqual(await timerify(double, { histogram })(4), 8);
  const [{ name, detail }] = await entries;
  assert.deepStrictEqual([name, detail, histogram.count], ['double', [4], 1]);
});

test('connections are reported', async () => {
  const entries = nextEntries({ type: 'net' });
  const server = require('node:net').createServer((socket) => socket.end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  require('node:net').connect(port, '127.0.0.1');
  assert.deepStrictEqual((await entries)[0].detail, { host: '127.0.0.1', port });
  server.close();
});

test('collections are reported', () => {
  const program = `
    const waiting = setInterval(() => {}, 1000);
    new PerformanceObserver((list) => {
      if (list.getEntries().some(({ detail }) => detail.kind === 4 && detail.flags === 4)) clearInterval(waiting);
    }).observe({ type: 'gc' });
    gc();`;
  assert.strictEqual(run(['--expose-gc', '-e', program], { timeout: 60_000 }).status, 0);
});

test('a full resource buffer asks for room', async () => {
  performance.setResourceTimingBufferSize(1);
  for (const url of ['a', 'b'])
    performance.markResourceTiming({ startTime: 1, endTime: 3 }, url, 'fetch', globalThis, '', {}, 200);
  performance.onresourcetimingbufferfull = () => performance.clearResourceTimings();
  await once(performance, 'resourcetimingbufferfull');
  const [{ name, duration, responseStatus }] = performance.getEntriesByType('resource');
  assert.deepStrictEqual([name, duration, responseStatus], ['b', 2, 200]);
});

test('a histogram keeps three figures', () => {
  const histogram = createHistogram();
  for (const value of [1, 5, 5, 9n, 3000, 123_456_789]) histogram.record(value);
  const { min, max, mean, count } = histogram;
  assert.deepStrictEqual(
    [min, max, Math.round(mean), count, histogram.percentile(50)],
    [1, 123_469_823, 20_573_346, 6, 5],
  );
  assert.deepStrictEqual(
    [...histogram.percentiles].flat(),
    [0, 1, 50, 5, 75, 3000, 87.5, 123_404_288, 100, 123_404_288],
  );
  structuredClone(histogram).record(Number.MAX_SAFE_INTEGER);
  assert.strictEqual(histogram.max, Number.MAX_SAFE_INTEGER);
  const sum = createHistogram();
  for (let i = 0; i < 2; i++) sum.add(histogram);
  assert.strictEqual(sum.count, 14);
});

test('the loop is sampled, and its time is accounted for', async () => {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  const before = performance.eventLoopUtilization();
  assert.deepStrictEqual([delays.enable(), delays.enable()], [true, false]);
  while (delays.count < 2) await setTimeout(2);
  delays.disable();
  const { idle, active, utilization } = performance.eventLoopUtilization(before);
  assert.strictEqual(utilization, active / (idle + active));
  const { nodeStart, v8Start, environment, bootstrapComplete, loopStart } = performance.nodeTiming;
  const milestones = [0, nodeStart, v8Start, environment, bootstrapComplete, loopStart, performance.now()];
  assert.deepStrictEqual(
    milestones,
    milestones.toSorted((a, b) => a - b),
  );
});
