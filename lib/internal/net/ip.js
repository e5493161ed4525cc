// Tests for the text of IP addresses.
'use strict';

const OCTET = '(?:0|1\\d{0,2}|2(?:[0-4]\\d?|5[0-5]?|[6-9])?|[3-9]\\d?)';
const DOTTED_QUAD = new RegExp(`^${OCTET}(?:\\.${OCTET}){3}$`);
const IPV6_CHARACTERS = /^[\da-f]{0,4}:[\da-f:.]{1,44}(?:%[\da-z.:-]+)?$/i;

/** @param {unknown} input */
function isIPv4(input) {
  return DOTTED_QUAD.test(`${input}`);
}

/** @param {unknown} input */
function isIPv6(input) {
  const text = `${input}`;
  return IPV6_CHARACTERS.test(text) && binding('net').parseAddress(text).length === 16;
}

/** @param {unknown} input */
function isIP(input) {
  if (isIPv4(input)) return 4;
  return isIPv6(input) ? 6 : 0;
}

module.exports = { isIP, isIPv4, isIPv6 };
