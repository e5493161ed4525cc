// The globals that Node adds to the language's own. Each loads its module on first use.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const timers = require('timers');

Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
globalThis.global = globalThis;

const classes = {
  buffer: ['Buffer', 'Blob', 'File'],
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

const functionsAndObjects = {
  buffer: ['atob', 'btoa'],
  'internal/perf/performance': ['performance'],
  'internal/web/navigator': ['navigator'],
  'internal/web/structured_clone': ['structuredClone'],
  'internal/webcrypto/index': ['crypto'],
};

for (const [id, names] of Object.entries(classes)) defineLazyExports(globalThis, id, names, false);
for (const [id, names] of Object.entries(functionsAndObjects)) defineLazyExports(globalThis, id, names);
for (const name of ['Timeout', 'Interval', 'Immediate']) {
  globalThis[`set${name}`] = timers[`set${name}`];
  globalThis[`clear${name}`] = timers[`clear${name}`];
}
defineLazy(globalThis, 'console', () => require('console'), false);

globalThis.fetch = function fetch(input, init = undefined) {
  return require('internal/fetch/index').fetch(input, init);
};
