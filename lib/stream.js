// node:stream. The classes load at once, and everything that combines them on first use.
'use strict';

const { defineLazy, defineLazyExports } = require('internal/lazy');
const { Stream } = require('internal/streams/base');
const { Duplex } = require('internal/streams/duplex');
const { Readable } = require('internal/streams/readable');
const { getDefaultHighWaterMark, setDefaultHighWaterMark, viewToBuffer } = require('internal/streams/side');
const { PassThrough, Transform } = require('internal/streams/transform');
const { Writable } = require('internal/streams/writable');
const { isUint8Array } = require('internal/util/types');

Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: isUint8Array,
  _uint8ArrayToBuffer: viewToBuffer,
});

const STATUS_TESTS = ['isDestroyed', 'isDisturbed', 'isErrored', 'isReadable', 'isWritable'];
defineLazyExports(Stream, 'internal/streams/status', STATUS_TESTS);
defineLazyExports(Stream, 'internal/streams/abort', ['addAbortSignal']);
defineLazyExports(Stream, 'internal/streams/compose', ['compose']);
defineLazyExports(Stream, 'internal/streams/finished', ['finished']);
defineLazyExports(Stream, 'internal/streams/pair', ['duplexPair']);
defineLazyExports(Stream, 'internal/streams/pipeline', ['pipeline']);
defineLazy(Stream, 'destroy', () => require('internal/streams/destroy_any').destroyAny);
defineLazy(Stream, 'promises', () => require('stream/promises'));

/**
 * @typedef {'Stream' | 'Readable' | 'Writable' | 'Duplex' | 'Transform' | 'PassThrough'} ClassName
 * @type {Record<ClassName | 'finished' | 'pipeline' | 'promises' | 'addAbortSignal' | 'getDefaultHighWaterMark', any> & Record<string, any>}
 */
const stream = Stream;

module.exports = stream;
