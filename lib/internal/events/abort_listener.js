// Listening for an abort in a way that other listeners cannot stop.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { queueMicrotask } = require('internal/tasks/ticks');
const { validateAbortSignal, validateFunction } = require('internal/validators');
const { kUnstoppable } = require('internal/web/event_target');

const OPTIONS = { once: true, [kUnstoppable]: true };

/**
 * @param {any} signal
 * @param {(event?: any) => void} listener
 * @returns {Disposable}
 */
function addAbortListener(signal, listener) {
  if (signal === undefined) throw ERR_INVALID_ARG_TYPE('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, OPTIONS);
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

module.exports = { addAbortListener };
