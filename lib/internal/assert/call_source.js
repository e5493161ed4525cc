// Finds the text of the call that failed, for the message of assert.ok.
'use strict';

const { locate } = native('engine');

// The chain of names and subscripts that ends a text, such as `assert.strict.` or `assert['ok']`.
const CALLEE_SO_FAR = /(?:[\w$#\x80-\uffff]+|\[[^[\]]*\])$|\s*\??\.\s*$/;
const TOKEN = /(["'`])(?:\\.|(?!\1).)*\1|\/\*.*?\*\/|(?<=[(,=:!&|?]\s*)\/(?:\\.|\[.*?\]|[^/])+\/|[();]/g;
const MAX_CALLEE_LENGTH = 200;

/** @type {(line: string, column: number) => number} */
function startOfCallee(line, column) {
  let start = column;
  for (;;) {
    const piece = CALLEE_SO_FAR.exec(line.slice(Math.max(start - MAX_CALLEE_LENGTH, 0), start));
    if (piece === null) return start;
    start -= piece[0].length;
  }
}

/** @type {(line: string, column: number) => number} */
function endOfCall(line, column) {
  let depth = 0;
  for (const { 0: token, index } of line.slice(column).matchAll(TOKEN)) {
    if (token === ';' && depth === 0) return column + index;
    if (token === '(') depth++;
    if (token === ')' && --depth <= 0) return column + index + 1;
  }
  return line.length;
}

/**
 * The call of a function that is now running, as far as it goes on its first line.
 * @param {Function} callee
 */
function sourceOfCallTo(callee) {
  const probe = {};
  const limit = Error.stackTraceLimit;
  Reflect.set(Error, 'stackTraceLimit', 1);
  Error.captureStackTrace(probe, callee);
  Reflect.set(Error, 'stackTraceLimit', limit);
  const [file, , column, , line] = locate(probe) ?? [];
  if (!line || file?.startsWith('node:')) return undefined;
  const call = line.slice(startOfCallee(line, column), endOfCall(line, column)).replace(/^\s*(?:\??\.)?/, '');
  return call.replace(/[\x00-\x08\x0b\x0c\x0e-\x1f]/g, (control) => JSON.stringify(control).slice(1, -1));
}

module.exports = { sourceOfCallTo };
