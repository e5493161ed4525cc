// Checks on arguments. Each takes the value and its name, and throws Node's error for a wrong one.
'use strict';

const {
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE,
  ERR_OUT_OF_RANGE,
  ERR_SOCKET_BAD_PORT,
} = require('internal/errors');

/** @typedef {(value: any, name: string) => void} Validator */
/** @typedef {(value: any, name: string, min?: number, max?: number) => void} RangeValidator */

/** @type {Validator} */
function validateString(value, name) {
  if (typeof value !== 'string') throw ERR_INVALID_ARG_TYPE(name, 'string', value);
}

/** @type {Validator} */
function validateBoolean(value, name) {
  if (typeof value !== 'boolean') throw ERR_INVALID_ARG_TYPE(name, 'boolean', value);
}

/** @type {Validator} */
function validateFunction(value, name) {
  if (typeof value !== 'function') throw ERR_INVALID_ARG_TYPE(name, 'Function', value);
}

/**
 * @param {any} value
 * @param {string} name
 * @param {{ nullable?: boolean, allowArray?: boolean, allowFunction?: boolean }} [allowed]
 */
function validateObject(value, name, allowed) {
  let valid = typeof value === 'object';
  if (value === null) valid = allowed?.nullable;
  else if (typeof value === 'function') valid = allowed?.allowFunction;
  else if (Array.isArray(value)) valid = allowed?.allowArray;
  if (!valid) throw ERR_INVALID_ARG_TYPE(name, 'Object', value);
}

/** @type {(value: any, name: string, minLength?: number) => void} */
function validateArray(value, name, minLength = 0) {
  if (!Array.isArray(value)) throw ERR_INVALID_ARG_TYPE(name, 'Array', value);
  if (value.length < minLength) throw ERR_INVALID_ARG_VALUE(name, value, `must have a length of at least ${minLength}`);
}

/** @type {(value: any, name: string, validateElement: Validator) => void} */
function validateArrayOf(value, name, validateElement) {
  validateArray(value, name);
  for (let i = 0; i < value.length; i++) validateElement(value[i], `${name}[${i}]`);
}

/** @type {RangeValidator} */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw ERR_INVALID_ARG_TYPE(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw ERR_OUT_OF_RANGE(name, bounds.filter(Boolean).join(' && '), value);
}

/** @type {RangeValidator} */
function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  validateNumber(value, name);
  throw ERR_OUT_OF_RANGE(name, Number.isInteger(value) ? `>= ${min} && <= ${max}` : 'an integer', value);
}

/** @type {RangeValidator} */
function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

/** @type {(value: any, name: string, positive?: boolean) => void} */
function validateUint32(value, name, positive = false) {
  validateInteger(value, name, positive ? 1 : 0, 2 ** 32 - 1);
}

/** @type {(value: any, name: string, choices: readonly unknown[]) => void} */
function validateOneOf(value, name, choices) {
  if (choices.includes(value)) return;
  const shown = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw ERR_INVALID_ARG_VALUE(name, value, `must be one of: ${shown.join(', ')}`);
}

/**
 * Any view of an ArrayBuffer.
 * @type {(value: any, name?: string) => void}
 */
function validateBuffer(value, name = 'buffer') {
  if (!ArrayBuffer.isView(value)) throw ERR_INVALID_ARG_TYPE(name, ['Buffer', 'TypedArray', 'DataView'], value);
}

/**
 * Undefined passes.
 * @type {Validator}
 */
function validateAbortSignal(value, name) {
  if (value === undefined || (typeof value === 'object' && value !== null && 'aborted' in value)) return;
  throw ERR_INVALID_ARG_TYPE(name, 'AbortSignal', value);
}

/**
 * Returns the port as a number; it may be given as a string.
 * @type {(value: any, name?: string, allowZero?: boolean) => number}
 */
function validatePort(value, name = 'Port', allowZero = true) {
  const isNumeric = typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
  const port = isNumeric ? Number(value) : Number.NaN;
  if (!Number.isInteger(port) || port < (allowZero ? 0 : 1) || port > 0xffff) {
    throw ERR_SOCKET_BAD_PORT(name, value, allowZero);
  }
  return port | 0;
}

/**
 * Returns permission bits, given as a number or in octal.
 * @type {(value: any, name: string, fallback?: number) => number}
 */
function parseFileMode(value, name, fallback) {
  let mode = value ?? fallback;
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode))
      throw ERR_INVALID_ARG_VALUE(name, mode, 'must be a 32-bit unsigned integer or an octal string');
    mode = Number.parseInt(mode, 8);
  }
  validateUint32(mode, name);
  return mode;
}

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** @param {unknown} value */
const isInt32 = (value) => typeof value === 'number' && (value | 0) === value;

/** @param {unknown} value */
const isUint32 = (value) => typeof value === 'number' && value >>> 0 === value;

/**
 * Anything but a primitive.
 * @param {unknown} value
 */
const isObject = (value) => (typeof value === 'object' ? value !== null : typeof value === 'function');

/** @param {unknown} value */
const isNonFunctionObject = (value) => typeof value === 'object' && value !== null;

module.exports = {
  isGiven,
  isInt32,
  isNonFunctionObject,
  isObject,
  isUint32,
  parseFileMode,
  validateAbortSignal,
  validateArray,
  validateArrayOf,
  validateBoolean,
  validateBuffer,
  validateFunction,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validatePort,
  validateString,
  validateUint32,
};
