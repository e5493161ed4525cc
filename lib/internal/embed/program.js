// The program of an embedded runtime, which has no entry point: Go evaluates and imports its parts.
'use strict';

const { registerBuiltin } = require('internal/modules/builtins');
const { Module, makeRequire } = require('internal/modules/cjs/load');
const { preload } = require('internal/modules/main');
const { setFatalReporter } = require('internal/tasks/uncaught');
const { join } = require('path');

const scripts = native('script');

const SCRIPT_NAME = '[eval]';

/** @param {(error: unknown) => void} onFatal */
function start(onFatal) {
  require('internal/process/setup').prepare();
  setFatalReporter((error) => onFatal(error));
  preload();
  const parent = new Module(SCRIPT_NAME);
  parent.filename = join(process.cwd(), SCRIPT_NAME);
  parent.paths = Module._nodeModulePaths(process.cwd());
  Object.defineProperty(globalThis, 'require', { value: makeRequire(parent), writable: true, configurable: true });
}

/** @param {string} source */
function evaluate(source) {
  const [script] = scripts.compile(source, SCRIPT_NAME, 0, 0, undefined, undefined, undefined);
  return scripts.run(script, undefined);
}

/** @param {string} specifier */
function importModule(specifier) {
  return evaluate('(specifier) => import(specifier)')(specifier);
}

/** @type {(name: string, exported: unknown) => void} */
function registerModule(name, exported) {
  registerBuiltin(name, () => exported);
}

module.exports = { evaluate, importModule, registerModule, start };
