// The warning for a likely leak of listeners.
'use strict';

const { inspect } = require('internal/util/inspect');

/**
 * @param {string} kind
 * @param {object} source
 * @param {string} remedy
 * @param {number} limit
 * @param {{ type: string | symbol, count: number, emitter?: object, target?: object }} details
 */
function warn(kind, source, remedy, limit, details) {
  const message =
    `Possible ${kind} memory leak detected. ${details.count} ${String(details.type)} listeners added to ` +
    `${inspect(source, { depth: -1 })}. MaxListeners is ${limit}. Use ${remedy}.setMaxListeners() to increase limit`;
  process.emitWarning(Object.assign(new Error(message), { name: 'MaxListenersExceededWarning' }, details));
}

/** @typedef {(source: object, type: string | symbol, count: number, limit: number) => void} LeakWarning */

/** @type {LeakWarning} */
const warnOfEmitterLeak = (emitter, type, count, limit) =>
  warn('EventEmitter', emitter, 'emitter', limit, { emitter, type, count });

/** @type {LeakWarning} */
const warnOfTargetLeak = (target, type, count, limit) =>
  warn('EventTarget', target, 'events', limit, { target, type, count });

module.exports = { warnOfEmitterLeak, warnOfTargetLeak };
