// perf_hooks.timerify.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { kConstruct, PerformanceNodeEntry } = require('internal/perf/entries');
const { observed } = require('internal/perf/feed');
const { notify } = require('internal/perf/timeline');
const { sinceStart } = require('internal/timers/clock');
const { validateFunction, validateObject } = require('internal/validators');

/**
 * @param {Function} fn
 * @param {{ histogram?: any }} [options]
 */
function timerify(fn, options = {}) {
  validateFunction(fn, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && !(histogram instanceof require('internal/perf/histogram').RecordableHistogram)) {
    throw ERR_INVALID_ARG_TYPE('options.histogram', 'RecordableHistogram', histogram);
  }

  /** @type {(start: number, args: unknown[]) => void} */
  function finish(start, args) {
    const duration = sinceStart() - start;
    histogram?.record(Math.max(1, Math.ceil(duration * 1e6)));
    if (observed.function === 0) return;
    notify(Object.assign(new PerformanceNodeEntry(kConstruct, fn.name, 'function', start, duration, args), args));
  }

  /** @this {unknown} @param {unknown[]} args */
  function timerified(...args) {
    const start = sinceStart();
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(() => finish(start, args));
    finish(start, args);
    return result;
  }

  return Object.defineProperties(timerified, {
    length: { value: fn.length, enumerable: true, configurable: false },
    name: { value: `timerified ${fn.name}`, enumerable: true, configurable: false },
  });
}

module.exports = { timerify };
