// The top of a tree of tests. It publishes their events, counts them, and sums them up at the end.
'use strict';

const { AsyncResource } = require('internal/async_hooks/resource');
const { running } = require('internal/test_runner/attempt');
const { TestsStream } = require('internal/test_runner/event_stream');
const { asFailure, causeOf, failure, isCancellation, show } = require('internal/test_runner/failure');
const { runHooks } = require('internal/test_runner/hooks');
const { millisecondsSince, now, Test } = require('internal/test_runner/test');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { relative } = require('path');
const { setImmediate, setInterval } = require('timers');

/** @typedef {import('internal/test_runner/attempt').Attempt} Attempt */

const STALLED = 'Promise resolution is still pending but the event loop has already resolved';
const SUMMARY_NAMES = {
  tests: 'tests',
  suites: 'suites',
  pass: 'passed',
  fail: 'failed',
  cancelled: 'cancelled',
  skipped: 'skipped',
  todo: 'todo',
};

/** @param {number} seed */
function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** @type {(attempt: Attempt, shown: string, origin: string) => string} */
function describeLateError({ test, hook }, shown, origin) {
  const { file, line, column } = /** @type {any} */ (hook ?? test).location ?? {};
  const subject = hook === undefined ? `Test "${test.name}"` : `Test hook "${hook.kind}"`;
  const place = file === undefined ? '' : ` at ${relative(process.cwd(), file)}:${line}:${column}`;
  return (
    `Error: ${subject}${place} generated asynchronous activity after the test ended. This activity created the ` +
    `error "${shown}" and would have caused the test to fail, but instead triggered an ${origin} event.`
  );
}

class Root extends Test {
  lastId = 0;
  success = true;
  counts = { tests: 0, failed: 0, passed: 0, cancelled: 0, skipped: 0, todo: 0, topLevel: 0, suites: 0 };
  events = new TestsStream();
  /** @type {Set<Attempt>} */
  #attempts = new Set();
  #keepAlive = setInterval(() => {}, TIMEOUT_MAX).unref();
  /** @type {import('internal/test_runner/reruns').Reruns | undefined} */
  reruns;
  /** Runs once the summary is out. @type {() => void} */
  onFinished = () => {};
  /** The file that is being loaded, when several share the process. @type {string | undefined} */
  loadingFile;
  /** @type {Function | undefined} */
  onLoopDry;
  /** @type {Function | undefined} */
  globalTeardown;
  /** @type {WeakMap<Test, string | undefined>} */
  #entryFiles = new WeakMap();
  #start = now();
  #isFinishing = false;
  #isInterrupted = false;
  #random;
  /** @type {PromiseWithResolvers<void>} */
  #interruption = Promise.withResolvers();
  interrupted = this.#interruption.promise;

  /** @param {import('internal/test_runner/settings').Settings} settings */
  constructor(settings) {
    super(undefined, { name: '<root>', timeout: settings.timeout });
    this.settings = settings;
    this.runsOnlyMarked = settings.only;
    this.#random = settings.randomSeed === undefined ? undefined : seededRandom(settings.randomSeed);
    if (settings.rerunFailuresFilePath)
      this.reruns = new (require('internal/test_runner/reruns').Reruns)(settings.rerunFailuresFilePath);
  }

  /** @type {Test['declare']} */
  declare(Kind, declared) {
    const first = this.subtests.all.length;
    const finished = super.declare(Kind, declared);
    this.#entryFiles.set(this.subtests.all[first], this.loadingFile);
    return finished;
  }

  /** @param {Test} test */
  entryFileOf(test) {
    return this.#entryFiles.get(test.lineage()[0]) ?? this.loadingFile ?? process.argv[1];
  }

