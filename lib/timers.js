// node:timers, whose functions are also globals.
'use strict';

const { defineLazy } = require('internal/lazy');
const { Immediate, clearImmediate } = require('internal/timers/immediate');
const { Timeout, clearTimeout } = require('internal/timers/timeout');
const { validateFunction } = require('internal/validators');

/** @type {(callback: Function, delay?: number, ...args: any[]) => Timeout} */
function setTimeout(callback, delay, ...args) {
  validateFunction(callback, 'callback');
  return new Timeout(callback, delay, args.length > 0 ? args : undefined, false, true);
}

/** @type {(callback: Function, delay?: number, ...args: any[]) => Timeout} */
function setInterval(callback, delay, ...args) {
  validateFunction(callback, 'callback');
  return new Timeout(callback, delay, args.length > 0 ? args : undefined, true, true);
}

/** @param {any} timeout */
function clearInterval(timeout) {
  clearTimeout(timeout);
}

/** @type {(callback: Function, ...args: any[]) => Immediate} */
function setImmediate(callback, ...args) {
  validateFunction(callback, 'callback');
  return new Immediate(callback, args.length > 0 ? args : undefined);
}

for (const schedule of [setTimeout, setImmediate]) {
  Object.defineProperty(schedule, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('timers/promises')[schedule.name],
  });
}

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
defineLazy(module.exports, 'promises', () => require('timers/promises'));
