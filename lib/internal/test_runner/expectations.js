// What a test promises about itself: a number of assertions, or that it fails.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { causeOf, failure } = require('internal/test_runner/failure');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { validateNumber, validateObject, validateUint32 } = require('internal/validators');
const { clearTimeout, setTimeout } = require('timers');

class Plan {
  #actual = 0;
  /** @type {(() => void) | undefined} */
  #onMet;

  /**
   * @param {number} expected
   * @param {{ wait?: boolean | number }} [options]
   */
  constructor(expected, options = {}) {
    validateUint32(expected, 'count');
    validateObject(options, 'options');
    const { wait = false } = options;
    if (typeof wait === 'number') validateNumber(wait, 'options.wait', 0, TIMEOUT_MAX);
    else if (typeof wait !== 'boolean') throw ERR_INVALID_ARG_TYPE('options.wait', ['boolean', 'number'], wait);
    this.expected = expected;
    this.wait = wait;
  }

  count() {
    if (++this.#actual === this.expected) this.#onMet?.();
  }

  /** @returns {Promise<void> | undefined} */
  check() {
    const { expected, wait } = this;
    if (this.#actual === expected) return undefined;
    if (wait === false || this.#actual > expected) {
      throw failure(`plan expected ${expected} assertions but received ${this.#actual}`, 'testCodeFailure');
    }
    return new Promise((resolve, reject) => {
      const giveUp = () => {
        const message = `plan timed out after ${wait}ms with ${this.#actual} assertions when expecting ${expected}`;
        reject(failure(message, 'testTimeoutFailure'));
      };
      const timer = wait === true ? undefined : setTimeout(giveUp, wait);
      this.#onMet = () => resolve(clearTimeout(timer));
    });
  }
}

/** @typedef {{ label?: string, match?: any }} ExpectedFailure */

/** @type {(option: any) => ExpectedFailure | undefined} */
function parseExpectedFailure(option) {
  if (option === undefined || option === false) return undefined;
  if (option === true) return {};
  if (typeof option === 'string') return { label: option };
  if (typeof option === 'function' || option instanceof RegExp) return { match: option };
  const keys = Object.keys(option ?? {});
  if (keys.length === 0) throw ERR_INVALID_ARG_VALUE('options.expectFailure', option, 'must not be an empty object');
  return keys.every((key) => key === 'label' || key === 'match') ? option : { match: option };
}

/**
 * The failure of a test that ought to fail, given how it really ended.
 * @type {(expected: ExpectedFailure, error: CodedError | undefined) => CodedError | undefined}
 */
function judgeExpectedFailure({ match }, error) {
  if (error === undefined) return failure('test was expected to fail but passed', 'expectedFailure');
  try {
    require('assert').throws(() => {
      throw causeOf(error);
    }, match);
    return undefined;
  } catch (mismatch) {
    const message = 'The test failed, but the error did not match the expected validation';
    return Object.assign(failure(mismatch, 'testCodeFailure'), { message });
  }
}

module.exports = { judgeExpectedFailure, parseExpectedFailure, Plan };
