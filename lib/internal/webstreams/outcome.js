// A result that becomes a promise only if someone asks for one. Its rejection never counts as unhandled.
'use strict';

const { noop } = require('internal/util/functions');
const { later } = require('internal/webstreams/scheduling');

class Outcome {
  /** @type {'pending' | 'fulfilled' | 'rejected'} */
  #state = 'pending';
  /** @type {(() => unknown) | undefined} makes the reason, since an error's stack is costly and seldom wanted */
  #reason;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #deferred;
  /** @type {Promise<void> | undefined} */
  #promise;
  /** @type {(() => void) | undefined} runs a microtask after it settles, for one who needs no promise */
  observer;

  get promise() {
    if (this.#promise !== undefined) return this.#promise;
    if (this.#state === 'fulfilled') {
      this.#promise = Promise.resolve();
    } else {
      this.#deferred = Promise.withResolvers();
      this.#promise = this.#deferred.promise;
      this.#publish();
    }
    return this.#promise;
  }

  /** @param {'fulfilled' | 'rejected'} state */
  #settle(state) {
    this.#state = state;
    if (this.observer !== undefined) later(this.observer);
    this.observer = undefined;
    this.#publish();
  }

  #publish() {
    const deferred = this.#deferred;
    if (deferred === undefined) return;
    if (this.#state === 'fulfilled') deferred.resolve();
    else if (this.#state === 'rejected') {
      deferred.promise.catch(noop);
      deferred.reject(this.#reason());
    }
  }

  resolve() {
    if (this.#state === 'pending') this.#settle('fulfilled');
  }

  /**
   * Rejects the promise, or replaces it with a rejected one if it has settled.
   * @param {() => unknown} reason
   */
  reject(reason) {
    this.reopen();
    this.#reason = reason;
    this.#settle('rejected');
  }

  /** @param {{ state: string, error: unknown }} core settles this if it has closed or failed */
  mirror(core) {
    if (core.state === 'closed') this.resolve();
    else if (core.state === 'errored') this.reject(() => core.error);
    return this;
  }

  /** Replaces a settled promise with a pending one. */
  reopen() {
    if (this.#state === 'pending') return;
    this.#state = 'pending';
    this.#deferred = this.#promise = undefined;
  }
}

module.exports = { Outcome };
