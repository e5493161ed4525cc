// The clock behind performance.now() and the time stamps of events.
'use strict';

const { now } = native('engine');

/** When the program started, on the monotonic clock, in milliseconds. */
const origin = now() - binding('perf').age();

function sinceStart() {
  return now() - origin;
}

module.exports = { origin, sinceStart };
