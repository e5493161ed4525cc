// When the steps of web streams run. The standard puts a microtask after every call to a source or sink.
// It leaves a pipe's timing open, so all the steps of a chain of pipes share one microtask per round.
'use strict';

const { tracking } = require('internal/async_scope');
const { isObject } = require('internal/validators');

/** @typedef {() => void} Job it never throws */

const resolved = Promise.resolve();

/** Returned by a built-in source or sink that will report its own completion. */
const PENDING = Symbol('pending');

/** Returned by a built-in source whose pull() may be called again at once. */
const IMMEDIATE = Symbol('immediate');

class Rounds {
  /** @type {(Job | undefined)[]} */
  now = [];
  nowCount = 0;
  /** @type {(Job | undefined)[]} */
  next = [];
  nextCount = 0;

  run = () => {
    const jobs = this.now;
    // Under async context each job needs a microtask of its own, which carries the context that asked for it.
    if (!tracking.active) rounds.running = this;
    try {
      for (let i = 0; i < this.nowCount; i++) {
        const job = jobs[i];
        jobs[i] = undefined;
        job();
      }
    } finally {
      rounds.running = undefined;
    }
    this.nowCount = this.nextCount;
    if (this.nowCount === 0) {
      rounds.spare = this;
      return;
    }
    this.now = this.next;
    this.next = jobs;
    this.nextCount = 0;
    resolved.then(this.run);
  };
}

/** @type {{ running?: Rounds, spare?: Rounds }} */
const rounds = { running: undefined, spare: undefined };

/** @param {Job} job the first */
function newRounds(job) {
  const fresh = rounds.spare ?? new Rounds();
  rounds.spare = undefined;
  fresh.now[0] = job;
  fresh.nowCount = 1;
  return fresh;
}

/**
 * Runs a job after the microtasks that are already queued.
 * @param {Job} job
 */
function later(job) {
  const { running } = rounds;
  if (running === undefined) resolved.then(job);
  else running.next[running.nextCount++] = job;
}

/**
 * Runs a job of a pipe once the program's code has left the stack.
 * @param {Job} job
 */
function promptly(job) {
  const { running } = rounds;
  if (running === undefined) resolved.then(newRounds(job).run);
  else running.now[running.nowCount++] = job;
}

/**
 * Runs a job now, with all that it lets pipes do. The program's code must not be on the stack.
 * @param {Job} job
 */
function withPipes(job) {
  if (rounds.running === undefined) newRounds(job).run();
  else job();
}

/** @returns {boolean} whether a pipe is at work further up the stack */
const isPiping = () => rounds.running !== undefined;

/**
 * Follows what a program's callback returned, which may be a promise.
 * @type {(result: unknown, fulfilled: Job, rejected: (error: unknown) => void) => void}
 */
function follow(result, fulfilled, rejected) {
  if (result === PENDING) return;
  if (isObject(result)) Promise.resolve(result).then(fulfilled, rejected);
  else later(fulfilled);
}

/**
 * Calls a function, and gives its result or its exception as a promise.
 * @type {(callback: () => any) => Promise<any>}
 */
function attempt(callback) {
  try {
    return Promise.resolve(callback());
  } catch (error) {
    return Promise.reject(error);
  }
}

/**
 * Follows what start() returned.
 * @type {typeof follow}
 */
function followStart(result, fulfilled, rejected) {
  follow(isObject(result) ? new Promise((resolve) => resolve(result)) : result, fulfilled, rejected);
}

module.exports = { attempt, follow, followStart, IMMEDIATE, isPiping, later, PENDING, promptly, withPipes };
