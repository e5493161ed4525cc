// Marks and measures.
'use strict';

const { defineError } = require('internal/errors');
const entries = require('internal/perf/entries');
const timeline = require('internal/perf/timeline');
const { sinceStart } = require('internal/timers/clock');
const { validateString } = require('internal/validators');

const ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS = defineError(
  'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS',
  TypeError,
  (reason) => reason,
);

/**
 * The time of the latest mark of each name.
 * @type {Map<string, number>}
 */
const markTimes = new Map();

/** @type {(name: string, options?: object) => object} */
function mark(name, options) {
  const entry = new entries.PerformanceMark(name, options);
  markTimes.set(entry.name, entry.startTime);
  return timeline.record(entry);
}

/** @param {string} [name] */
function clearMarks(name) {
  if (name === undefined) {
    markTimes.clear();
  } else {
    entries.validateMarkName(name);
    markTimes.delete(name);
  }
  timeline.clear('mark', name);
}

/**
 * @param {unknown} point a time or a mark's name
 * @returns {number | undefined}
 */
function timeOf(point) {
  if (point === undefined) return undefined;
  if (typeof point === 'number') return entries.validTimestamp(point);
  const name = `${point}`;
  if (markTimes.has(name)) return markTimes.get(name);
  if (entries.milestoneNames.includes(name)) return require('internal/perf/node_timing').nodeTiming[name];
  const { DOMException } = require('internal/web/dom_exception');
  throw new DOMException(`The "${name}" performance mark has not been set`, 'SyntaxError');
}

/** @type {(options: any, endMark: unknown) => number[]} */
function boundsFromOptions({ start, end, duration }, endMark) {
  if (endMark !== undefined) throw ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS('endMark must not be specified');
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS(
      'Must not have options.start, options.end, and options.duration specified',
    );
  }
  const [to, from, length] = [end, start, duration].map(timeOf);
  if (length === undefined) return [from ?? 0, to ?? sinceStart()];
  return [from ?? to - length, to ?? from + length];
}

/** @type {(name: string, startOrOptions: any, endMark?: unknown) => object} */
function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const options = typeof startOrOptions === 'object' ? startOrOptions : undefined;
  let start;
  let end;
  if (options?.start !== undefined || options?.end !== undefined) {
    [start, end] = boundsFromOptions(options, endMark);
  } else {
    end = timeOf(endMark) ?? sinceStart();
    start = typeof startOrOptions === 'string' ? timeOf(startOrOptions) : 0;
  }
  const detail = entries.copyDetail(options?.detail);
  return timeline.record(
    new entries.PerformanceMeasure(entries.kConstruct, name, 'measure', start, end - start, detail),
  );
}

module.exports = { clearMarks, mark, measure };
