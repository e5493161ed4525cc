// vm.Script and vm.compileFunction.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const validators = require('internal/validators');
const { isContext, makeContext, validateContext } = require('internal/vm/context');
const { importerId } = require('internal/vm/import');

const { validateArray, validateBoolean, validateBuffer, validateInt32, validateObject, validateString } = validators;
const natives = native('script');

/** @type {(error: unknown, location?: any) => unknown} */
const showSourceLine = (error, location) => require('internal/modules/errors').showSourceLine(error, location);

/**
 * The options that say where source came from.
 * @param {any} options
 * @param {string} defaultFilename
 */
function readOrigin(options, defaultFilename) {
  validateObject(options, 'options');
  const {
    filename = defaultFilename,
    lineOffset = 0,
    columnOffset = 0,
    cachedData,
    produceCachedData = false,
  } = options;
  validateString(filename, 'options.filename');
  validateInt32(lineOffset, 'options.lineOffset');
  validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined) validateBuffer(cachedData, 'options.cachedData');
  validateBoolean(produceCachedData, 'options.produceCachedData');
  return { place: [filename, lineOffset | 0, columnOffset | 0], cachedData, produceCachedData };
}

/** @type {(compile: Function, ...args: unknown[]) => any[]} */
function compileShowingSource(compile, ...args) {
  try {
    return compile(...args);
  } catch (error) {
    throw showSourceLine(error);
  }
}

/** @type {(target: any, rejected: boolean | undefined, produced: Uint8Array | false) => void} */
function reportCache(target, rejected, produced) {
  if (rejected !== undefined) target.cachedDataRejected = rejected;
  else if (produced !== false)
    Object.assign(target, { cachedData: produced, cachedDataProduced: produced !== undefined });
}

/** The context that a syntax error should belong to. */
const kParsingContext = Symbol('parsingContext');

class Script {
  #handle;

  /**
   * @param {string} code
   * @param {any} [options]
   */
  constructor(code, options = {}) {
    const source = `${code}`;
    const given = typeof options === 'string' ? { filename: options } : options;
    const { place, cachedData, produceCachedData } = readOrigin(given, 'evalmachine.<anonymous>');
    const id = importerId(given.importModuleDynamically, () => this);
    const [handle, rejected, sourceMapURL, sourceURL] = compileShowingSource(
      natives.compile,
      source,
      ...place,
      id,
      cachedData,
      given[kParsingContext],
    );
    this.#handle = handle;
    reportCache(this, rejected, produceCachedData && natives.codeCache(handle));
    this.sourceURL = sourceURL;
    this.sourceMapURL = sourceMapURL;
  }

  /** @type {(context: object | undefined, options?: any) => unknown} */
  #run(context, options = {}) {
    validateObject(options, 'options');
    const { timeout, displayErrors = true, breakOnSigint = false } = options;
    if (timeout !== undefined) validators.validateUint32(timeout, 'options.timeout', true);
    validateBoolean(displayErrors, 'options.displayErrors');
    validateBoolean(breakOnSigint, 'options.breakOnSigint');
    return natives.run(this.#handle, context, timeout, breakOnSigint, displayErrors && showSourceLine);
  }

  /** @param {object} [options] */
  runInThisContext(options) {
    if (!(#handle in this)) throw new TypeError('Illegal invocation');
    return this.#run(undefined, options);
  }

  /** @type {(contextifiedObject: object, options?: object) => unknown} */
  runInContext(contextifiedObject, options) {
    validateContext(contextifiedObject);
    return this.#run(contextifiedObject, options);
  }

  /** @type {(contextObject?: any, options?: object) => unknown} */
  runInNewContext(contextObject = {}, options = undefined) {
    return this.runInContext(makeContext(contextObject, options ?? {}, true), options);
  }

  createCachedData() {
    return natives.codeCache(this.#handle);
  }
}

/** @type {(list: any, name: string, check: (item: any, name: string) => void) => void} */
function validateEach(list, name, check) {
  validateArray(list, name);
  for (const [i, item] of list.entries()) check(item, `${name}[${i}]`);
}

/** @type {(code: string, params?: string[], options?: any) => Function} */
function compileFunction(code, params = [], options = {}) {
  validateString(code, 'code');
  validateEach(params, 'params', validateString);
  const { place, cachedData, produceCachedData } = readOrigin(options, '');
  const { parsingContext, contextExtensions = [] } = options;
  const isObject = typeof parsingContext === 'object' && parsingContext !== null;
  if (parsingContext !== undefined && !(isObject && isContext(parsingContext))) {
    throw ERR_INVALID_ARG_TYPE('options.parsingContext', 'Context', parsingContext);
  }
  validateEach(contextExtensions, 'options.contextExtensions', validateObject);
  const id = importerId(options.importModuleDynamically, () => compiled);
  const [compiled, rejected, sourceMapURL] = compileShowingSource(
    natives.compileFunction,
    code,
    ...place,
    id,
    cachedData,
    parsingContext,
    params,
    contextExtensions,
  );
  reportCache(compiled, rejected, produceCachedData && natives.codeCache(compiled));
  if (sourceMapURL !== undefined) compiled.sourceMapURL = sourceMapURL;
  return compiled;
}

module.exports = { Script, compileFunction, kParsingContext };
