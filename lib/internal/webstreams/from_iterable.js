// ReadableStream.from().
'use strict';

const { defineError, ERR_INVALID_STATE_TYPE } = require('internal/errors');
const { ValueCore } = require('internal/webstreams/readable_core');
const { isObject } = require('internal/webstreams/scheduling');

const ERR_ARG_NOT_ITERABLE = defineError('ERR_ARG_NOT_ITERABLE', TypeError, (value) => {
  const shown = isObject(value) ? require('internal/util/inspect').inspect(value, { depth: 0 }) : String(value);
  return `${shown} must be iterable`;
});

/** @type {(step: any, method: string) => any} */
function requireStep(step, method) {
  if (isObject(step)) return step;
  throw ERR_INVALID_STATE_TYPE(`The promise returned by the iterator.${method}() method must fulfill with an object`);
}

/** @param {any} iterable */
function coreOfIterable(iterable) {
  const openAsync = iterable?.[Symbol.asyncIterator];
  const isAsync = openAsync !== undefined && openAsync !== null;
  const open = isAsync ? openAsync : iterable?.[Symbol.iterator];
  if (typeof open !== 'function') throw ERR_ARG_NOT_ITERABLE(iterable);
  const iterator = open.call(iterable);
  if (!isObject(iterator)) throw ERR_INVALID_STATE_TYPE('The iterator method must return an object');
  const { next } = iterator;

  async function pull() {
    const step = requireStep(await next.call(iterator), 'next');
    if (step.done) core.close();
    else core.enqueue(isAsync ? step.value : await step.value);
  }

  /** @param {unknown} reason */
  async function cancel(reason) {
    const stop = iterator.return;
    if (stop !== undefined && stop !== null) requireStep(await stop.call(iterator, reason), 'return');
  }

  const core = new ValueCore({ pull, cancel }, { highWaterMark: 0 });
  return core.start();
}

module.exports = { coreOfIterable };
