// What the embedding API asks of JavaScript. Go calls hooks.embed with the name of one of these functions.
// Each returns its results as an array, whose objects Go then holds by reference.
'use strict';

const { disposeWith } = require('internal/resources');
const { isAnyArrayBuffer, isBoxedPrimitive, isDate, isMap, isNativeError, isSet } = require('internal/util/types');

const ops = binding('embed');

// A chain of causes may be a cycle.
const MAX_CAUSES = 32;

/**
 * The id of the Go value that an object wraps.
 * @type {WeakMap<object, number>}
 */
const wrapped = new WeakMap();

/**
 * The id of the Go error that an error was made from.
 * @type {WeakMap<object, number>}
 */
const goErrors = new WeakMap();

/**
 * The kind of an object, then its contents.
 * @param {any} value
 */
function open(value) {
  if (typeof value === 'bigint') return ['bigint', `${value}`];
  if (typeof value !== 'object') return [typeof value];
  if (Array.isArray(value) || isSet(value)) return ['array', ...value];
  if (value instanceof Uint8Array || value instanceof DataView || isAnyArrayBuffer(value)) return ['buffer'];
  if (ArrayBuffer.isView(value)) return ['array', .../** @type {any} */ (value)];
  if (isDate(value)) return ['date', value.getTime()];
  if (isBoxedPrimitive(value)) return ['primitive', value.valueOf()];
  if (typeof value.then === 'function') return ['promise'];
  /** @type {unknown[]} */
  const parts = isNativeError(value) ? ['error', 'name', value.name, 'message', value.message] : ['object'];
  for (const [key, each] of isMap(value) ? value : Object.entries(value)) parts.push(String(key), each);
  return parts;
}

/** @param {any} thrown */
function describeError(thrown) {
  let fields = ['', '', '', ''];
  let goError;
  try {
    if (isNativeError(thrown) || thrown instanceof Error) {
      fields = [thrown.name, thrown.message, thrown.code, thrown.stack].map((field) => String(field ?? ''));
    } else {
      fields[1] = typeof thrown === 'string' ? thrown : require('internal/util/inspect').inspect(thrown);
    }
    for (let error = thrown, i = 0; error && i < MAX_CAUSES; error = error.cause, i++) goError ??= goErrors.get(error);
  } catch {
    fields[1] ||= 'an exception that cannot be described';
  }
  return [...fields, goError, thrown];
}

/** @type {(message: string, isTypeError: boolean, id: number, cause: unknown) => [Error]} */
function makeError(message, isTypeError, id, cause) {
  const error = new (isTypeError ? TypeError : Error)(message, cause === undefined ? undefined : { cause });
  Error.captureStackTrace(error, hooks.embed);
  goErrors.set(error, disposeWith(error, id));
  return [error];
}

/** @type {(id: number, name: string) => [Function]} */
function makeFunction(id, name) {
  function goFunction(/** @type {unknown[]} */ ...args) {
    return ops.call(id, [this, new.target !== undefined, ...args]);
  }
  Object.defineProperty(goFunction, 'name', { value: name });
  disposeWith(goFunction, id);
  return [goFunction];
}

/** @type {(type: Function, name: string, isStatic: boolean, value: any, get?: any, set?: any) => []} */
function defineMember(type, name, isStatic, value, get, set) {
  if (typeof value === 'function' && value.name === '') Object.defineProperty(value, 'name', { value: name });
  const descriptor = get || set ? { get: get ?? undefined, set: set ?? undefined } : { value, writable: true };
  Object.defineProperty(isStatic ? type : type.prototype, name, { ...descriptor, configurable: true });
  return [];
}

const streams = () => require('internal/embed/streams');
const program = () => require('internal/embed/program');

/** @type {Record<string, (...args: any[]) => unknown[]>} */
const bridge = {
  start: (onFatal) => [program().start(onFatal)],
  evaluate: (source) => [program().evaluate(source)],
  import: (specifier) => [program().importModule(specifier)],
  registerModule: (name, exported) => [program().registerModule(name, exported)],
  getGlobal: (name) => [globalThis[name]],
  setGlobal(name, value) {
    if (typeof value === 'function' && value.name === '') Reflect.defineProperty(value, 'name', { value: name });
    globalThis[name] = value;
    return [];
  },

  identity: (value) => [value],
  toString: (value) => [String(value)],
  get: (object, key) => [object[key]],
  set(object, key, value) {
    object[key] = value;
    return [];
  },
  call: (callee, ...args) => [Reflect.apply(callee, undefined, args)],
  callMethod: (object, name, ...args) => [object[name](...args)],
  construct: (type, ...args) => [Reflect.construct(type, args)],
  throw(error) {
    throw error;
  },
  isThenable: (value) => [typeof value.then === 'function'],
  watch(promise, onSettled) {
    Promise.resolve(promise).then(onSettled.bind(undefined, true), onSettled.bind(undefined, false));
    return [];
  },

  wrap(object, id) {
    wrapped.set(object, disposeWith(object, id));
    return [];
  },
  wrapped: (object) => [wrapped.get(object)],
  open,
  describeError,
  makeError,
  makeFunction,
  defineMember,
  inherit(type, parent) {
    if (parent === null) return [];
    Object.setPrototypeOf(type, parent);
    Object.setPrototypeOf(type.prototype, parent.prototype);
    return [];
  },
  makePromise() {
    const { promise, resolve, reject } = Promise.withResolvers();
    return [promise, resolve, reject];
  },
  makeDate: (milliseconds) => [new Date(milliseconds)],
  makeBigInt: (digits) => [BigInt(digits)],
  parseJSON: (text) => [JSON.parse(text)],
  stringify: (value) => [JSON.stringify(value)],
  makeStream: (read, write, close) => [streams().makeStream(read, write, close)],
  readerOf: (stream) => [streams().readerOf(stream)],
  writerOf: (stream) => [streams().writerOf(stream)],
  serve: (listener, fd) => [require('internal/embed/http').serve(listener, fd)],
};

// Without a name it does nothing, which lets ticks and microtasks run.
hooks.embed = (/** @type {string} */ name, /** @type {unknown[]} */ ...args) => name && bridge[name](...args);
