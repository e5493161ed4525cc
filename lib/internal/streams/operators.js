// The methods of Readable that mirror an iterator's helpers.
'use strict';

const { AbortError, ERR_ILLEGAL_CONSTRUCTOR, ERR_MISSING_ARGS, ERR_OUT_OF_RANGE } = require('internal/errors');
const { Mapper, SKIP, throwIfAborted } = require('internal/streams/concurrent_map');
const { finished } = require('internal/streams/finished');
const { isThenable } = require('internal/streams/from');
const { Readable } = require('internal/streams/readable');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/validators');
const { AbortController, AbortSignal } = require('internal/web/abort');

/** @typedef {{ signal?: any, concurrency?: number, highWaterMark?: number }} Options */
/** @typedef {(stream: any, fn: Function, options?: Options) => any} WithFunction */
/** @typedef {(stream: any, count: number, options?: Options) => AsyncIterable<unknown>} WithCount */

/** @param {Options | undefined} options */
function signalOf(options) {
  if (options !== undefined && options !== null) validateObject(options, 'options');
  const signal = options?.signal ?? undefined;
  validateAbortSignal(signal, 'options.signal');
  return signal;
}

/** @type {WithFunction} */
function map(stream, fn, options) {
  validateFunction(fn, 'fn');
  const signal = AbortSignal.any([signalOf(options)].filter(Boolean));
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);
  return new Mapper({ concurrency, capacity: concurrency + highWaterMark, signal }).run(stream, fn);
}

/**
 * Maps each chunk by what `fn` says of it, which may be a promise.
 * @type {(stream: any, fn: Function, options: Options, choose: (answer: unknown, chunk: unknown) => unknown) => any}
 */
function mapByAnswer(stream, fn, options, choose) {
  validateFunction(fn, 'fn');
  const ask = (/** @type {unknown} */ chunk, /** @type {unknown} */ context) => {
    const answer = fn(chunk, context);
    return isThenable(answer) ? Promise.resolve(answer).then((value) => choose(value, chunk)) : choose(answer, chunk);
  };
  return map(stream, ask, options);
}

/** @type {WithFunction} */
const filter = (stream, fn, options) => mapByAnswer(stream, fn, options, (keep, chunk) => (keep ? chunk : SKIP));

/** @param {AsyncIterable<any>} groups */
async function* flatten(groups) {
  for await (const group of groups) yield* group;
}

/** @type {WithFunction} */
const flatMap = (stream, fn, options) => flatten(map(stream, fn, options));

/** @param {unknown} value */
function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw ERR_OUT_OF_RANGE('number', '>= 0', count);
  return count;
}

/** @type {(stream: any, signal: any, start: number, end: number) => AsyncIterable<unknown>} */
async function* slice(stream, signal, start, end) {
  throwIfAborted(signal);
  let seen = 0;
  for await (const chunk of stream) {
    throwIfAborted(signal);
    if (seen >= start && seen < end) yield chunk;
    if (++seen >= end) return;
  }
}

/** @type {WithCount} */
const drop = (stream, count, options) => slice(stream, signalOf(options), toCount(count), Infinity);

/** @type {WithCount} */
const take = (stream, count, options) => slice(stream, signalOf(options), 0, toCount(count));

/** @type {(stream: any, fn: Function, options: Options, wanted: boolean) => Promise<{ chunk: unknown } | undefined>} */
async function search(stream, fn, options, wanted) {
  const matches = mapByAnswer(stream, fn, options, (answer, chunk) => (Boolean(answer) === wanted ? { chunk } : SKIP));
  for await (const match of matches) return match;
  return undefined;
}

/** @type {(stream: any, reducer: Function, initial: unknown[], signal: any) => Promise<unknown>} */
async function fold(stream, reducer, initial, signal) {
  if (signal?.aborted) {
    await new Promise((resolve) => finished(stream.destroy(new AbortError()), resolve));
    throwIfAborted(signal);
  }
  const controller = new AbortController();
  const context = { signal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal };
  let hasTotal = initial.length > 0;
  let [total] = initial;
  try {
    for await (const chunk of stream) {
      throwIfAborted(signal);
      total = hasTotal ? await reducer(total, chunk, context) : chunk;
      hasTotal = true;
    }
  } finally {
    controller.abort();
  }
  if (hasTotal) return total;
  throw Object.assign(ERR_MISSING_ARGS('reduce'), { message: 'Reduce of an empty stream requires an initial value' });
}

/** @type {Record<string, (stream: any, ...args: any[]) => Promise<unknown>>} */
const summaries = {
  some: async (stream, fn, options) => (await search(stream, fn, options, true)) !== undefined,
  every: async (stream, fn, options) => (await search(stream, fn, options, false)) === undefined,
  find: async (stream, fn, options) => (await search(stream, fn, options, true))?.chunk,
  async forEach(stream, fn, options) {
    await mapByAnswer(stream, fn, options, () => SKIP).next();
  },
  async reduce(stream, reducer, ...rest) {
    validateFunction(reducer, 'reducer');
    return fold(stream, reducer, rest.slice(0, 1), signalOf(rest[1]));
  },
  async toArray(stream, options) {
    const signal = signalOf(options);
    const chunks = [];
    for await (const chunk of stream) {
      throwIfAborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
};

/** @type {(name: string, operate: Function, wrap: (result: any) => unknown) => void} */
function exportMethod(name, operate, wrap) {
  /** @param {unknown[]} args */
  function method(...args) {
    if (new.target) throw ERR_ILLEGAL_CONSTRUCTOR();
    return wrap(operate(this, ...args));
  }
  const length = name === 'toArray' ? 0 : 1;
  exports[name] = Object.defineProperties(method, { name: { value: name }, length: { value: length } });
}

for (const [name, operate] of Object.entries({ drop, filter, flatMap, map, take })) {
  exportMethod(name, operate, Readable.from);
}
for (const [name, operate] of Object.entries(summaries)) exportMethod(name, operate, (promise) => promise);
