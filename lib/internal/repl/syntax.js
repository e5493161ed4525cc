// What the REPL needs to know about its input. There is no parser here: V8 answers by compiling variants of the text.
'use strict';

const scripts = native('script');

const IDENTIFIER = /[\p{ID_Start}$_][\p{ID_Continue}$]*/gu;
// After a line break these continue the statement before them.
const CONTINUATION = /^\s*(?:[-+*/([`.,?]|in\b|instanceof\b)/;
const DECLARATION = /^\s*(?:async\s+function|function|class|let)\b/;

/**
 * The message and place of a script's syntax error, or '' if it has none.
 * @param {string} source
 */
function complaintOf(source) {
  try {
    scripts.compile(source, '', 0, 0, undefined, undefined, undefined);
    return '';
  } catch (error) {
    const [, line, column] = native('engine').locate(error) ?? [];
    return `${error.message} ${line}:${column}`;
  }
}

/** @param {string} body */
const asAsyncBody = (body) => `(async () => {${body}\n})`;

/** @param {string} source */
const compiles = (source) => complaintOf(source) === '';

/**
 * Whether more input could make a script valid.
 * @param {string} source
 */
function isUnfinished(source) {
  const complaint = complaintOf(source);
  if (/^(Unexpected end of input|Unterminated template)/.test(complaint)) return true;
  const closers = [')', '}', '*/', ...(source.endsWith('\\\n') ? ['"', "'"] : [])];
  return complaint !== '' && closers.some((closer) => complaintOf(source + closer) !== complaint);
}

/** @param {string} source */
const identifiersOf = (source) => new Set(source.match(IDENTIFIER));

/**
 * The names that a function's body declares: those that cannot be declared again.
 * @param {string} body
 */
function declaredNames(body) {
  const isDeclared = (/** @type {string} */ name) =>
    complaintOf(asAsyncBody(`${body}\n;let ${name}`)).includes('already been declared');
  return [...identifiersOf(body)].filter(isDeclared);
}

/**
 * Makes a function's body return its last statement, if that is an expression.
 * @param {string} source
 */
function returningLast(source) {
  const body = source.replace(/(?<![\s;])[\s;]+$/, '');
  for (const { index } of body.matchAll(/^|(?<=[;}\n])/g)) {
    const [before, last] = [body.slice(0, index), body.slice(index)];
    const continues =
      index > 0 && (last.trimStart().startsWith('{') || (!/;\s*$/.test(before) && CONTINUATION.test(last)));
    const rewritten = `${before};return (${last}\n)`;
    if (!continues && !DECLARATION.test(last) && compiles(asAsyncBody(rewritten)) && compiles(asAsyncBody(before)))
      return rewritten;
  }
  return source;
}

module.exports = { asAsyncBody, compiles, declaredNames, identifiersOf, isUnfinished, returningLast };