  /** @param {import('internal/test_runner/subtests').Subtests} subtests */
  shuffle(subtests) {
    if (this.#random !== undefined) subtests.shuffle(this.#random);
  }

  begin() {
    if (this.subtests.count === 0) this.shuffle(this.subtests);
    this.subtests.open();
  }

  /**
   * Keeps the loop alive until an attempt ends, since it may wait for something unreferenced.
   * @param {Attempt} attempt
   */
  async waitFor(attempt) {
    this.#attempts.add(attempt);
    this.#keepAlive.ref();
    await attempt.ended;
    this.#attempts.delete(attempt);
    if (this.#attempts.size === 0) this.#keepAlive.unref();
  }

  /** @type {(type: string, data: any) => void} */
  publish(type, data) {
    if (this.#isInterrupted && (type === 'test:start' || type === 'test:fail')) return;
    if (type === 'test:pass' || type === 'test:fail') this.#count(data);
    if (type === 'test:pass') this.reruns?.record(data);
    this.events.add(type, data);
  }

  /** @param {any} outcome */
  #count({ nesting, details, skip, todo }) {
    const { counts } = this;
    if (nesting === 0) counts.topLevel++;
    if (details.error !== undefined && !skip && !todo) this.success = false;
    if (details.type === 'suite') return void counts.suites++;
    counts.tests++;
    if (skip) counts.skipped++;
    else if (todo) counts.todo++;
    else if (details.error === undefined) counts.passed++;
    else counts[isCancellation(details.error) ? 'cancelled' : 'failed']++;
  }

  /** Takes over the process's uncaught errors, and finishes when its loop runs dry. */
  watchProcess() {
    const listeners = {
      uncaughtException: (/** @type {unknown} */ error) => this.#blame(error, 'uncaughtException'),
      unhandledRejection: (/** @type {unknown} */ error) => this.#blame(error, 'unhandledRejection'),
      beforeExit: AsyncResource.bind(() => this.#onStall()),
    };
    for (const [event, listener] of Object.entries(listeners)) process.on(event, listener);
    this.unwatchProcess = () => {
      for (const [event, listener] of Object.entries(listeners)) process.off(event, listener);
    };
  }

  /** @type {(error: unknown, origin: string) => void} */
  #blame(error, origin) {
    /** @type {Attempt | undefined} */
    const attempt = running.getStore();
    if (attempt !== undefined && !attempt.isOver) return attempt.end(asFailure(error, origin));
    // Before any test has run, an error comes from loading the file, and ends the process as usual.
    if (attempt === undefined && this.subtests.count === 0 && !this.settings.isOrchestrator) {
      this.unwatchProcess();
      return void process.nextTick(() => {
        throw error;
      });
    }
    const shown = error instanceof Error ? String(error) : show(error);
    this.success = false;
    this.diagnostics.push(
      attempt === undefined
        ? 'Error: A resource generated asynchronous activity after the test ended. This activity created the ' +
            `error "${shown}" which triggered an ${origin} event, caught by the test runner.`
        : describeLateError(attempt, shown, origin),
    );
  }

  whenLoopRunsDry() {
    return new Promise((resolve) => {
      this.onLoopDry = resolve;
    });
  }

  #onStall() {
    const stalled = this.subtests.all.find((test) => !test.isFinished && !test.attempt.isOver)?.attempt;
    if (this.onLoopDry !== undefined) this.onLoopDry();
    else if (stalled === undefined) return void this.finish();
    else stalled.end(failure(STALLED, 'cancelledByParent'));
    // Another turn of the loop brings another 'beforeExit'.
    setImmediate(() => {});
  }

  onIdle() {
    const { forceExit, isOrchestrator } = this.settings;
    if (isOrchestrator || (this.hooks.after.length === 0 && !forceExit)) return;
    // The after hooks may be what lets the loop run dry, as when they close a server.
    setImmediate(() => {
      if (!this.subtests.isIdle) return;
      if (forceExit) this.finish();
      else runHooks(this.hooks.after, this);
    });
  }

  /** Starts the count again, for another round of watch mode. */
  restart() {
    this.#start = now();
    this.success = true;
    for (const name of Object.keys(this.counts)) this.counts[name] = 0;
    this.publish('test:watch:restarted', {});
  }

  /** Ends the run and the process, on a signal. */
  async interrupt() {
    this.success = false;
    this.settings.forceExit = true;
    const tests = [...this.#attempts].map(({ test }) => ({ name: test.name, nesting: test.nesting, ...test.location }));
    if (tests.length > 0) this.publish('test:interrupted', { tests });
    this.#isInterrupted = true;
    this.#interruption.resolve();
    await this.subtests.cancel(failure('The test was interrupted', 'testAborted'));
  }

  async finish() {
    if (this.#isFinishing) return;
    this.#isFinishing = true;
    if (this.hooks.after.length > 0) this.#reportTeardown(await runHooks(this.hooks.after, this));
    this.unwatchProcess?.();
    this.#keepAlive.close();
    this.isFinished = true;
    if (!this.settings.isChild) this.reruns?.save();
    await this.globalTeardown?.();
    this.summarize();
    this.events.finish();
    await this.onFinished();
  }

  /** @param {CodedError | undefined} error */
  #reportTeardown(error) {
    if (error === undefined) return;
    const hook = new Test(this, {
      name: process.argv[1] ?? 'after',
      location: /** @type {any} */ (this.hooks.after[0].location),
    });
    hook.number = this.counts.topLevel + 1;
    hook.error = failure(causeOf(error), 'hookFailed');
    hook.report();
  }

  summarize() {
    const { counts, success, settings } = this;
    const duration = millisecondsSince(this.#start);
    const say = (/** @type {string} */ message) =>
      this.publish('test:diagnostic', { nesting: 0, message, level: 'info' });
    // The process that started this one has its own plan and totals.
    if (!settings.isChild) this.publish('test:plan', { nesting: 0, count: counts.topLevel });
    for (const message of this.diagnostics.splice(0)) say(message);
    if (!settings.isChild) {
      if (settings.randomSeed !== undefined) say(`Randomized test order seed: ${settings.randomSeed}`);
      for (const [label, name] of Object.entries(SUMMARY_NAMES)) say(`${label} ${counts[name]}`);
      say(`duration_ms ${duration}`);
    }
    const file = settings.isOrchestrator ? undefined : process.argv[1];
    this.publish('test:summary', { success, counts: { ...counts }, duration_ms: duration, file });
  }
}

module.exports = { Root };
