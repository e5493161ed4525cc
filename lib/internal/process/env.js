// process.env: a live view of the host's environment, in which every value is a string.
'use strict';

const { defineError } = require('internal/errors');
const { getOption } = require('internal/options');

const ops = binding('process');
const { makeEnvironment, timeZoneChanged } = native('process');

const ERR_INVALID_OBJECT_DEFINE_PROPERTY = defineError(
  'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
  TypeError,
  (/** @type {boolean} */ isAccessor) =>
    isAccessor
      ? "'process.env' does not accept an accessor(getter/setter) descriptor"
      : "'process.env' only accepts a configurable, writable, and enumerable data descriptor",
);

/** @type {object | undefined} */
let environment;
let warnedOfConversion = false;

function warnOfConversion() {
  if (warnedOfConversion || !getOption('--pending-deprecation')) return;
  warnedOfConversion = true;
  process.emitWarning(
    'Assigning any value other than a string, number, or boolean to a process.env property is deprecated. ' +
      'Please make sure to convert the value to a string before setting process.env with it.',
    'DeprecationWarning',
    'DEP0104',
  );
}

/** @type {(name: string, value: unknown) => void} */
function set(name, value) {
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') warnOfConversion();
  ops.setenv(`${name}`, `${value}`);
  if (name === 'TZ') timeZoneChanged();
}

/** @param {string | symbol} name */
function remove(name) {
  if (typeof name === 'string') ops.unsetenv(name);
  if (name === 'TZ') timeZoneChanged();
}

/** @param {boolean} isAccessor */
function refuseDefinition(isAccessor) {
  throw ERR_INVALID_OBJECT_DEFINE_PROPERTY(isAccessor);
}

function makeEnv() {
  environment = makeEnvironment([ops.getenv, set, remove, ops.environmentNames, refuseDefinition]);
  return environment;
}

/**
 * Whether a value is the original process.env, which programs may replace.
 * @param {unknown} value
 */
const isHostEnv = (value) => value === environment;

module.exports = { isHostEnv, makeEnv };
