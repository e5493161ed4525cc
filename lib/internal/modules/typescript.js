// Runs TypeScript, and module.stripTypeScriptTypes.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { deriveWithCache } = require('internal/modules/code_cache');
const { stripBOM } = require('internal/modules/source');
const { forgetTranspiled, noteTranspiled } = require('internal/modules/source_maps/registry');
const { warnExperimental } = require('internal/util/deprecate');
const { validateObject, validateOneOf, validateString } = require('internal/validators');

const ops = binding('loader');

const errors = () => require('internal/modules/errors');

/** @type {(source: string, name: string, withSourceMap: boolean) => { code: string, sourceMap: string }} */
function transform(source, name, withSourceMap) {
  const { failure, code, sourceMap } = ops.transformTypeScript(source, withSourceMap);
  if (!failure) return { code, sourceMap };
  const { message, line, column, endColumn, lineText } = failure;
  const error = errors().ERR_INVALID_TYPESCRIPT_SYNTAX(message);
  throw errors().showSourceLine(error, [name, line, column, endColumn, lineText]);
}

/**
 * @param {string} source
 * @param {string} name a path or a URL
 * @param {string} format ends in 'typescript'
 * @returns {{ source: string, format: string | undefined }} without a format if only the syntax can tell
 */
function transpileModule(source, name, format) {
  if (name.includes('/node_modules/')) throw errors().ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING(name);
  const original = stripBOM(source);
  forgetTranspiled(name);
  const code = deriveWithCache(original, name, 'typescript', () => transform(original, name, false).code);
  noteTranspiled(name, () => ({
    ...JSON.parse(transform(original, name, true).sourceMap),
    sourcesContent: [original],
  }));
  return { source: code, format: format === 'typescript' ? undefined : format.slice(0, -'-typescript'.length) };
}

/**
 * @param {string} code
 * @param {{ mode?: string, sourceMap?: boolean, sourceUrl?: string }} [options]
 */
function stripTypeScriptTypes(code, options = {}) {
  warnExperimental('stripTypeScriptTypes');
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap = false, sourceUrl = '' } = options;
  validateOneOf(mode, 'options.mode', ['strip']);
  validateString(sourceUrl, 'options.sourceUrl');
  if (sourceMap !== false)
    throw ERR_INVALID_ARG_VALUE('options.sourceMap', sourceMap, 'must be one of: false, undefined');
  return transform(code, sourceUrl, false).code + (sourceUrl && `\n\n//# sourceURL=${sourceUrl}`);
}

module.exports = { stripTypeScriptTypes, transpileModule };
