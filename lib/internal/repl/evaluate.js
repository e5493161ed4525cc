// The REPL's default evaluator.
'use strict';

const { defineError } = require('internal/errors');
const { getOption } = require('internal/options');
const { asAsyncBody, compiles, declaredNames, isUnfinished, returningLast } = require('internal/repl/syntax');
const { importWithLoader, registerImporter } = require('internal/modules/referrers');
const { cwdURL } = require('internal/modules/resolver');

const scripts = native('script');

const FROM_WORKING_FOLDER = registerImporter((specifier, attributes, isSource) =>
  importWithLoader(specifier, attributes, isSource, cwdURL()),
);

const ERR_SCRIPT_EXECUTION_INTERRUPTED = defineError(
  'ERR_SCRIPT_EXECUTION_INTERRUPTED',
  Error,
  'Script execution was interrupted by `SIGINT`',
);

/** What an evaluator calls back with when its input is not finished. */
class Recoverable extends SyntaxError {
  /** @param {Error} [err] */
  constructor(err) {
    super();
    this.err = err;
  }
}

/** A value that was thrown, in a form that a callback can tell from none. */
class Thrown {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

/** @typedef {(error: unknown, result?: unknown) => void} Done */

/** @type {(repl: any, source: string, filename: string, breakOnSigint?: boolean) => any} */
function runScript(repl, source, filename, breakOnSigint = false) {
  let script;
  try {
    [script] = scripts.compile(source, filename, 0, 0, FROM_WORKING_FOLDER, undefined, undefined);
  } catch (error) {
    throw require('internal/modules/errors').showSourceLine(error);
  }
  return scripts.run(script, repl.useGlobal ? undefined : repl.context, undefined, breakOnSigint, false);
}

/**
 * An interrupt in the middle of a write would leave the terminal's stream waiting for it, and silent, for good.
 * @param {any} output
 */
function endCutWrite(output) {
  const state = output._writableState;
  if (!output.isTTY || !state?.writing) return;
  state.bufferProcessing = false;
  state.onwrite();
}

/**
 * On a terminal in raw mode, Ctrl+C would be a key press that nothing reads.
 * @type {(repl: any, source: string, filename: string) => any}
 */
function runInterruptibly(repl, source, filename) {
  const breakOnSigint = Boolean(repl.breakEvalOnSigint);
  const wasRaw = breakOnSigint && repl._setRawMode(false);
  try {
    return runScript(repl, source, filename, breakOnSigint);
  } catch (error) {
    if (breakOnSigint && error?.code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') endCutWrite(repl.output);
    throw error;
  } finally {
    if (wasRaw && !repl.closed) repl._setRawMode(true);
  }
}

/**
 * Whether a name is a variable of the global scope.
 * @type {(repl: any, name: string) => boolean}
 */
function isVariable(repl, name) {
  if (!compiles(`let ${name}`)) return false;
  try {
    runScript(repl, name, '');
    return true;
  } catch {
    return false;
  }
}

/**
 * Runs source that awaits in a function, whose variables then show through accessors on the global object.
 * @type {(repl: any, source: string, filename: string, done: Done) => void}
 */
function runAwaiting(repl, source, filename, done) {
  const names = declaredNames(source);
  const globals = runScript(repl, 'this', '');
  const taken = names.find((name) => !(name in globals) && isVariable(repl, name));
  if (taken !== undefined) throw new SyntaxError(`Identifier '${taken}' has already been declared`);
  const exposed = names.map((name) => `arguments[0]('${name}', () => ${name}, ($${name}) => { ${name} = $${name}; });`);
  const strict = repl.isStrict ? "'use strict';" : '';
  const start = runInterruptibly(
    repl,
    `(async function () {${strict}${exposed.join('')}${returningLast(source)}\n})`,
    filename,
  );
  /** @type {(name: string, get: () => unknown, set: (value: unknown) => void) => void} */
  const expose = (name, get, set) =>
    void Reflect.defineProperty(repl.context, name, { get, set, enumerable: true, configurable: true });
  const interruption = new Promise((_, reject) => {
    repl._interrupt = () => reject(ERR_SCRIPT_EXECUTION_INTERRUPTED());
  });
  Promise.race([start.call(globals, expose), interruption]).then(
    (result) => done(null, result),
    (error) => done(new Thrown(error)),
  );
}

/**
 * The ways to read some input, best first: braces at the start are an object if they can be.
 * @param {string} input
 */
const readingsOf = (input) => (/^\s*\{/.test(input) && !/;\s*$/.test(input) ? [`(${input.trim()}\n)`, input] : [input]);

/** @param {string} input */
const mayAwait = (input) => /\bawait\b/.test(input) && getOption('--experimental-repl-await', true);

/** @param {string} input that does not compile */
function needsMore(input) {
  const opening = mayAwait(input) ? 'async () => {' : '';
  return (
    isUnfinished(opening + input) ||
    (/^\s*\{/.test(input) && !compiles(`(${input})`) && isUnfinished(`${opening}(${input}`))
  );
}

/** @type {(repl: any, input: string, filename: string, done: Done) => void} */
function evaluate(repl, input, filename, done) {
  if (input.trim() === '') return done(null);
  const readings = readingsOf(input);
  let result;
  try {
    const awaiting = mayAwait(input) && readings.find((source) => compiles(asAsyncBody(source)));
    // A script reads `await (x)` as a call. A static block refuses every await that is outside a function.
    if (awaiting && !compiles(`(class { static { ${awaiting}\n} })`))
      return runAwaiting(repl, awaiting, filename, done);
    const source = readings.find(compiles);
    if (source === undefined && needsMore(input)) return done(new Recoverable());
    result = runInterruptibly(repl, (repl.isStrict ? "'use strict'; void 0; " : '') + (source ?? input), filename);
  } catch (error) {
    return done(new Thrown(error));
  }
  done(null, result);
}

module.exports = { evaluate, isVariable, Recoverable, runScript, Thrown };
