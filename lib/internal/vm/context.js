// Making a context, and telling one from other objects.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { getOption } = require('internal/options');
const { warnExperimental } = require('internal/util/deprecate');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('internal/validators');
const { importerId } = require('internal/vm/import');

const natives = native('context');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/** @param {object} object */
function isContext(object) {
  validateObject(object, 'object', { allowArray: true });
  return natives.isContext(object);
}

/** @param {object} object */
function validateContext(object) {
  if (!isContext(object)) throw ERR_INVALID_ARG_TYPE('contextifiedObject', 'vm.Context', object);
}

/**
 * Reads the options of a context, which runInNewContext spells with a prefix.
 * @param {any} options
 * @param {boolean} prefixed
 */
function readContextOptions(options, prefixed) {
  const spell = (/** @type {string} */ name) => (prefixed ? `context${name[0].toUpperCase()}${name.slice(1)}` : name);
  for (const name of [spell('name'), spell('origin')]) {
    if (options[name] !== undefined) validateString(options[name], `options.${name}`);
  }
  const generation = spell('codeGeneration');
  const { [generation]: allowed = {}, microtaskMode, importModuleDynamically } = options;
  validateObject(allowed, `options.${generation}`);
  const { strings = true, wasm = true } = allowed;
  validateBoolean(strings, `options.${generation}.strings`);
  validateBoolean(wasm, `options.${generation}.wasm`);
  if (prefixed && microtaskMode !== undefined) validateString(microtaskMode, 'options.microtaskMode');
  validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  return { strings, wasm, ownMicrotasks: microtaskMode !== undefined, importModuleDynamically };
}

/** @type {(sandbox: any, options: any, prefixed: boolean) => object} */
function makeContext(sandbox, options, prefixed) {
  if (sandbox !== DONT_CONTEXTIFY && isContext(sandbox)) return sandbox;
  validateObject(options, 'options');
  const { strings, wasm, ownMicrotasks, importModuleDynamically } = readContextOptions(options, prefixed);
  const global = natives.create(sandbox, strings, wasm, ownMicrotasks);
  const context = sandbox === DONT_CONTEXTIFY ? global : sandbox;
  const protoMode = getOption('--disable-proto');
  if (protoMode) require('internal/process/flag_effects').disableProto(protoMode, natives.objectPrototype(global));
  importerId(importModuleDynamically, () => context, global);
  return context;
}

/** @type {(contextObject?: any, options?: object) => object} */
function createContext(contextObject = {}, options = {}) {
  return makeContext(contextObject, options, false);
}

/** @param {any} [options] */
function measureMemory(options = {}) {
  warnExperimental('vm.measureMemory');
  validateObject(options, 'options');
  const { mode = 'summary', execution = 'default' } = options;
  validateOneOf(mode, 'options.mode', ['summary', 'detailed']);
  validateOneOf(execution, 'options.execution', ['default', 'eager']);
  return natives.measure(mode === 'detailed', execution === 'eager');
}

module.exports = { DONT_CONTEXTIFY, createContext, isContext, makeContext, measureMemory, validateContext };
