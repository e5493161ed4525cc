// node:vm.
'use strict';

const { defineLazyExports } = require('internal/lazy');
const { getOption } = require('internal/options');
const contexts = require('internal/vm/context');
const { USE_MAIN_CONTEXT_DEFAULT_LOADER } = require('internal/vm/import');
const { compileFunction, kParsingContext, Script } = require('internal/vm/script');

const { createContext, DONT_CONTEXTIFY, isContext, measureMemory } = contexts;

/** @param {any} options or a file name */
const asOptions = (options) => (typeof options === 'string' ? { filename: options } : { ...options });

/** @type {(code: string, options?: any) => Script} */
function createScript(code, options) {
  return new Script(code, options);
}

/** @type {(code: string, contextifiedObject: object, options?: any) => unknown} */
function runInContext(code, contextifiedObject, options) {
  contexts.validateContext(contextifiedObject);
  const all = { ...asOptions(options), [kParsingContext]: contextifiedObject };
  return new Script(code, all).runInContext(contextifiedObject, all);
}

/** @type {(code: string, contextObject?: any, options?: any) => unknown} */
function runInNewContext(code, contextObject = {}, options = undefined) {
  return runInContext(code, contexts.makeContext(contextObject, asOptions(options), true), options);
}

/** @type {(code: string, options?: any) => unknown} */
function runInThisContext(code, options) {
  const all = typeof options === 'string' ? asOptions(options) : options;
  return new Script(code, all).runInThisContext(all);
}

module.exports = {
  Script,
  compileFunction,
  constants: Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY }),
  createContext,
  createScript,
  isContext,
  measureMemory,
  runInContext,
  runInNewContext,
  runInThisContext,
};

if (getOption('--experimental-vm-modules')) {
  defineLazyExports(module.exports, 'internal/vm/module', ['Module', 'SourceTextModule', 'SyntheticModule']);
}
