// The value of the Date header, formatted once a second.
'use strict';

const { now } = Date;

let text = '';
let formattedSecond = 0;

function httpDate() {
  const second = Math.floor(now() / 1000);
  if (second !== formattedSecond) {
    formattedSecond = second;
    text = new Date(second * 1000).toUTCString();
  }
  return text;
}

module.exports = { httpDate };
