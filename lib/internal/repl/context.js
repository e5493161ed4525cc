// The globals that code in a REPL sees.
'use strict';

const { Module, makeRequire } = require('internal/modules/cjs/load');
const { exposeBuiltins } = require('internal/modules/eval');
const { resolve } = require('path');
const vm = require('vm');

/** @type {(target: object, name: string, value: unknown) => void} */
const define = (target, name, value) =>
  void Object.defineProperty(target, name, { value, writable: true, configurable: true });

/** @param {any} output where its console writes */
function separateContext(output) {
  const context = vm.createContext();
  const standard = new Set(
    /** @type {string[]} */ (vm.runInContext('Object.getOwnPropertyNames(globalThis)', context)),
  );
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!standard.has(name)) Object.defineProperty(context, name, Object.getOwnPropertyDescriptor(globalThis, name));
  }
  context.global = context;
  define(context, 'console', new (require('console').Console)(output));
  return context;
}

function folder() {
  try {
    return resolve('.');
  } catch {
    return resolve(process.execPath, '..');
  }
}

/** @param {any} repl */
function createContext(repl) {
  const context = repl.useGlobal ? globalThis : separateContext(repl.output);
  const module = new Module('<repl>');
  module.paths = Module._nodeModulePaths(folder());
  define(context, 'module', module);
  define(context, 'require', makeRequire(module));
  exposeBuiltins(context);
  return context;
}

/**
 * Defines `_` or `_error`, which follows a field of the REPL until the user assigns to it.
 * @type {(repl: any, name: string, field: string) => void}
 */
function defineRecent(repl, name, field) {
  Object.defineProperty(repl.context, name, {
    configurable: true,
    get: () => repl[field],
    set(value) {
      repl.output.write(`Expression assignment to ${name} now disabled.\n`);
      define(repl.context, name, value);
    },
  });
}

module.exports = { createContext, defineRecent };
