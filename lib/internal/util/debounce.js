// util.debounce: runs a function once its calls have paused.
'use strict';

const { AbortError } = require('internal/errors');
const { TIMEOUT_MAX } = require('internal/timers/timeout');
const { Pacer } = require('internal/util/paced');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('internal/validators');

/**
 * @param {Function} fn
 * @param {number} wait in milliseconds
 * @param {{ leading?: boolean, rejectOnCancel?: boolean, signal?: any }} [options]
 */
function debounce(fn, wait, options = {}) {
  validateFunction(fn, 'fn');
  validateInteger(wait, 'wait', 0, TIMEOUT_MAX);
  validateObject(options, 'options');
  const { leading = false, rejectOnCancel = false, signal } = options;
  validateBoolean(leading, 'options.leading');
  validateBoolean(rejectOnCancel, 'options.rejectOnCancel');

  const pacer = new Pacer(fn, signal, (call) => {
    const runsNow = leading && pacer.timer === undefined;
    pacer.schedule(wait, flush);
    if (rejectOnCancel) pacer.waiting.pop()?.reject(new AbortError('The debounced call was superseded'));
    if (runsNow) pacer.run([call]);
    else pacer.waiting.push(call);
  });

  function flush() {
    if (pacer.waiting.length === 0) return;
    pacer.unschedule();
    pacer.run(pacer.waiting.splice(0));
  }
  return Object.assign(pacer.front, { flush });
}

module.exports = { debounce };
