// What a test's function and a suite's function are given.
'use strict';

const { parseDeclaration } = require('internal/test_runner/declaration');
const { Plan } = require('internal/test_runner/expectations');
const { failure } = require('internal/test_runner/failure');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { validateFunction, validateNumber, validateObject, validateString } = require('internal/validators');
const { clearTimeout, setTimeout } = require('timers');

/** @typedef {import('internal/test_runner/test').Test} Test */

class SuiteContext {
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get signal() {
    return this.#test.signal;
  }

  get name() {
    return this.#test.name;
  }

  get filePath() {
    return this.#test.root.entryFileOf(this.#test);
  }

  get fullName() {
    const names = this.#test.lineage().map(({ name }) => name);
    return names.join(' > ') || this.name;
  }

  get passed() {
    return this.#test.attempt.isOver && this.#test.error === undefined;
  }

  get attempt() {
    return this.#test.root.reruns?.attempt ?? 0;
  }

  /** @param {string} message */
  diagnostic(message) {
    this.#test.diagnostics.push(message);
  }

  /** @type {(message: string, data?: unknown) => void} */
  log(message, data) {
    validateString(message, 'message');
    this.#test.emit('test:log', { message, data });
  }
}

class TestContext extends SuiteContext {
  #test;
  /** @type {object | undefined} */
  #assert;

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  get error() {
    return this.#test.error ?? null;
  }

  get tags() {
    return this.#test.tags;
  }

  get workerId() {
    return Number(process.env.NODE_TEST_WORKER_ID) || undefined;
  }

  get assert() {
    this.#assert ??= require('internal/test_runner/assertions').assertionsFor(this, () => this.#test.plan?.count());
    return this.#assert;
  }

  get mock() {
    this.#test.mock ??= new (require('internal/test_runner/mock/tracker').MockTracker)();
    return this.#test.mock;
  }

  /** @type {(count: number, options?: object) => void} */
  plan(count, options) {
    if (this.#test.plan !== undefined) throw failure('cannot set plan more than once', 'testCodeFailure');
    this.#test.plan = new Plan(count, options);
  }

  /** @param {unknown} isOn */
  runOnly(isOn) {
    this.#test.runOnly(Boolean(isOn));
  }

  /** @param {string} [reason] */
  skip(reason) {
    this.#test.skip = reason || true;
  }

  /** @param {string} [reason] */
  todo(reason) {
    this.#test.todo = reason || true;
  }

  /** @param {any[]} args */
  test(...args) {
    this.#test.plan?.count();
    return this.#test.declare(require('internal/test_runner/test').Test, parseDeclaration(args));
  }

  /** @type {(body: Function, options?: object) => void} */
  before(body, options) {
    this.#test.addHook('before', body, options);
  }

  /** @type {(body: Function, options?: object) => void} */
  after(body, options) {
    this.#test.addHook('after', body, options);
  }

  /** @type {(body: Function, options?: object) => void} */
  beforeEach(body, options) {
    this.#test.addHook('beforeEach', body, options);
  }

  /** @type {(body: Function, options?: object) => void} */
  afterEach(body, options) {
    this.#test.addHook('afterEach', body, options);
  }

  /**
   * Calls a function again and again until it does not throw.
   * @param {() => unknown} condition
   * @param {{ interval?: number, timeout?: number }} [options]
   */
  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, TIMEOUT_MAX);
    validateNumber(timeout, 'options.timeout', 0, TIMEOUT_MAX);
    return poll(condition, interval, timeout);
  }
}

/** @type {(condition: () => unknown, interval: number, timeout: number) => Promise<unknown>} */
function poll(condition, interval, timeout) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let hasExpired = false;
  let lastFailure;
  let retry;
  const deadline = setTimeout(() => {
    hasExpired = true;
    clearTimeout(retry);
    reject(new Error('waitFor() timed out', lastFailure));
  }, timeout);
  async function check() {
    try {
      resolve(await condition());
      clearTimeout(deadline);
    } catch (cause) {
      lastFailure = { cause };
      if (!hasExpired) retry = setTimeout(check, interval);
    }
  }
  check();
  return promise;
}

module.exports = { SuiteContext, TestContext };
