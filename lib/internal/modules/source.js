// Reads and compiles the source of a program's modules.
'use strict';

const { patchedFs } = require('internal/modules/builtins');
const { compileWithCache, readModule } = require('internal/modules/code_cache');
const { getOption } = require('internal/options');

const { compile } = native('module');
const { compileFunction } = native('script');

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
/** @type {object[]} */
const NO_SCOPES = [];

// What V8 says when a script holds the syntax of a module.
const MODULE_SYNTAX =
  /^(Cannot use import statement outside|Unexpected token 'export'|Cannot use 'import.meta' outside)/;

/** Told of each module that names a source map, while source maps are on. */
const sourceMaps = {
  /** @type {((name: string, source: string, mapURL: string) => void) | undefined} */
  note: undefined,
};

/** Told of each file that is read, under --watch. */
const reads = {
  /** @type {((filename: string) => void) | undefined} */
  note: undefined,
};

/** @param {string} text */
const stripBOM = (text) => (text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);

/**
 * @param {string} filename
 * @returns {string}
 */
function readSource(filename) {
  reads.note?.(filename);
  const fs = patchedFs();
  return fs === undefined ? readModule(filename) : fs.readFileSync(filename, 'utf8');
}

/**
 * The text of a source that may be bytes.
 * @param {any} source
 * @returns {string}
 */
function textOf(source) {
  if (typeof source === 'string') return stripBOM(source);
  return new (require('internal/encoding/text').TextDecoder)().decode(source);
}

/** @typedef {(source: string, name: string, code: Uint8Array | undefined) => any[]} Compile */

/** @type {Compile} */
const asFunction = (source, name, code) =>
  compileFunction(source, name, 0, 0, undefined, code, undefined, PARAMETERS, NO_SCOPES);

/** @type {Compile} */
const asModule = (source, name, code) => compile(source, name, 0, 0, undefined, code, undefined);

/**
 * @param {string} source
 * @param {string} filename
 * @returns {Function}
 */
function compileCommonJS(source, filename) {
  const compiled = compileWithCache(stripBOM(source), filename, 'commonjs', asFunction);
  if (compiled[2]) sourceMaps.note?.(filename, source, compiled[2]);
  return compiled[0];
}

/**
 * @param {string} source
 * @param {string} url
 * @returns {object} its handle
 */
function compileModule(source, url) {
  const compiled = compileWithCache(source, url, 'module', asModule);
  if (compiled[2]) sourceMaps.note?.(url, source, compiled[2]);
  return compiled[0];
}

/**
 * Whether source that failed to compile as CommonJS is an ES module.
 * @param {Error} error
 * @param {string} source
 */
function failsAsModuleSyntax(error, source) {
  if (error?.name !== 'SyntaxError') return false;
  if (MODULE_SYNTAX.test(error.message)) return true;
  try {
    return Boolean(asModule(source, '', undefined));
  } catch {
    return false;
  }
}

/**
 * Compiles a CommonJS module. If it may be either kind, returns undefined for an ES module.
 * @param {string} source
 * @param {string} filename
 * @param {boolean} mayBeModule
 * @returns {Function | undefined}
 */
function compileUnlessModule(source, filename, mayBeModule) {
  try {
    return compileCommonJS(source, filename);
  } catch (error) {
    if (mayBeModule && detectsModules() && failsAsModuleSyntax(error, source)) return undefined;
    if (MODULE_SYNTAX.test(error.message)) warnOfModuleSyntax(filename);
    throw require('internal/modules/errors').showSourceLine(error);
  }
}

const detectsModules = () => getOption('--experimental-detect-module', true);

/** @param {string} filename */
function warnOfModuleSyntax(filename) {
  const warning = new Error(
    `Failed to load the ES module: ${filename}. ` +
      'Make sure to set "type": "module" in the nearest package.json file or use the .mjs extension.',
  );
  // At once, since the error that follows usually ends the program.
  process.emit('warning', Object.assign(warning, { name: 'Warning' }));
}

/**
 * Parses a JSON module.
 * @param {string} source
 * @param {string} name
 */
function parseJSON(source, name) {
  try {
    return JSON.parse(stripBOM(source));
  } catch (error) {
    require('internal/modules/errors').rewordError(error, `${name}: ${error.message}`);
    throw error;
  }
}

module.exports = {
  compileModule,
  compileUnlessModule,
  detectsModules,
  failsAsModuleSyntax,
  parseJSON,
  reads,
  readSource,
  sourceMaps,
  stripBOM,
  textOf,
};
