// ReadableStream.from().
'use strict';

const { defineError, ERR_INVALID_STATE_TYPE } = require('internal/errors');
const { isObject } = require('internal/validators');
const { ValueCore } = require('internal/webstreams/readable_core');
const { later, PENDING } = require('internal/webstreams/scheduling');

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

  const fail = (/** @type {unknown} */ error) => core.fail(error);

  /** @param {unknown} value */
  function accept(value) {
    core.enqueue(value);
    later(core.pulled);
  }

  /** @param {any} step */
  function follow(step) {
    try {
      if (requireStep(step, 'next').done) return core.close();
      const { value } = step;
      if (isAsync || !isObject(value)) accept(value);
      else Promise.resolve(value).then(accept, fail);
    } catch (error) {
      fail(error);
    }
  }

  function pull() {
    Promise.resolve(next.call(iterator)).then(follow, fail);
    return PENDING;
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
