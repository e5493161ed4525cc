// util.inspect and util.format. The work is done under inspect/, starting from printer.js.
'use strict';

const { formatArguments } = require('internal/util/inspect/format');
const { Printer, kInspect } = require('internal/util/inspect/printer');
const { defaultOptions } = require('internal/util/inspect/settings');
const { theme } = require('internal/util/inspect/theme');
const { getStringWidth, stripVTControlCharacters } = require('internal/util/terminal_text');
const { validateObject } = require('internal/validators');

/**
 * The options that inspect(value, showHidden, depth, colors) stands for.
 * @type {(options: any, depth?: number, colors?: boolean) => object}
 */
function fromPositional(options, depth, colors) {
  return {
    ...(depth !== undefined && { depth }),
    ...(colors !== undefined && { colors }),
    ...(typeof options === 'boolean' ? { showHidden: options } : options),
  };
}

/**
 * @param {unknown} value
 * @param {any} [options]
 * @param {any[]} positional
 * @returns {string}
 */
function inspect(value, options, ...positional) {
  const isPositional = positional.length > 0 || typeof options === 'boolean';
  return new Printer(isPositional ? fromPositional(options, ...positional) : options, inspect).show(value, 0);
}
inspect.custom = kInspect;

Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaultOptions,
  set(options) {
    validateObject(options, 'options');
    Object.assign(defaultOptions, options);
  },
});
for (const part of ['colors', 'styles']) {
  Object.defineProperty(inspect, part, {
    enumerable: true,
    configurable: true,
    get: () => theme[part],
    set(replacement) {
      theme[part] = replacement;
    },
  });
}

/** @param {unknown[]} args */
function format(...args) {
  return formatArguments(args, undefined, inspect);
}

/**
 * @param {object} inspectOptions
 * @param {unknown[]} args
 */
function formatWithOptions(inspectOptions, ...args) {
  validateObject(inspectOptions, 'inspectOptions', { allowArray: true });
  return formatArguments(args, inspectOptions, inspect);
}

module.exports = { format, formatWithOptions, getStringWidth, inspect, kInspect, stripVTControlCharacters };
