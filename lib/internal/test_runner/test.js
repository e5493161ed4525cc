// A test, from its declaration to its report. Suites, files and the root are kinds of it.
'use strict';

const { Attempt, running, validateLimits } = require('internal/test_runner/attempt');
const { SuiteContext, TestContext } = require('internal/test_runner/context');
const { callerLocation, parseConcurrency, parseTags } = require('internal/test_runner/declaration');
const { judgeExpectedFailure, parseExpectedFailure, Plan } = require('internal/test_runner/expectations');
const { asFailure, failure, isCancellation } = require('internal/test_runner/failure');
const { Hook, runHooks } = require('internal/test_runner/hooks');
const { isSelected } = require('internal/test_runner/selection');
const { Subtests } = require('internal/test_runner/subtests');

/** @typedef {import('internal/test_runner/declaration').Declaration} Declaration */
/** @typedef {import('internal/test_runner/hooks').HookKind} HookKind */

const ONLY_NEEDS_FLAG = "'only' and 'runOnly' require the --test-only command-line option.";

const { bigint: now } = process.hrtime;

/** @param {bigint} start */
const millisecondsSince = (start) => Number(now() - start) / 1e6;

/** @param {unknown} option */
const directive = (option) =>
  typeof option === 'string' && option !== '' ? option : option !== undefined && option !== false;

class Test {
  type = 'test';
  /** Its place among the siblings that run, from 1. A test that is filtered out keeps 0. */
  number = 0;
  duration = 0;
  isFinished = false;
  runsOnlyMarked = false;
  hasMarkedDescendant = false;
  /** @type {CodedError | undefined} */
  error;
  /** @type {Plan | undefined} */
  plan;
  /** @type {import('internal/test_runner/mock/tracker').MockTracker | undefined} */
  mock;
  /** @type {string[]} */
  diagnostics = [];
  /** @type {Record<HookKind, Hook[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {Subtests} */
  subtests = new Subtests(this);
  /** @type {Attempt} */
  attempt = new Attempt(this);
  /** @type {PromiseWithResolvers<void>} */
  #finish = Promise.withResolvers();
  #isAnnounced = false;
  /** @type {any} */
  #context;
  /** @type {any} */
  #controller;

  /**
   * @param {Test | undefined} parent
   * @param {Declaration} declared
   */
  constructor(parent, declared) {
    validateLimits(/** @type {object} */ (declared));
    this.parent = parent;
    /** @type {import('internal/test_runner/root').Root} */
    this.root = parent?.root ?? /** @type {any} */ (this);
    /** @type {number} */
    this.nesting = parent === undefined ? -1 : parent.nesting + 1;
    this.id = parent === undefined ? 0 : ++this.root.lastId;
    this.name = declared.name;
    this.body = declared.body;
    this.location = declared.location;
    /** @type {import('internal/test_runner/attempt').Limits} */
    this.limits = { timeout: declared.timeout ?? parent?.limits.timeout, signal: declared.signal };
    /** @type {number} */
    this.concurrency = parseConcurrency(declared.concurrency, parent?.concurrency ?? 1, () => Infinity);
    /** @type {readonly string[]} */
    this.tags = parseTags(declared.tags, parent?.tags ?? Object.freeze([]));
    this.skip = directive(declared.skip);
    /** @type {string | boolean} */
    this.todo = directive(declared.todo) || Boolean(parent?.todo);
    /** @type {import('internal/test_runner/expectations').ExpectedFailure | undefined} */
    this.expectedFailure = parseExpectedFailure(declared.expectFailure) ?? parent?.expectedFailure;
    this.only = declared.only;
    if (declared.plan !== undefined) this.plan = new Plan(declared.plan);
    this.finished = this.#finish.promise;
  }

  get context() {
    this.#context ??= this.type === 'suite' ? new SuiteContext(this) : new TestContext(this);
    return this.#context;
  }

  get signal() {
    if (this.#controller === undefined) {
      this.#controller = new (require('internal/web/abort').AbortController)();
      if (this.isFinished) this.#controller.abort();
    }
    return this.#controller.signal;
  }

