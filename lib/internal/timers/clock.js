// The clock behind performance.now() and the time stamps of events.
'use strict';

const { now } = native('engine');

/** When this runtime started, on the monotonic clock, in milliseconds. */
const origin = now() - binding('timers').age();

function sinceStart() {
  return now() - origin;
}

module.exports = { origin, sinceStart };
