// process.finalization: callbacks at exit for objects that are still alive then.
'use strict';

const { warnExperimental } = require('internal/util/deprecate');
const { validateFunction, validateObject } = require('internal/validators');

/** @typedef {{ target: WeakRef<object>, event: string, callback: (target: object, event: string) => void }} Entry */

/** @type {Set<Entry>} */
const entries = new Set();

/** @type {FinalizationRegistry<Entry>} */
const collected = new FinalizationRegistry((entry) => entries.delete(entry));

/** @type {Set<string>} */
const heard = new Set();

/** @param {string} event */
function runCallbacks(event) {
  for (const entry of entries) {
    if (entry.event !== event) continue;
    entries.delete(entry);
    const target = entry.target.deref();
    if (target !== undefined) entry.callback(target, event);
  }
}

/** @type {(event: string) => (target: object, callback: Entry['callback']) => void} */
const registerFor = (event) => (target, callback) => {
  validateObject(target, 'obj', { allowFunction: true });
  validateFunction(callback, 'fn');
  warnExperimental('process.finalization');
  if (!heard.has(event)) process.on(event, () => runCallbacks(event));
  heard.add(event);
  const entry = { target: new WeakRef(target), event, callback };
  entries.add(entry);
  collected.register(target, entry);
};

/** @param {object} target */
function unregister(target) {
  for (const entry of entries) if (entry.target.deref() === target) entries.delete(entry);
}

module.exports = { register: registerFor('exit'), registerBeforeExit: registerFor('beforeExit'), unregister };
