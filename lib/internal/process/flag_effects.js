// What flags change about the process object and the globals, before the program starts.
'use strict';

const { defineError } = require('internal/errors');
const { defineLazyExports } = require('internal/lazy');
const { defineReadOnly, printWarning } = require('internal/process/setup');

/** @param {string} property */
const mirror = (property) => (/** @type {unknown} */ value) => value !== false && defineReadOnly(property, value);

/** @param {string[]} names */
const removesGlobals = (names) => (/** @type {boolean} */ enabled) => {
  if (!enabled) for (const name of names) delete globalThis[name];
};

/** @type {(mode: 'delete' | 'throw', prototype?: object) => void} */
function disableProto(mode, prototype = Object.prototype) {
  const name = '__proto__';
  delete prototype[name];
  if (mode === 'delete') return;
  const refuse = () => {
    throw defineError('ERR_PROTO_ACCESS', Error, 'The `Object.prototype.__proto__` accessor has been disabled')();
  };
  Object.defineProperty(prototype, name, { get: refuse, set: refuse, configurable: true });
}

const loadReport = () => process.report;

/** @type {Record<string, (value: any) => unknown>} */
const effects = {
  '--deprecation': (enabled) => enabled || Object.assign(process, { noDeprecation: true }),
  '--disable-proto': disableProto,
  '--eval': mirror('_eval'),
  '--experimental-eventsource': (enabled) =>
    enabled && defineLazyExports(globalThis, 'internal/eventsource/index', ['EventSource'], false),
  '--experimental-global-navigator': removesGlobals(['navigator', 'Navigator']),
  '--experimental-websocket': removesGlobals(['WebSocket', 'CloseEvent']),
  '--experimental-webstorage': removesGlobals(['Storage', 'localStorage', 'sessionStorage']),
  '--inspect-port': (address) =>
    Object.assign(process, { debugPort: Number(/\d+$/.exec(address) ?? process.debugPort) }),
  '--interactive': mirror('_forceRepl'),
  '--pending-deprecation': mirror('pendingDeprecation'),
  '--print': mirror('_print_eval'),
  '--report-on-signal': loadReport,
  '--report-uncaught-exception': loadReport,
  '--throw-deprecation': (throwDeprecation) => Object.assign(process, { throwDeprecation }),
  '--title': (title) => Object.assign(process, { title }),
  '--trace-deprecation': (traceDeprecation) => Object.assign(process, { traceDeprecation }),
  '--trace-warnings': (traceProcessWarnings) => Object.assign(process, { traceProcessWarnings }),
  '--warnings'(enabled) {
    if (enabled) return;
    defineReadOnly('noProcessWarnings', true);
    process.off('warning', printWarning);
  },
};

/** @type {(name: string, value: unknown) => void} */
function applyFlag(name, value) {
  effects[name]?.(value);
}

module.exports = { applyFlag, disableProto };
