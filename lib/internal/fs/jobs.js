// Runs file work in any of the three styles. An operation is written once, as a planner: a function that
// checks its arguments and returns a task. A task is a Job, or a generator that yields tasks and promises.
'use strict';

const { reportActiveResources } = require('internal/active_resources');
const { scopeRequest } = require('internal/async_scope');
const { validateFunction } = require('internal/validators');

/**
 * @typedef {{ sync: Function, async: Function }} Op one piece of work, blocking and with a callback
 * @typedef {Generator<any, any, any>} Steps
 * @typedef {Job | Steps} Task
 * @typedef {(...args: any[]) => Task} Planner
 * @typedef {(error: any, result?: any) => void} Done
 */

const calls = /** @type {Record<string, any>} */ (binding('fs'));
/** @type {Record<string, Op>} */
const ops = Object.fromEntries(
  Object.keys(calls)
    .filter((name) => `${name}Async` in calls)
    .map((name) => [name, { sync: calls[name], async: calls[`${name}Async`] }]),
);

let pendingCallbacks = 0;
let pendingPromises = 0;
reportActiveResources(() => [
  ...Array(pendingCallbacks).fill('FSReqCallback'),
  ...Array(pendingPromises).fill('FSReqPromise'),
]);

/** One call of an op. */
class Job {
  /**
   * @param {Op} op
   * @param {unknown[]} args
   * @param {(result: any, detail: any) => unknown} [finish] makes the job's result from the op's
   * @param {unknown} [detail] spares `finish` a closure
   */
  constructor(op, args, finish, detail) {
    this.op = op;
    this.args = args;
    this.finish = finish;
    this.detail = detail;
  }
}

/** @type {Op} */
const echo = { sync: (value) => value, async: (value, done) => process.nextTick(done, null, value) };

/**
 * A job with nothing to do.
 * @param {unknown} result
 */
const settled = (result) => new Job(echo, [result]);

/**
 * @param {Task} task
 * @returns {any}
 */
function runSync(task) {
  if (task instanceof Job) {
    const result = task.op.sync(...task.args);
    return task.finish === undefined ? result : task.finish(result, task.detail);
  }
  let step = task.next();
  while (!step.done) {
    let result;
    try {
      result = runSync(step.value);
    } catch (error) {
      step = task.throw(error);
      continue;
    }
    step = task.next(result);
  }
  return step.value;
}

/** @type {(job: Job, done: Done) => void} */
function startJob(job, done) {
  if (job.finish === undefined) {
    job.op.async(...job.args, done);
    return;
  }
  job.op.async(...job.args, (/** @type {any} */ error, /** @type {unknown} */ raw) => {
    if (error) return done(error);
    let result;
    try {
      result = job.finish(raw, job.detail);
    } catch (thrown) {
      return done(thrown);
    }
    done(null, result);
  });
}

/** @type {(steps: Steps, done: Done) => void} */
function startSteps(steps, done) {
  let started = false;
  /** @type {(failed: boolean, value: unknown) => void} */
  function advance(failed, value) {
    let step;
    try {
      step = failed ? steps.throw(value) : steps.next(value);
    } catch (error) {
      return started ? done(error) : process.nextTick(done, error);
    }
    if (step.done) return started ? done(null, step.value) : process.nextTick(done, null, step.value);
    started = true;
    if (step.value instanceof Promise) {
      // Leaving the promise's reaction lets a callback's exception be uncaught, not a rejection.
      step.value.then(
        (result) => process.nextTick(advance, false, result),
        (error) => process.nextTick(advance, true, error),
      );
      return;
    }
    try {
      runAsync(step.value, (error, result) => advance(Boolean(error), error || result));
    } catch (error) {
      process.nextTick(advance, true, error);
    }
  }
  advance(false, undefined);
}

/** @type {(task: Task, done: Done) => void} */
function runAsync(task, done) {
  if (task instanceof Job) startJob(task, done);
  else startSteps(task, done);
}

/**
 * @param {Task} task
 * @param {any} callback
 * @param {unknown} [extra] a second result, such as the buffer of a read
 */
function runWithCallback(task, callback, extra) {
  validateFunction(callback, 'cb');
  const done = (/** @type {any} */ error, /** @type {unknown} */ result) => {
    pendingCallbacks--;
    if (extra !== undefined) callback(error, result ?? 0, extra);
    else if (error || result === undefined) callback(error);
    else callback(null, result);
  };
  runAsync(task, scopeRequest('FSREQCALLBACK', done));
  pendingCallbacks++;
}

/**
 * The error of an op has no stack, since nothing was running when it came. Within a reaction that a promise
 * has adopted, V8 finds the async functions that wait for that promise.
 * @param {any} error
 */
function failWithCallers(error) {
  return Promise.resolve()
    .then()
    .then(function rethrow() {
      if (typeof error.syscall === 'string') Error.captureStackTrace(error, rethrow);
      throw error;
    });
}

/**
 * Plans and runs a task. A wrong argument rejects the promise.
 * @type {(plan: Planner, a?: any, b?: any, c?: any, d?: any) => Promise<any>}
 */
function runPromised(plan, a, b, c, d) {
  return new Promise((resolve) => {
    /** @type {Done} */
    const done = (error, result) => {
      pendingPromises--;
      if (error) resolve(failWithCallers(error));
      else resolve(result);
    };
    runAsync(plan(a, b, c, d), scopeRequest('FSREQPROMISE', done));
    pendingPromises++;
  });
}

module.exports = { Job, ops, runAsync, runPromised, runSync, runWithCallback, settled };
