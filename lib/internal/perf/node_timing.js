// performance.nodeTiming and eventLoopUtilization: what the runtime and its loop have done so far.
'use strict';

const { kConstruct, PerformanceEntry } = require('internal/perf/entries');
const { boot } = require('internal/perf/feed');
const { origin, sinceStart } = require('internal/timers/clock');
const { identity } = require('internal/worker/identity');

const ops = binding('perf');
const shared = new Float64Array(8);

/** Times are in milliseconds since the runtime started, or -1 for what has not happened. */
function readLoop() {
  ops.readLoop(shared);
  const [firstTurn, end, idle, loopCount, events, eventsWaiting, runtimeBegan, isolateBegan] = shared;
  // A worker's program counts as the first work of its loop.
  const start = identity.isMainThread ? firstTurn : boot.ended - origin;
  return { start, end, idle, runtimeBegan, isolateBegan, counts: { loopCount, events, eventsWaiting } };
}

/** @type {Record<string, () => unknown>} */
const live = {
  duration: sinceStart,
  nodeStart: () => readLoop().runtimeBegan,
  v8Start: () => readLoop().isolateBegan,
  bootstrapComplete: () => boot.ended - origin,
  environment: () => boot.begun - origin,
  loopStart: () => readLoop().start,
  loopExit: () => (process._exiting ? readLoop().end : -1),
  idleTime: () => readLoop().idle,
};

class PerformanceNodeTiming extends PerformanceEntry {
  constructor() {
    super(kConstruct, 'node', 'node', 0, 0);
    for (const name of ['name', 'entryType', 'startTime']) {
      Object.defineProperty(this, name, { value: this[name], enumerable: true, configurable: true });
    }
    for (const [name, get] of Object.entries({ ...live, uvMetricsInfo: () => readLoop().counts })) {
      Object.defineProperty(this, name, { get, enumerable: true, configurable: true });
    }
  }

  toJSON() {
    const json = super.toJSON();
    for (const [name, get] of Object.entries(live)) json[name] = get();
    return json;
  }
}

/** @typedef {{ idle: number, active: number, utilization?: number }} Utilization */

/**
 * The share of a loop's time spent outside poll: in all, since one earlier result, or between two.
 * @param {number} running how long the loop has run; not positive before it starts
 * @param {number} idle
 * @param {Utilization} [first]
 * @param {Utilization} [second]
 * @returns {Utilization}
 */
function utilizationOf(running, idle, first, second) {
  if (running <= 0) return { idle: 0, active: 0, utilization: 0 };
  const [later, earlier] = second ? [first, second] : [{ idle, active: running - idle }, first];
  const waited = later.idle - (earlier?.idle ?? 0);
  const active = later.active - (earlier?.active ?? 0);
  return { idle: waited, active, utilization: active / (waited + active) };
}

/** @type {(first?: Utilization, second?: Utilization) => Utilization} */
function eventLoopUtilization(first, second) {
  const { start, idle } = readLoop();
  return utilizationOf(start < 0 ? 0 : sinceStart() - start, idle, first, second);
}

module.exports = {
  eventLoopUtilization,
  nodeTiming: /** @type {Record<string, any>} */ (new PerformanceNodeTiming()),
  utilizationOf,
};
