// The REPL as the whole program.
'use strict';

const main = require('internal/modules/main');
const { getOption } = require('internal/options');
const { kStandalone } = require('internal/repl/server');
const { inspect } = require('internal/util/inspect');
const repl = require('repl');

const DEFAULT_HISTORY_SIZE = 1000;
const INVALID_ARGUMENT = 9;

function open() {
  const { env } = process;
  // Programs that drive the REPL through a pipe wait for Node's greeting.
  const name = process.stdout.isTTY ? `nodus v${process.versions.nodus}, for Node.js` : 'Node.js';
  process.stdout.write(`Welcome to ${name} ${process.version}.\nType ".help" for more information.\n`);
  repl.repl = repl.start({
    [kStandalone]: true,
    breakEvalOnSigint: true,
    historySize: Number(env.NODE_REPL_HISTORY_SIZE) > 0 ? Number(env.NODE_REPL_HISTORY_SIZE) : DEFAULT_HISTORY_SIZE,
    replMode: env.NODE_REPL_MODE?.trim().toLowerCase() === 'strict' ? repl.REPL_MODE_STRICT : undefined,
    terminal: Number.parseInt(env.NODE_NO_READLINE, 10) ? false : undefined,
    useGlobal: true,
  });
  if (repl.repl.terminal) repl.repl.setupHistory(env.NODE_REPL_HISTORY);
  repl.repl.on('exit', () => process.exit());
  Object.defineProperty(inspect, 'replDefaults', {
    configurable: true,
    get: () => repl.writer.options,
    set: (options) => Object.assign(repl.writer.options, options),
  });
  if (getOption('--eval') !== undefined) runEval();
}

/** Runs -e, whose `module` and `require` then give way to the REPL's. */
function runEval() {
  const { module: own, require: ownRequire } = /** @type {any} */ (globalThis);
  main.evalScript(getOption('--eval'), { print: getOption('--print') });
  Object.assign(globalThis, { module: own, require: ownRequire });
}

function start() {
  if (getOption('--input-type')) {
    process.stderr.write('Cannot specify --input-type for REPL\n');
    process.exit(INVALID_ARGUMENT);
  }
  if (main.hasImports()) require('internal/modules/esm/entry').runAfterImports(open);
  else open();
}

module.exports = { start };
