// Runs a chain of resolve or load hooks, newest first, and checks what each gives back.
'use strict';

const { ERR_INVALID_ARG_VALUE, ERR_INVALID_RETURN_VALUE } = require('internal/errors');
const { ERR_INVALID_RETURN_PROPERTY_VALUE } = require('internal/modules/errors');
const { isAnyArrayBuffer } = require('internal/util/types');
const { isGiven } = require('internal/validators');

/** @typedef {{ hook: Function, label: string }} Link */
/** @typedef {(subject: string, context: any) => any} Step */
/**
 * How synchronous and asynchronous hooks differ.
 * @typedef {object} Style
 * @property {(result: any, check: (result: any) => any) => any} settle
 * @property {(label: string, result: any) => Error} incomplete
 * @property {(step: Step, label: string) => Step} [wrapNext]
 */

/** @param {unknown} source */
const isSource = (source) => typeof source === 'string' || ArrayBuffer.isView(source) || isAnyArrayBuffer(source);

/** @param {unknown} conditions */
function checkConditions(conditions) {
  if (conditions !== undefined && !Array.isArray(conditions))
    throw ERR_INVALID_ARG_VALUE('context.conditions', conditions, 'expected an array');
}

/** @type {(result: any, label: string) => void} */
function checkResolved({ url, format, importAttributes }, label) {
  if (typeof url !== 'string') throw ERR_INVALID_RETURN_PROPERTY_VALUE('a URL string', label, 'url', url);
  if (isGiven(format) && typeof format !== 'string')
    throw ERR_INVALID_RETURN_PROPERTY_VALUE('a string', label, 'format', format);
  if (importAttributes !== undefined && Object(importAttributes) !== importAttributes) {
    throw ERR_INVALID_RETURN_PROPERTY_VALUE('an object', label, 'importAttributes', importAttributes);
  }
}

/** @type {(result: any, label: string) => void} */
function checkLoaded({ format, source }, label) {
  if (isGiven(format) && typeof format !== 'string')
    throw ERR_INVALID_RETURN_PROPERTY_VALUE('a string', label, 'format', format);
  if (isSource(source) || (!isGiven(source) && /^(builtin|addon|commonjs)/.test(format))) return;
  throw ERR_INVALID_RETURN_PROPERTY_VALUE('a string, an ArrayBuffer, or a TypedArray', label, 'source', source);
}

/**
 * @param {Link[]} links oldest first
 * @param {Step} last what the oldest hook's next function does
 * @param {string} subject a specifier or a URL
 * @param {object} context shared by the chain: what a hook passes on is merged into it
 * @param {Style} style
 */
function runChain(links, last, subject, context, { settle, incomplete, wrapNext = (step) => step }) {
  let isComplete = false;
  /** @type {(index: number) => Step} */
  const stepAt = (index) => (given, overrides) => {
    Object.assign(context, overrides);
    if (index < 0) {
      isComplete = true;
      return last(given, context);
    }
    const { hook, label } = links[index];
    return settle(hook(given, context, wrapNext(stepAt(index - 1), label)), (result) => {
      if (typeof result !== 'object' || result === null) throw ERR_INVALID_RETURN_VALUE('an object', label, result);
      isComplete ||= result.shortCircuit === true;
      if (!isComplete) throw incomplete(label, result);
      return result;
    });
  };
  return stepAt(links.length - 1)(subject, undefined);
}

module.exports = { checkConditions, checkLoaded, checkResolved, runChain };
