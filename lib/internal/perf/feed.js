// How the rest of the library reports to PerformanceObserver. Unobserved, a report costs one test.
'use strict';

/**
 * How many observers each entry type has.
 * @type {Record<string, number>}
 */
const observed = { dns: 0, function: 0, gc: 0, http: 0, http2: 0, mark: 0, measure: 0, net: 0, resource: 0 };

/** When set-up began and ended, on the monotonic clock. */
const boot = { begun: 0, ended: 0 };

/** @typedef {(detail: unknown) => void} Span ends the timing and reports it */

/**
 * @param {string} type
 * @param {string} name
 * @param {number} startTime
 * @param {number} duration
 * @param {unknown} detail
 */
function report(type, name, startTime, duration, detail) {
  const { kConstruct, PerformanceNodeEntry } = require('internal/perf/entries');
  const entry = new PerformanceNodeEntry(kConstruct, name, type, startTime, duration, detail);
  require('internal/perf/observer').offer(entry);
}

/**
 * Starts timing something, if its type is observed.
 * @param {string} type such as 'dns'
 * @param {string} name such as 'lookup'
 * @returns {Span | undefined}
 */
function startSpan(type, name) {
  if (observed[type] === 0) return undefined;
  const { sinceStart } = require('internal/timers/clock');
  const start = sinceStart();
  return (detail) => report(type, name, start, sinceStart() - start, detail);
}

module.exports = { boot, observed, report, startSpan };
