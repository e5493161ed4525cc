// zlib's functions for a whole buffer. Each call is one op, and makes no stream unless `info` asks for one.
'use strict';

const { Buffer } = require('buffer');
const { scopeRequest } = require('internal/async_scope');
const { fromPoolable } = require('internal/buffer/poolable');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { setImmediate } = require('timers');
const { isAnyArrayBuffer } = require('internal/util/types');
const { validateFunction } = require('internal/validators');
const { constants } = require('internal/zlib/constants');
const { withCode } = require('internal/zlib/handle');
const { BINARY_KINDS, isEncoder, planFor } = require('internal/zlib/options');

/** @typedef {import('internal/zlib/options').Plan} Plan */
/** @typedef {(error: unknown, result?: unknown) => void} Callback */

const ops = binding('zlib');

/** Within these sizes, the work costs less than a trip to the pool. */
const INLINE_INPUT = 4 * 1024;
const INLINE_OUTPUT = 128 * 1024;

/** @type {(input: any) => number} the size of a valid input, roughly if it is text */
function sizeOf(input) {
  if (typeof input === 'string') return input.length;
  if (ArrayBuffer.isView(input) || isAnyArrayBuffer(input)) return input.byteLength;
  throw ERR_INVALID_ARG_TYPE('buffer', ['string', ...BINARY_KINDS], input);
}

/** @param {any} input */
const toBuffer = (input) =>
  ArrayBuffer.isView(input) ? Buffer.from(input.buffer, input.byteOffset, input.byteLength) : Buffer.from(input);

/** @type {(plan: Plan, input: any, limit: number) => Buffer} */
function convertNow(plan, input, limit) {
  try {
    return fromPoolable(ops.convertNow(plan.settings, plan.dictionary, input, plan.finishFlush, limit));
  } catch (error) {
    throw withCode(error);
  }
}

/** @type {(plan: Plan, size: number) => boolean} */
function isQuick({ format, settings }, size) {
  if (size > INLINE_INPUT || format === constants.BROTLI_ENCODE) return false;
  // Parameters after the fixed settings can make zstd slow for any input.
  return !isEncoder(format) || settings.length === 7;
}

/** @type {(plan: Plan, input: any, callback: Callback) => boolean} false if the output is too long to make here */
function tryInline(plan, input, callback) {
  try {
    setImmediate(callback, null, convertNow(plan, input, Math.min(plan.maxOutputLength, INLINE_OUTPUT)));
  } catch (error) {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') return false;
    setImmediate(callback, error);
  }
  return true;
}

/** @type {(engine: any, input: any, callback: Callback) => void} */
function convertWithEngine(engine, input, callback) {
  const chunks = [];
  let total = 0;
  engine.on('data', (/** @type {Buffer} */ chunk) => {
    chunks.push(chunk);
    total += chunk.length;
    const limit = engine._maxOutputLength;
    if (total > limit) engine.destroy(require('internal/errors').ERR_BUFFER_TOO_LARGE(limit));
  });
  engine.once('error', callback);
  engine.once('end', () => callback(null, { buffer: Buffer.concat(chunks), engine: engine.destroy() }));
  engine.end(toBuffer(input));
}

/** @type {(format: number, createEngine: (options: unknown) => any) => { now: Function, later: Function }} */
function makeConverters(format, createEngine) {
  return {
    /** @type {(input: any, options?: any) => unknown} */
    now(input, options) {
      const plan = planFor(format, options);
      sizeOf(input);
      if (!options?.info) return convertNow(plan, input, plan.maxOutputLength);
      const engine = createEngine(options);
      return { buffer: engine._processChunk(toBuffer(input), plan.finishFlush), engine };
    },

    /** @type {(input: any, optionsOrCallback: any, lastCallback?: Callback) => void} */
    later(input, optionsOrCallback, lastCallback) {
      const hasOptions = typeof optionsOrCallback !== 'function';
      const options = hasOptions ? optionsOrCallback : undefined;
      const callback = hasOptions ? lastCallback : optionsOrCallback;
      const plan = planFor(format, options);
      validateFunction(callback, 'callback');
      const size = sizeOf(input);
      if (options?.info) return convertWithEngine(createEngine(options), input, callback);
      if (isQuick(plan, size) && tryInline(plan, input, callback)) return;
      /** @type {OpCallback<Buffer | string>} */
      const done = (error, output) => (error ? callback(withCode(error)) : callback(null, fromPoolable(output)));
      const { settings, dictionary, finishFlush, maxOutputLength } = plan;
      ops.convertAsync(settings, dictionary, input, finishFlush, maxOutputLength, scopeRequest('ZLIB', done));
    },
  };
}

module.exports = { makeConverters };
