// Tests for the text of IP addresses.
'use strict';

const IPV6_CHARACTERS = /^[\da-f]{0,4}:[\da-f:.]{1,44}(?:%[\da-z.:-]+)?$/i;

/**
 * Every listen and connect comes here, and a pattern would cost the first a millisecond to compile.
 * @param {unknown} input
 */
function isIPv4(input) {
  const text = `${input}.`;
  let octets = 0;
  let value = -1;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 48;
    if (text[i] === '.' && value >= 0 && value <= 255) {
      octets++;
      value = -1;
    } else if (digit >= 0 && digit <= 9 && value !== 0) {
      value = Math.max(value, 0) * 10 + digit;
    } else {
      return false;
    }
  }
  return octets === 4;
}

/** @param {unknown} input */
function isIPv6(input) {
  const text = `${input}`;
  return text.includes(':') && IPV6_CHARACTERS.test(text) && binding('net').parseAddress(text).length === 16;
}

/** @param {unknown} input */
function isIP(input) {
  if (isIPv4(input)) return 4;
  return isIPv6(input) ? 6 : 0;
}

module.exports = { isIP, isIPv4, isIPv6 };
