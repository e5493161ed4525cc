// process.hrtime.
'use strict';

const { ERR_OUT_OF_RANGE } = require('internal/errors');
const { validateArray } = require('internal/validators');

const clock = native('process');
const reading = new Uint32Array(2);

/** @param {[seconds: number, nanoseconds: number]} [time] an earlier result, to subtract */
function hrtime(time) {
  clock.hrtime(reading);
  if (time === undefined) return [reading[0], reading[1]];
  validateArray(time, 'time');
  if (time.length !== 2) throw ERR_OUT_OF_RANGE('time', '2', time.length);
  const borrow = reading[1] < time[1] ? 1 : 0;
  return [reading[0] - time[0] - borrow, reading[1] - time[1] + borrow * 1e9];
}

/** @returns {bigint} */
hrtime.bigint = () => clock.nanoseconds();

module.exports = hrtime;
