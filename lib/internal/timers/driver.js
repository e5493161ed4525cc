// The link between timers and the loop: a few shared numbers that Go reads after each phase.
'use strict';

const { getAsyncContext, setAsyncContext } = require('internal/async_scope');
const { reportActiveResources } = require('internal/active_resources');

const { now: monotonicNow, wholeSince } = native('engine');

const NEXT_DEADLINE = 0;
const REFERENCED_TIMEOUTS = 1;
const QUEUED_IMMEDIATES = 2;
const REFERENCED_IMMEDIATES = 3;
const LEASE_END = 4;
const LEASED_TURNS = 5;

const shared = Float64Array.of(Number.POSITIVE_INFINITY, 0, 0, 0, 0, 0);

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
  return wholeSince(epoch);
}

/** Says whether the loop's next turn would run only immediates, and if so counts it as taken. */
function takeTurn() {
  if (shared[LEASE_END] === 0 || shared[REFERENCED_IMMEDIATES] === 0) return false;
  const now = monotonicNow() - epoch;
  if (now >= shared[LEASE_END] || now >= shared[NEXT_DEADLINE]) return false;
  shared[LEASED_TURNS]++;
  return true;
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
  takeTurn,
};
