// The defaults for trying a host's IPv6 and IPv4 addresses in turn.
'use strict';

const { getOption } = require('internal/options');
const { validateBoolean, validateInt32 } = require('internal/validators');

const SHORTEST_ATTEMPT_MS = 10;

/** @type {boolean | undefined} */
let enabled;
/** @type {number | undefined} */
let attemptTimeout;

/** @type {(value: any, name: string) => number} */
function validateAttemptTimeout(value, name) {
  validateInt32(value, name, 1);
  return Math.max(value, SHORTEST_ATTEMPT_MS);
}

function getDefaultAutoSelectFamily() {
  enabled ??= getOption('--network-family-autoselection', true);
  return enabled;
}

/** @param {boolean} value */
function setDefaultAutoSelectFamily(value) {
  validateBoolean(value, 'value');
  enabled = value;
}

function getDefaultAutoSelectFamilyAttemptTimeout() {
  attemptTimeout ??= Number(getOption('--network-family-autoselection-attempt-timeout', 500));
  return attemptTimeout;
}

/** @param {number} value */
function setDefaultAutoSelectFamilyAttemptTimeout(value) {
  attemptTimeout = validateAttemptTimeout(value, 'value');
}

module.exports = {
  getDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamily,
  setDefaultAutoSelectFamilyAttemptTimeout,
  validateAttemptTimeout,
};
