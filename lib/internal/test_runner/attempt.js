// One run of a program's function, a test's or a hook's, which a timeout, a signal or an uncaught error may cut short.
'use strict';

const { AsyncLocalStorage } = require('internal/async_hooks/local_storage');
const { AbortError } = require('internal/errors');
const { asFailure, failure } = require('internal/test_runner/failure');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { validateAbortSignal, validateNumber } = require('internal/validators');
const { clearTimeout, setTimeout } = require('timers');

/** Holds the attempt whose function started the code that is running. */
const running = new AsyncLocalStorage();

/** @typedef {{ timeout?: number, signal?: any }} Limits */

/** @param {Limits} limits */
function validateLimits({ timeout, signal }) {
  if ((timeout ?? Infinity) !== Infinity) validateNumber(timeout, 'options.timeout', 0, TIMEOUT_MAX);
  validateAbortSignal(signal, 'options.signal');
}

class Attempt {
  isOver = false;
  /** @type {CodedError | undefined} */
  error;
  /** @type {PromiseWithResolvers<void>} */
  #end = Promise.withResolvers();
  /** @type {(() => void)[]} */
  #cleanups = [];

  /**
   * @param {import('internal/test_runner/test').Test} test on whose behalf it runs
   * @param {import('internal/test_runner/hooks').Hook} [hook]
   */
  constructor(test, hook) {
    this.test = test;
    this.hook = hook;
    this.ended = this.#end.promise;
  }

  /** @param {Limits} limits */
  limit({ timeout, signal }) {
    if (this.isOver) return;
    if (signal !== undefined) {
      const abort = () => this.end(failure(signal.reason ?? new AbortError('The test was aborted'), 'testAborted'));
      if (signal.aborted) return abort();
      signal.addEventListener('abort', abort);
      this.#cleanups.push(() => signal.removeEventListener('abort', abort));
    }
    if ((timeout ?? Infinity) === Infinity) return;
    const timer = setTimeout(
      () => this.end(failure(`test timed out after ${timeout}ms`, 'testTimeoutFailure')),
      timeout,
    );
    timer.unref();
    this.#cleanups.push(() => clearTimeout(timer));
  }

  /** @param {CodedError} [error] */
  end(error) {
    if (this.isOver) return;
    this.isOver = true;
    this.error = error;
    for (const cleanup of this.#cleanups) cleanup();
    this.#end.resolve();
  }

  /**
   * Ends the attempt when some work does.
   * @param {() => unknown} work
   */
  async perform(work) {
    if (this.isOver) return;
    try {
      await running.run(this, work);
      this.end();
    } catch (error) {
      this.end(asFailure(error));
    }
  }

  /**
   * Calls a function, which finishes by returning, by a promise, or by the callback that is its second parameter.
   * @param {Function} body
   * @param {object} context
   */
  call(body, context) {
    if (body.length !== 2) return Reflect.apply(body, context, [context]);
    const { promise, resolve, reject } = Promise.withResolvers();
    let calls = 0;
    const done = (/** @type {unknown} */ error) => {
      if (++calls === 2) throw failure('callback invoked multiple times', 'multipleCallbackInvocations');
      if (error) reject(error);
      else resolve(undefined);
    };
    const result = Reflect.apply(body, context, [context, done]);
    if (!(result instanceof Promise)) return promise;
    promise.catch(() => {});
    return result.finally(() => {
      throw failure('passed a callback but also returned a Promise', 'callbackAndPromisePresent');
    });
  }
}

module.exports = { Attempt, running, validateLimits };
