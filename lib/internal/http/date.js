// The value of the Date header, formatted once a second.
'use strict';

const { setUnrefTimeout } = require('internal/timers/timeout');

const { now } = Date;

let text = '';

function expire() {
  text = '';
}

function format() {
  const time = now();
  text = new Date(time).toUTCString();
  setUnrefTimeout(expire, 1000 - (time % 1000));
  return text;
}

const httpDate = () => text || format();

module.exports = { httpDate };
