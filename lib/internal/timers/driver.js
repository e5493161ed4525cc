// The link between timers and the loop: a few shared numbers that Go reads after each phase.
'use strict';

const { getAsyncContext, setAsyncContext } = require('internal/async_scope');
const { reportActiveResources } = require('internal/active_resources');

const { now: monotonicNow } = native('engine');

const NEXT_DEADLINE = 0;
const REFERENCED_TIMEOUTS = 1;
const QUEUED_IMMEDIATES = 2;
const REFERENCED_IMMEDIATES = 3;

const shared = Float64Array.of(Number.POSITIVE_INFINITY, 0, 0, 0);

/** @type {number | undefined} */
let epoch;

/** Has Go follow the shared numbers, if it does not yet. */
function attach() {
  if (epoch !== undefined) return;
  // The two callbacks must not keep the context of whoever set the first timer.
  const context = getAsyncContext();
  setAsyncContext(undefined);
  const { runTimeouts } = require('internal/timers/timeout');
  const { runImmediates } = require('internal/timers/immediate');
  epoch = binding('timers').attach(shared, runTimeouts, runImmediates);
  setAsyncContext(context);
}

/** The loop's clock as it would read now, in whole milliseconds. */
function loopNow() {
  attach();
  return Math.floor(monotonicNow() - epoch);
}

reportActiveResources(() => [
  ...new Array(shared[REFERENCED_TIMEOUTS]).fill('Timeout'),
  ...new Array(shared[REFERENCED_IMMEDIATES]).fill('Immediate'),
]);

module.exports = {
  NEXT_DEADLINE,
  QUEUED_IMMEDIATES,
  REFERENCED_IMMEDIATES,
  REFERENCED_TIMEOUTS,
  attach,
  loopNow,
  shared,
};
