// How inspect shows an error: its stack under its real class, and the properties that the stack does not tell.
'use strict';

const { indentLines } = require('internal/util/inspect/layout');
const { title } = require('internal/util/inspect/naming');
const { collapseRepeats, collapseShared, paintFrame } = require('internal/util/inspect/frames');
const { isError } = require('internal/util/slots');

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */

const { toString: errorToString } = Error.prototype;
const { toString: objectToString } = Object.prototype;
const FIRST_FRAME = '\n    at';
const UNREADABLE = Symbol('unreadable');

/** @type {(error: any, key: string) => any} */
function read(error, key) {
  try {
    return error[key];
  } catch {
    return UNREADABLE;
  }
}

/** @type {(printer: Printer, error: object) => string | undefined} */
function stackOf(printer, error) {
  const stack = read(error, 'stack');
  if (typeof stack === 'string' && stack !== '') return stack;
  let header;
  try {
    header = errorToString.call(error);
  } catch {
    return undefined;
  }
  if (!stack || stack === UNREADABLE) return header;
  printer.ancestors.push(error);
  const shown = printer.showNested(stack, 0, 4);
  printer.ancestors.pop();
  return `${header}\n    ${shown}`;
}

/**
 * Makes a stack begin with the error's class, where its name hides that.
 * @type {(stack: string, errorName: any, name: string | null, tag: string) => string}
 */
function revealClass(stack, errorName, name, tag) {
  const claimed = String(errorName);
  if (name === null) {
    const stated = /^([A-Z][\w ()[\]-]+)(?::|\n {4}at)|^([\w-]*Error)$/.exec(stack);
    const real = title(null, tag, stated?.[1] ?? stated?.[2] ?? 'Error');
    if (!real.includes(claimed)) return stack.replace(claimed, () => `${real} [${claimed}]`);
    return stated ? stack.replace(claimed, () => real) : `${real}: ${stack}`;
  }
  const real = title(name, tag, 'Error');
  if (typeof errorName !== 'string') return stack.replace(claimed, () => `${claimed} [${real}]`);
  const opensStack = stack.startsWith(claimed) && ':\n'.includes(stack.charAt(claimed.length));
  if (!opensStack || !claimed.endsWith('Error')) return stack;
  return (real.includes(claimed) ? real : `${real} [${claimed}]`) + stack.slice(claimed.length);
}

/** @type {(printer: Printer, error: object, text: string) => string[]} */
function framesOf(printer, error, text) {
  const frames = text.split('\n');
  const cause = read(error, 'cause');
  const causeStack = (isError(cause) && stackOf(printer, cause)) || '';
  const start = causeStack.indexOf(FIRST_FRAME);
  if (start !== -1) collapseShared(printer, frames, causeStack.slice(start + 1).split('\n'));
  const kept = collapseRepeats(printer, frames);
  return printer.colors ? kept.map((frame) => paintFrame(printer, frame)) : kept;
}

/** @type {(printer: Printer, error: object, name: string | null, tag: string) => { text: string, stack: string }} */
function errorHeading(printer, error, name, tag) {
  const stack = stackOf(printer, error);
  if (stack === undefined) return { text: objectToString.call(error), stack: '' };
  const errorName = read(error, 'name');
  const named = revealClass(stack, errorName === UNREADABLE ? 'Error' : (errorName ?? 'Error'), name, tag);
  // The message may itself hold something that looks like a frame.
  const message = read(error, 'message');
  const messageAt = typeof message === 'string' ? named.indexOf(message) : -1;
  const framesAt = named.indexOf(FIRST_FRAME, messageAt > 0 ? messageAt + message.length : 0) + 1;
  const text =
    framesAt === 0
      ? `[${named}]`
      : named.slice(0, framesAt) + framesOf(printer, error, named.slice(framesAt)).join('\n');
  return { text: indentLines(text, printer.indent), stack };
}

/** @type {(error: any, own: (string | symbol)[], stack: string, showHidden: boolean) => (string | symbol)[]} */
function errorKeys(error, own, stack, showHidden) {
  const addsNothing = (/** @type {string | symbol} */ key) => {
    if (key !== 'name' && key !== 'message') return key === 'stack';
    const value = read(error, key);
    return value !== UNREADABLE && (typeof value !== 'string' || stack.includes(value));
  };
  const keys = new Set(showHidden ? own : own.filter((key) => !addsNothing(key)));
  if (Object.hasOwn(error, 'cause')) keys.add('cause');
  if (Object.hasOwn(error, 'errors') && Array.isArray(read(error, 'errors'))) keys.add('errors');
  if (Object.hasOwn(error, 'suppressed') && Object.hasOwn(error, 'error')) keys.add('error').add('suppressed');
  return [...keys];
}

module.exports = { errorHeading, errorKeys };
