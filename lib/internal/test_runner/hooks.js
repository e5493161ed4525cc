// The before, after, beforeEach and afterEach functions of one test or suite.
'use strict';

const { Attempt, validateLimits } = require('internal/test_runner/attempt');
const { causeOf, failure } = require('internal/test_runner/failure');

/** @typedef {import('internal/test_runner/test').Test} Test */
/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */

class Hook {
  /** @type {Promise<CodedError | undefined> | undefined} */
  #firstRun;

  /**
   * @param {HookKind} kind
   * @param {unknown} body
   * @param {any} options
   * @param {object} [location]
   */
  constructor(kind, body, options, location) {
    this.kind = kind;
    this.body = typeof body === 'function' ? body : () => {};
    this.limits = { timeout: options?.timeout, signal: options?.signal };
    this.location = location;
    validateLimits(this.limits);
  }

  /**
   * Resolves with the failure, if there is one.
   * @param {Test} test
   */
  run(test) {
    if (this.kind.endsWith('Each')) return this.#attempt(test);
    this.#firstRun ??= this.#attempt(test);
    return this.#firstRun;
  }

  /** @param {Test} test */
  async #attempt(test) {
    const attempt = new Attempt(test, this);
    attempt.limit(this.limits);
    attempt.perform(() => attempt.call(this.body, test.context));
    await test.root.waitFor(attempt);
    return attempt.error && failure(causeOf(attempt.error), 'hookFailed');
  }
}

/**
 * Runs hooks in order, and resolves with the first failure. One that fails to set up stops the rest.
 * @param {Hook[]} list
 * @param {Test} test
 */
async function runHooks(list, test) {
  let firstError;
  for (const hook of list) {
    const error = await hook.run(test);
    firstError ??= error;
    if (error !== undefined && hook.kind.startsWith('before')) break;
  }
  return firstError;
}

module.exports = { Hook, runHooks };
