// The global `performance`. Reading the clock loads none of the timeline.
'use strict';

const { ERR_ILLEGAL_CONSTRUCTOR, ERR_INVALID_THIS, ERR_MISSING_ARGS } = require('internal/errors');
const { defineLazyExports } = require('internal/lazy');
const { sinceStart } = require('internal/timers/clock');
const { defineEventHandler, EventTarget } = require('internal/web/event_target');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

const timeline = () => require('internal/perf/timeline');
const userTiming = () => require('internal/perf/user_timing');

/** @param {unknown} name */
const optionalText = (name) => (name === undefined ? undefined : `${name}`);

/** @type {Performance | undefined} */
let performance;
/** @type {number | undefined} */
let timeOrigin;

/**
 * @param {unknown} receiver
 * @param {number} [given] how many arguments the method got
 * @param {string} [required] the name of its first one
 */
function checkCall(receiver, given, required) {
  if (receiver !== performance && !(receiver instanceof Performance)) throw ERR_INVALID_THIS('Performance');
  if (given === 0) throw ERR_MISSING_ARGS(required);
}

class Performance extends EventTarget {
  constructor() {
    if (performance !== undefined) throw ERR_ILLEGAL_CONSTRUCTOR();
    super();
  }

  /** @param {string} [name] */
  clearMarks(name = undefined) {
    checkCall(this);
    userTiming().clearMarks(optionalText(name));
  }

  /** @param {string} [name] */
  clearMeasures(name = undefined) {
    checkCall(this);
    timeline().clear('measure', optionalText(name));
  }

  /** @param {string} [name] */
  clearResourceTimings(name = undefined) {
    checkCall(this);
    timeline().clear('resource', optionalText(name));
  }

  getEntries() {
    checkCall(this);
    return timeline().find();
  }

  /** @type {(name: string, type?: string) => object[]} */
  getEntriesByName(name, type = undefined) {
    checkCall(this, arguments.length, 'name');
    return timeline().find(`${name}`, optionalText(type));
  }

  /** @param {string} type */
  getEntriesByType(type) {
    checkCall(this, arguments.length, 'type');
    return timeline().find(undefined, `${type}`);
  }

  /** @type {(name: string, options?: object) => object} */
  mark(name, options = undefined) {
    checkCall(this, arguments.length, 'name');
    return userTiming().mark(name, options);
  }

  /** @type {(name: string, startOrOptions?: unknown, endMark?: unknown) => object} */
  measure(name, startOrOptions = undefined, endMark = undefined) {
    checkCall(this, arguments.length, 'name');
    return userTiming().measure(name, startOrOptions, endMark);
  }

  now() {
    if (this !== performance) checkCall(this);
    return sinceStart();
  }

  /** @param {number} maxSize */
  setResourceTimingBufferSize(maxSize) {
    checkCall(this, arguments.length, 'maxSize');
    require('internal/perf/resource_timing').setCapacity(maxSize);
  }

  get timeOrigin() {
    checkCall(this);
    timeOrigin ??= binding('perf').timeOrigin();
    return timeOrigin;
  }

  toJSON() {
    checkCall(this);
    const { nodeTiming, eventLoopUtilization } = require('internal/perf/node_timing');
    return { nodeTiming, timeOrigin: this.timeOrigin, eventLoopUtilization: eventLoopUtilization() };
  }

  /** @type {(depth: number, options: object) => any} */
  [kInspect](depth, options) {
    const { nodeTiming, timeOrigin } = this.toJSON();
    return depth < 0 ? this : inspectAs('Performance', { nodeTiming, timeOrigin }, depth, options);
  }
}

defineInterface(Performance);
defineLazyExports(Performance.prototype, 'internal/perf/node_timing', ['eventLoopUtilization', 'nodeTiming'], false);
defineLazyExports(Performance.prototype, 'internal/perf/resource_timing', ['markResourceTiming'], false);
defineLazyExports(Performance.prototype, 'internal/perf/timerify', ['timerify'], false);
defineEventHandler(Performance.prototype, 'resourcetimingbufferfull');
performance = new Performance();

module.exports = { Performance, performance };
