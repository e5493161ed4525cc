// When the steps of web streams run. The standard puts a microtask after every call to a source or sink.
// It leaves a pipe's timing open, so all the steps of a chain of pipes share one microtask per round.
'use strict';

const { tracking } = require('internal/async_scope');

/** @typedef {() => void} Job it never throws */

const resolved = Promise.resolve();

/** Returned by a built-in source or sink that will report its own completion. */
const PENDING = Symbol('pending');

/** Returned by a built-in source whose pull() may be called again at once. */
const IMMEDIATE = Symbol('immediate');

/** @param {unknown} value */
const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

class Rounds {
  /** @type {(Job | undefined)[]} */
  #now = [];
  #nowCount = 0;
  /** @type {(Job | undefined)[]} */
  #next = [];
  #nextCount = 0;

  /** @param {Job} job */
  addNow(job) {
    this.#now[this.#nowCount++] = job;
  }

  /** @param {Job} job */
  addNext(job) {
    this.#next[this.#nextCount++] = job;
  }

  run = () => {
    const jobs = this.#now;
    // Under async context each job needs a microtask of its own, which carries the context that asked for it.
    running = tracking.active ? undefined : this;
    try {
      for (let i = 0; i < this.#nowCount; i++) {
        const job = jobs[i];
        jobs[i] = undefined;
        job();
      }
    } finally {
      running = undefined;
    }
    this.#now = this.#next;
    this.#nowCount = this.#nextCount;
    this.#next = jobs;
    this.#nextCount = 0;
    if (this.#nowCount > 0) resolved.then(this.run);
  };
}

/** @type {Rounds | undefined} */
let running;

/**
 * Runs a job after the microtasks that are already queued.
 * @param {Job} job
 */
function later(job) {
  if (running === undefined) resolved.then(job);
  else running.addNext(job);
}

/**
 * Runs a job of a pipe once the program's code has left the stack.
 * @param {Job} job
 */
function promptly(job) {
  if (running !== undefined) return running.addNow(job);
  const rounds = new Rounds();
  rounds.addNow(job);
  resolved.then(rounds.run);
}

/** @returns {boolean} whether a pipe is at work further up the stack */
const isPiping = () => running !== undefined;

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

module.exports = { attempt, follow, followStart, IMMEDIATE, isObject, isPiping, later, PENDING, promptly };
