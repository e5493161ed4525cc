// Runs source that has no file: -e, -p and standard input.
'use strict';

const { builtinModules, loadBuiltin } = require('internal/modules/builtins');
const { Module, makeRequire } = require('internal/modules/cjs/load');
const { hasImports } = require('internal/modules/main');
const { stripsTypes } = require('internal/modules/resolver');
const { detectsModules, failsAsModuleSyntax } = require('internal/modules/source');
const { getOption } = require('internal/options');
const { defineLazy } = require('internal/lazy');
const { join } = require('path');

const scripts = native('script');

const entry = () => require('internal/modules/esm/entry');
const errors = () => require('internal/modules/errors');

/**
 * Lets code name the builtin modules without requiring them.
 * @param {object} target a global object
 */
function exposeBuiltins(target) {
  for (const name of builtinModules) {
    if (/^[a-z][a-z_\d]*$/.test(name) && !(name in target)) defineLazy(target, name, () => loadBuiltin(name), false);
  }
}

/** @param {string} name */
function pathInCwd(name) {
  try {
    return join(process.cwd(), name);
  } catch {
    return join(process.execPath, '..', name);
  }
}

/**
 * Compiles a script, or returns the source of an ES module.
 * @param {string} source
 * @param {string} name
 * @param {string | undefined} type
 * @returns {object | string}
 */
function prepare(source, name, type) {
  if (type?.endsWith('typescript')) {
    const plain = require('internal/modules/typescript').transpileModule(source, name, type);
    return prepare(plain.source, name, plain.format ?? 'javascript');
  }
  if (type === 'module') return source;
  try {
    return scripts.compile(source, name, 0, 0, undefined, undefined, undefined)[0];
  } catch (error) {
    if (type !== 'commonjs' && detectsModules() && failsAsModuleSyntax(error, source) && isJavaScript(source))
      return source;
    if (type === undefined && stripsTypes()) return prepareTypeScript(source, name, error);
    throw errors().showSourceLine(error);
  }
}

/** @param {string} source of an ES module */
function isJavaScript(source) {
  return !stripsTypes() || failsAsModuleSyntax(new SyntaxError(), source);
}

/** @type {(source: string, name: string, error: Error) => object | string} */
function prepareTypeScript(source, name, error) {
  try {
    return prepare(source, name, 'typescript');
  } catch {
    if (detectsModules() && failsAsModuleSyntax(error, source)) return source;
    throw errors().showSourceLine(error);
  }
}

/** @type {(script: object, name: string, print: boolean) => void} */
function runScript(script, name, print) {
  const module = new Module(name);
  module.filename = pathInCwd(name);
  module.paths = Module._nodeModulePaths(pathInCwd('.'));
  const locals = { module, exports: module.exports, require: makeRequire(module), __filename: name, __dirname: '.' };
  Object.assign(globalThis, locals);
  const result = scripts.run(script, undefined);
  // At exit, so that a promise shows how it settled.
  if (print) process.once('exit', () => require('console').log(result));
}

/** @type {(source: string, name: string, print: boolean) => void} */
function evaluate(source, name, print) {
  if (name !== '[worker eval]') exposeBuiltins(globalThis);
  // Here the name is the module's, which has all that the global has.
  if (name === '[eval]' && /(?<![\w.:'"])crypto\b/.test(source))
    defineLazy(globalThis, 'crypto', () => loadBuiltin('crypto'), false);
  const program = prepare(source, name, getOption('--input-type') || undefined);
  if (typeof program === 'string') {
    if (print) throw errors().ERR_EVAL_ESM_CANNOT_PRINT();
    entry().runSource(program, pathInCwd('[eval1]'));
  } else if (hasImports()) {
    entry().runAfterImports(() => runScript(program, name, print));
  } else {
    runScript(program, name, print);
  }
}

module.exports = { evaluate, exposeBuiltins };
