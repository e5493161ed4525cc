// The globals that Node adds to the language's own. Each loads its module on first use.
'use strict';

const { defineLazy, defineLazyExports, defineLazyGlobal } = require('internal/lazy');
const timers = require('timers');

Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
globalThis.global = globalThis;

const classes = {
  buffer: ['Blob', 'File'],
  'internal/url/url': ['URL'],
  'internal/url/search_params': ['URLSearchParams'],
  'internal/url/pattern': ['URLPattern'],
  'internal/encoding/text': ['TextEncoder', 'TextDecoder'],
  'internal/web/dom_exception': ['DOMException', 'QuotaExceededError'],
  'internal/web/event': ['Event', 'CustomEvent'],
  'internal/web/event_target': ['EventTarget'],
  'internal/web/abort': ['AbortController', 'AbortSignal'],
  'internal/web/message_event': ['MessageEvent'],
  'internal/web/navigator': ['Navigator'],
  'internal/web/storage': ['Storage'],
  'internal/fetch/index': ['FormData', 'Headers', 'Request', 'Response'],
  'internal/websocket/index': ['WebSocket', 'CloseEvent', 'ErrorEvent'],
  'internal/webcrypto/index': ['Crypto', 'CryptoKey', 'SubtleCrypto'],
  'internal/worker/port': ['MessageChannel', 'MessagePort'],
  'internal/worker/broadcast': ['BroadcastChannel'],
  perf_hooks: [
    'Performance',
    'PerformanceEntry',
    'PerformanceMark',
    'PerformanceMeasure',
    'PerformanceObserver',
    'PerformanceObserverEntryList',
    'PerformanceResourceTiming',
  ],
  'stream/web': [
    'ByteLengthQueuingStrategy',
    'CompressionStream',
    'CountQueuingStrategy',
    'DecompressionStream',
    'ReadableByteStreamController',
    'ReadableStream',
    'ReadableStreamBYOBReader',
    'ReadableStreamBYOBRequest',
    'ReadableStreamDefaultController',
    'ReadableStreamDefaultReader',
    'TextDecoderStream',
    'TextEncoderStream',
    'TransformStream',
    'TransformStreamDefaultController',
    'WritableStream',
    'WritableStreamDefaultController',
    'WritableStreamDefaultWriter',
  ],
};

const functions = {
  buffer: ['atob', 'btoa'],
  'internal/web/structured_clone': ['structuredClone'],
};

const objects = {
  'internal/web/storage': ['sessionStorage'],
  'internal/perf/performance': ['performance'],
  'internal/web/navigator': ['navigator'],
  'internal/webcrypto/index': ['crypto'],
};

for (const table of [classes, functions]) {
  for (const [id, names] of Object.entries(table)) {
    for (const name of names) defineLazyGlobal(name, () => require(id)[name], table === functions);
  }
}
for (const [id, names] of Object.entries(objects)) defineLazyExports(globalThis, id, names);
// Node has accessors for these two, which would slow every use of them.
for (const [name, value] of Object.entries({ process, Buffer: require('buffer').Buffer })) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
for (const name of ['Timeout', 'Interval', 'Immediate']) {
  globalThis[`set${name}`] = timers[`set${name}`];
  globalThis[`clear${name}`] = timers[`clear${name}`];
}
defineLazy(globalThis, 'localStorage', () => require('internal/web/storage').openLocalStorage(), false);
defineLazyGlobal('console', () => require('console'), false);

hooks.streamWasm = (/** @type {any} */ response, /** @type {any} */ finish) =>
  require('internal/fetch/wasm').streamWasm(response, finish);

globalThis.fetch = function fetch(input, init = undefined) {
  return require('internal/fetch/transfer').fetch(input, init);
};