  /**
   * Its ancestors from the top level down, and itself.
   * @returns {Test[]}
   */
  lineage() {
    return this.parent === undefined ? [] : [...this.parent.lineage(), this];
  }

  /**
   * Declares a child. Resolves when that has finished.
   * @param {typeof Test} Kind
   * @param {Declaration} declared
   */
  declare(Kind, declared) {
    const isLate = this.attempt.isOver && this.parent !== undefined;
    const child = new Kind(isLate ? this.root : this, declared);
    if (isLate)
      child.attempt.end(failure('test could not be started because its parent finished', 'parentAlreadyFinished'));
    if (child.only) child.#markOnly();
    child.prepare();
    child.emit('test:enqueue', { type: child.type });
    child.parent.subtests.add(child);
    return child.finished;
  }

  #markOnly() {
    const { forbidsOnly, honoursOnly } = this.root.settings;
    if (forbidsOnly) this.attempt.end(failure("'only' is forbidden by --test-forbid-only", 'testCodeFailure'));
    if (!honoursOnly) this.diagnostics.push(ONLY_NEEDS_FLAG);
    for (let above = this.parent; above?.type === 'suite' || above === this.root; above = above.parent) {
      above.hasMarkedDescendant = true;
    }
  }

  /** @param {boolean} isOn */
  runOnly(isOn) {
    this.runsOnlyMarked = isOn;
    if (isOn && !this.root.settings.honoursOnly) this.diagnostics.push(ONLY_NEEDS_FLAG);
  }

  /** @type {(kind: HookKind, body: unknown, options: unknown) => void} */
  addHook(kind, body, options) {
    const hook = new Hook(kind, body, options, callerLocation());
    this.hooks[kind].push(hook);
    // A suite has yet to start. A test is under way, and its subtests wait for the hook.
    if (kind === 'before' && this.type !== 'suite') hook.run(this).then((error) => this.onSetupDone(error));
  }

  /** @param {CodedError | undefined} error */
  onSetupDone(error) {
    this.error ??= error;
  }

  /** Runs as soon as it is declared. */
  prepare() {}

  /** Runs whenever its last unfinished subtest ends. */
  onIdle() {}

  /**
   * What must be known before it can be selected.
   * @returns {Promise<unknown> | undefined}
   */
  whenDeclared() {
    return undefined;
  }

  get hasPassedBefore() {
    return this.root.reruns?.hasPassed(this);
  }

  isSelected() {
    return isSelected(this);
  }

  /** @param {CodedError} error */
  cancel(error) {
    this.attempt.end(error);
  }

  async run() {
    const declaring = this.whenDeclared();
    if (declaring !== undefined) await declaring;
    if (this.isSelected()) {
      this.number = ++this.parent.subtests.count;
      this.emit('test:dequeue', { type: this.type });
      const start = now();
      if (!this.skip && !this.hasPassedBefore) await this.#execute();
      this.duration = millisecondsSince(start);
      this.conclude();
    }
    this.isFinished = true;
    this.#controller?.abort();
    this.root.flush();
    this.#finish.resolve();
  }

  /**
   * The hooks that come before and after it.
   * @returns {[setup: Hook[], teardown: Hook[]]}
   */
  surroundingHooks() {
    const ancestors = [this.root, ...this.parent.lineage()];
    return [
      ancestors.flatMap((test) => test.hooks.beforeEach),
      ancestors.toReversed().flatMap((test) => test.hooks.afterEach),
    ];
  }

  async #execute() {
    const { attempt, parent } = this;
    if (parent.hooks.before.length > 0) {
      const error = await runHooks(parent.hooks.before, parent);
      if (error !== undefined) attempt.end(error);
    }
    const [setup, teardown] = attempt.isOver ? [[], []] : this.surroundingHooks();
    if (setup.length > 0) {
      const error = await runHooks(setup, this);
      if (error !== undefined) attempt.end(error);
    }
    attempt.limit(this.limits);
    attempt.perform(() => this.perform());
    await this.root.waitFor(attempt);
    this.error ??= attempt.error;
    if (isCancellation(this.error)) this.#controller?.abort();
    if (!this.subtests.isIdle) {
      const isAborted = this.error?.failureType === 'testAborted';
      await this.subtests.cancel(
        isAborted
          ? this.error
          : failure('test did not finish before its parent and was cancelled', 'cancelledByParent'),
      );
    }
    teardown.push(...this.hooks.after);
    if (teardown.length > 0) {
      const error = await runHooks(teardown, this);
      this.error ??= error;
    }
    this.mock?.reset();
  }

  /** The test's own work. */
  async perform() {
    this.subtests.open();
    if (this.body !== undefined) await this.attempt.call(this.body, this.context);
    while (!this.subtests.isIdle) await this.subtests.whenIdle();
    await this.plan?.check();
  }

  conclude() {
    const failed = this.subtests.all.filter(({ error, todo, skip }) => error !== undefined && !todo && !skip).length;
    if (failed > 0) this.error ??= failure(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed');
    if (this.expectedFailure !== undefined && this.type !== 'suite' && !this.skip && !isCancellation(this.error)) {
      this.error = judgeExpectedFailure(this.expectedFailure, this.error);
    }
    const outcome = this.#outcome();
    outcome.details.passed = this.error === undefined;
    this.emit('test:complete', outcome);
  }

  #outcome() {
    /** @type {Record<string, any>} */
    const outcome = { testNumber: this.number, details: { duration_ms: this.duration, type: this.type } };
    const suites = this.parent.lineage().map(({ name }) => name);
    if (suites.length > 0) outcome.classname = outcome.details.classname = suites.join('.');
    if (this.error !== undefined) outcome.details.error = this.error;
    Object.assign(outcome.details, this.root.reruns?.describe(this));
    if (this.skip) outcome.skip = this.skip;
    else if (this.todo) outcome.todo = this.todo;
    else if (this.expectedFailure !== undefined) outcome.expectFailure = this.expectedFailure.label ?? true;
    return outcome;
  }

  /** @type {(type: string, fields?: object) => void} */
  emit(type, fields) {
    const { name, nesting, id: testId, tags } = this;
    this.root.publish(type, { nesting, name, testId, parentId: this.parent.id, ...fields, tags, ...this.location });
  }

  flush() {
    this.subtests.flush();
  }

  #announce() {
    if (this.#isAnnounced || this.parent === undefined) return;
    this.#isAnnounced = true;
    this.parent.#announce();
    this.emit('test:start');
  }

  report() {
    const { nesting, root, location } = this;
    this.#announce();
    if (this.subtests.count > 0)
      root.publish('test:plan', { nesting: nesting + 1, count: this.subtests.count, ...location });
    this.emit(this.error === undefined ? 'test:pass' : 'test:fail', this.#outcome());
    for (const message of this.diagnostics)
      root.publish('test:diagnostic', { nesting, message, level: 'info', ...location });
  }
}

class Suite extends Test {
  type = 'suite';
  /** @type {Promise<unknown> | undefined} */
  #building;

  prepare() {
    if (!this.skip) this.#building = this.#build();
  }

  async #build() {
    try {
      await running.run(this.attempt, () => this.body?.call(this.context, this.context));
    } catch (error) {
      this.attempt.end(asFailure(error));
    }
    await Promise.all(this.subtests.all.map((child) => child.whenDeclared()));
  }

  whenDeclared() {
    return this.#building && Promise.race([this.#building, this.attempt.ended]);
  }

  isSelected() {
    // A suite that threw may not have declared the tests that would match.
    return this.attempt.error !== undefined || super.isSelected();
  }

  /** @returns {[Hook[], Hook[]]} */
  surroundingHooks() {
    return [[], []];
  }

  async perform() {
    const error = await runHooks(this.hooks.before, this);
    if (error !== undefined) throw error;
    this.root.shuffle(this.subtests);
    this.subtests.open();
    while (!this.subtests.isIdle) await this.subtests.whenIdle();
  }
}

module.exports = { millisecondsSince, now, Suite, Test };
