// The REPL as the whole program.
'use strict';

const { getOption } = require('internal/options');
const { kStandalone } = require('internal/repl/server');
const { inspect } = require('internal/util/inspect');
const repl = require('repl');

const DEFAULT_HISTORY_SIZE = 1000;
const INVALID_ARGUMENT = 9;

function open() {
  const { env } = process;
  process.stdout.write(
    `Welcome to nodus v${process.versions.nodus} (Node.js ${process.version}).\nType ".help" for more information.\n`,
  );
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
}

function start() {
  if (getOption('--input-type')) {
    process.stderr.write('Cannot specify --input-type for REPL\n');
    process.exit(INVALID_ARGUMENT);
  }
  const main = require('internal/modules/main');
  const source = getOption('--eval');
  if (source !== undefined) main.evalScript(source, { print: getOption('--print') });
  if (main.hasImports()) require('internal/modules/esm/entry').runAfterImports(open);
  else open();
}

module.exports = { start };
