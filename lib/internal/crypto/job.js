// Work that has a synchronous form and one that runs on the pool.
'use strict';

const { scopeRequest } = require('internal/async_scope');
const { validateFunction } = require('internal/validators');

/** @type {Record<string, any>} */
const ops = binding('crypto');

/**
 * @typedef {object} Job
 * @property {string} op
 * @property {unknown[]} args
 * @property {(result: any) => any} [finish] shapes the op's result
 */

/** @type {number | undefined} */
let lifetimeId;

/** The resource by which a long search learns that its runtime has closed. */
function lifetime() {
  lifetimeId ??= ops.openLifetime();
  return lifetimeId;
}

/** @param {Job} job */
function runNow({ op, args, finish }) {
  const result = ops[op](...args);
  return finish ? finish(result) : result;
}

/**
 * @param {Job} job
 * @param {string} type the request's name in async_hooks
 * @param {any} callback
 */
function runLater({ op, args, finish }, type, callback) {
  validateFunction(callback, 'callback');
  const done = scopeRequest(type, callback);
  ops[`${op}Async`](...args, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
    if (error) return done(error);
    let finished;
    try {
      finished = finish ? finish(result) : result;
    } catch (failure) {
      return done(failure);
    }
    done(null, finished);
  });
}

/**
 * Runs the job now, unless there is a callback.
 * @type {(job: Job, type: string, callback: any) => any}
 */
const run = (job, type, callback) => (callback === undefined ? runNow(job) : runLater(job, type, callback));

module.exports = { lifetime, run, runLater, runNow };
