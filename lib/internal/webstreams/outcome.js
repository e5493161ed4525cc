// A result that becomes a promise only if someone asks for one. Its rejection never counts as unhandled.
'use strict';

const { noop } = require('internal/util/functions');

class Outcome {
  /** @type {'pending' | 'fulfilled' | 'rejected'} */
  #state = 'pending';
  /** @type {(() => unknown) | undefined} makes the reason, since an error's stack is costly and seldom wanted */
  #reason;
  /** @type {PromiseWithResolvers<void> | undefined} */
  #deferred;

  get promise() {
    if (this.#deferred === undefined) {
      this.#deferred = Promise.withResolvers();
      this.#publish();
    }
    return this.#deferred.promise;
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
    if (this.#state !== 'pending') return;
    this.#state = 'fulfilled';
    this.#publish();
  }

  /**
   * Rejects the promise, or replaces it with a rejected one if it has settled.
   * @param {() => unknown} reason
   */
  reject(reason) {
    this.reopen();
    this.#state = 'rejected';
    this.#reason = reason;
    this.#publish();
  }

  /** Replaces a settled promise with a pending one. */
  reopen() {
    if (this.#state === 'pending') return;
    this.#state = 'pending';
    this.#deferred = undefined;
  }
}

module.exports = { Outcome };
