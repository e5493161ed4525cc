// How the REPL shows what was thrown, and how it catches what its code throws later.
'use strict';

const { AsyncLocalStorage } = require('internal/async_hooks/local_storage');
const { defineError } = require('internal/errors');
const { isNativeError } = require('internal/util/types');

const ERR_INVALID_REPL_INPUT = defineError(
  'ERR_INVALID_REPL_INPUT',
  TypeError,
  'Listeners for `uncaughtException` cannot be used in the REPL',
);

const MAX_LINE = 80;
const IMPORT_MESSAGE = 'Cannot use import statement outside a module';

/** Holds the REPL whose input started the code that is running. */
const origin = new AsyncLocalStorage();
let isCapturing = false;

/** Sends each uncaught error to the REPL that caused it. One that is the whole program gets all. */
function captureErrors() {
  if (isCapturing) return;
  isCapturing = true;
  process.addUncaughtExceptionCaptureCallback((/** @type {unknown} */ error) => {
    const repl = origin.getStore() ?? require('repl').repl;
    return repl?._handleError(error, true);
  });
}

/** @param {string} event */
function refuseListener(event) {
  if (event === 'uncaughtException' && origin.getStore()?.isStandalone === false) throw ERR_INVALID_REPL_INPUT();
}

let guests = 0;

/**
 * A REPL inside a program must not take over that program's uncaught errors.
 * @param {any} repl
 */
function guardProcess(repl) {
  if (guests++ === 0) process.prependListener('newListener', refuseListener);
  repl.once('exit', () => --guests === 0 && process.removeListener('newListener', refuseListener));
}

/**
 * Drops the frames of the REPL itself: the last one of its input, and all below.
 * @param {string} stack
 */
function withoutOwnFrames(stack) {
  const frames = [...stack.matchAll(/\n {4}at (?:async )?REPL\d+:\d+:\d+/g)];
  const cut = frames.at(-1)?.index ?? stack.search(/\n {4}at .*node:internal\/(repl|vm)\//);
  return cut < 0 ? stack : stack.slice(0, cut);
}

/**
 * Splits the quoted source line from the start of a syntax error's stack.
 * @type {(error: any) => string}
 */
function tidy(error) {
  if (!isNativeError(error) || typeof error.stack !== 'string') return '';
  const [heading = '', quoted = ''] = /^(?:REPL\d+:\d+\n(.*\n[ \t]*\^*\n\n))?/.exec(error.stack);
  let stack = withoutOwnFrames(error.stack.slice(heading.length));
  if (error.message === IMPORT_MESSAGE) {
    const message = 'Cannot use import statement inside the REPL; use `await import()`';
    stack = stack.replace(IMPORT_MESSAGE, message);
    Reflect.set(error, 'message', message);
  }
  Reflect.set(error, 'stack', stack);
  return quoted;
}

/** @type {(error: unknown, writer: (value: unknown) => string) => string} */
function describeUncaught(error, writer) {
  const quoted = tidy(error);
  // An error without frames is inspected in brackets.
  const shown = String(writer(error)).replace(isNativeError(error) ? /^\[(.*?)\](?=$| \{)/s : /^()/, '$1');
  const lines = shown.split('\n');
  const at = Math.max(
    lines.findIndex((line) => /^\w*Error\b/.test(line)),
    0,
  );
  lines[at] = (lines[at].length + 'Uncaught '.length > MAX_LINE ? 'Uncaught:\n' : 'Uncaught ') + lines[at];
  return `${quoted}${lines.join('\n').trimEnd()}\n`;
}

module.exports = { captureErrors, describeUncaught, guardProcess, origin };
