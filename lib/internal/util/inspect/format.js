// util.format: printf-like placeholders, followed by the arguments that are left over.
'use strict';

const { isBuiltInPrototype } = require('internal/util/inspect/naming');
const { bigintText, numberText } = require('internal/util/inspect/primitives');
const { defaultOptions } = require('internal/util/inspect/settings');
const { isProxy } = require('internal/util/types');

/** @typedef {(value: any, options: any, inspect: Function) => string} Conversion */

const { proxyDetails } = native('inspect');

/** @type {(value: number | bigint, options: any) => string} */
function numeric(value, options) {
  const separators = options?.numericSeparator ?? defaultOptions.numericSeparator;
  return typeof value === 'bigint' ? bigintText(value, separators) : numberText(value, separators);
}

/**
 * Whether the program, rather than the language, says how an object becomes a string.
 * @param {any} object
 */
function hasCustomConversion(object) {
  let target = object;
  while (isProxy(target)) [target] = proxyDetails(target);
  if (target === null) return false;
  const methods = ['toString', Symbol.toPrimitive].filter((key) => typeof target[key] === 'function');
  for (let holder = target; holder !== null; holder = Object.getPrototypeOf(holder)) {
    if (methods.some((key) => Object.hasOwn(holder, key))) return holder === target || !isBuiltInPrototype(holder);
  }
  return false;
}

/** @param {unknown} value */
function toJson(value) {
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (error?.name === 'TypeError' && error.message.startsWith('Converting circular structure')) return '[Circular]';
    throw error;
  }
}

/** @type {(parse: (value: any) => number, keepsBigInt: boolean) => Conversion} */
const numberBy = (parse, keepsBigInt) => (value, options) => {
  if (typeof value === 'symbol') return 'NaN';
  return numeric(keepsBigInt && typeof value === 'bigint' ? value : parse(value), options);
};

/** @type {Record<string, Conversion>} */
const CONVERSIONS = {
  s(value, options, inspect) {
    if (typeof value === 'string') return value;
    if (typeof value === 'number' || typeof value === 'bigint') return numeric(value, options);
    if (typeof value !== 'object' || value === null || hasCustomConversion(value)) return String(value);
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
  },
  d: numberBy(Number, true),
  i: numberBy(Number.parseInt, true),
  f: numberBy(Number.parseFloat, false),
  j: toJson,
  o: (value, options, inspect) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: (value, options, inspect) => inspect(value, options),
  c: () => '',
};

/** @type {(args: unknown[], options: any, inspect: Function) => string} */
function formatArguments(args, options, inspect) {
  const template = args[0];
  let text = '';
  let used = 0;
  if (typeof template === 'string') {
    if (args.length === 1) return template;
    used = 1;
    let copied = 0;
    for (let at = template.indexOf('%'); at !== -1 && at < template.length - 1; at = template.indexOf('%', at + 2)) {
      const letter = template[at + 1];
      const convert = used < args.length ? CONVERSIONS[letter] : undefined;
      if (convert === undefined && letter !== '%') continue;
      text += template.slice(copied, at) + (convert === undefined ? '%' : convert(args[used++], options, inspect));
      copied = at + 2;
    }
    text += template.slice(copied);
  }
  for (; used < args.length; used++) {
    const value = args[used];
    text += (used === 0 ? '' : ' ') + (typeof value === 'string' ? value : inspect(value, options));
  }
  return text;
}

module.exports = { formatArguments };
