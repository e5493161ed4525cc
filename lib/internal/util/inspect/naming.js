// What inspect calls an object: its class, its tag, and the heading of a function.
'use strict';

const { isAsyncFunction, isGeneratorFunction } = require('internal/util/types');

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */

const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;
const { propertyIsEnumerable: isEnumerable } = Object.prototype;
const { toString: sourceOf } = Function.prototype;
const { constructorName } = native('inspect');
const OBJECT_PROTOTYPE = Object.prototype;
const ARRAY_PROTOTYPE = Array.prototype;

// The language's own classes. Their members say nothing about an object, so inspect leaves them out.
const BUILT_IN = new Set(
  `AggregateError Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Error EvalError
  FinalizationRegistry Float32Array Float64Array Function Int16Array Int32Array Int8Array Iterator Map Number Object
  Promise Proxy RangeError ReferenceError RegExp Set String Symbol SyntaxError TypeError URIError Uint16Array
  Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet`.split(/\s+/),
);

/**
 * The `constructor` that an object has itself, read without running a getter.
 * @param {object} holder
 */
const ownConstructor = (holder) => getOwnPropertyDescriptor(holder, 'constructor')?.value;

/** @param {object} prototype */
function isBuiltInPrototype(prototype) {
  const maker = ownConstructor(prototype);
  return typeof maker === 'function' && BUILT_IN.has(maker.name);
}

/** @type {(value: unknown, maker: any) => boolean} */
function isInstance(value, maker) {
  try {
    return value instanceof maker;
  } catch {
    return false;
  }
}

/**
 * The name of the nearest class that a value is an instance of; null if it has no prototype.
 * @type {(printer: Printer, value: object, level: number) => string | null}
 */
function classNameOf(printer, value, level) {
  const prototype = getPrototypeOf(value);
  const hasOwnMaker = hasOwn(value, 'constructor');
  if (!hasOwnMaker && prototype === OBJECT_PROTOTYPE) return 'Object';
  if (!hasOwnMaker && prototype === ARRAY_PROTOTYPE) return 'Array';
  for (let holder = hasOwnMaker ? value : prototype; holder !== null; holder = getPrototypeOf(holder)) {
    const maker = ownConstructor(holder);
    if (typeof maker === 'function' && maker.name !== '' && isInstance(value, maker)) return String(maker.name);
  }
  if (prototype === null) return null;
  const inherited = printer.isTooDeep(level)
    ? 'Complex prototype'
    : (classNameOf(printer, prototype, level + 1) ?? printer.summarize(prototype));
  return `${constructorName(value)} <${inherited}>`;
}

/**
 * A value's Symbol.toStringTag, unless it will be listed among the properties anyway.
 * @type {(value: any, showHidden: boolean) => string}
 */
function tagOf(value, showHidden) {
  let tag;
  try {
    tag = value[Symbol.toStringTag];
  } catch {
    return '';
  }
  if (typeof tag !== 'string') return '';
  const isListed = showHidden ? hasOwn(value, Symbol.toStringTag) : isEnumerable.call(value, Symbol.toStringTag);
  return isListed ? '' : tag;
}

/**
 * Such as "Foo(2) [Map]" or "[Map(2): null prototype]".
 * @param {string | null} name
 * @param {string} tag
 * @param {string} type stands in for a missing name
 * @param {number} [size]
 */
function title(name, tag, type, size) {
  const sized = size === undefined ? (name ?? type) : `${name ?? type}(${size})`;
  const text = name === null ? `[${sized}: null prototype]` : sized;
  const isRedundant = tag === '' || tag === (name ?? type);
  return isRedundant ? text : `${text} [${tag}]`;
}

/**
 * The title of an object of no special kind.
 * @type {(value: object, name: string | null, tag: string) => string}
 */
function plainTitle(value, name, tag) {
  const type = name === null ? constructorName(value) : 'Object';
  return title(name, tag, type === tag ? 'Object' : type);
}

/** @type {(name: string | null, tag: string) => string} */
const tagSuffix = (name, tag) => (tag === '' || tag === name ? '' : ` [${tag}]`);

/** @param {Function} value */
function isClass(value) {
  const source = sourceOf.call(value);
  if (!source.startsWith('class')) return false;
  // A method can be named "class" or "classify" too.
  return /^class(?:\{|\s+[^\s(])/.test(source.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ' '));
}

/** @type {(value: Function, name: string | null, tag: string) => string} */
function classHeading(value, name, tag) {
  const ownName = (hasOwn(value, 'name') && value.name) || '(anonymous)';
  const maker = name === null || name === 'Function' ? '' : ` [${name}]`;
  const parent = name === null ? '[null prototype]' : getPrototypeOf(value).name;
  return `[class ${String(ownName)}${maker}${tagSuffix(name, tag)}${parent ? ` extends ${String(parent)}` : ''}]`;
}

/** @type {(printer: Printer, value: Function, name: string | null, tag: string) => string} */
function functionHeading(printer, value, name, tag) {
  if (isClass(value)) return classHeading(value, name, tag);
  const type = `${isAsyncFunction(value) ? 'Async' : ''}${isGeneratorFunction(value) ? 'Generator' : ''}Function`;
  const ownName = typeof value.name === 'string' ? value.name : printer.show(value.name, 0);
  const heading = `[${type}${name === null ? ' (null prototype)' : ''}${ownName ? `: ${ownName}` : ' (anonymous)'}]`;
  return heading + (name === null || name === type ? '' : ` ${name}`) + tagSuffix(name, tag);
}

module.exports = {
  classNameOf,
  functionHeading,
  isBuiltInPrototype,
  ownConstructor,
  plainTitle,
  tagOf,
  tagSuffix,
  title,
};
