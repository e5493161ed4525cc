// util.getCallSites: the stack as data, whatever Error.prepareStackTrace and Error.stackTraceLimit say.
'use strict';

const { asWritten } = require('internal/errors/stack');
const { getOption } = require('internal/options');
const { validateBoolean, validateInteger, validateObject } = require('internal/validators');

const { callSites } = native('inspect');

const DEFAULT_FRAMES = 10;
const MAX_FRAMES = 200;

/** @param {any[]} fields */
function toCallSite([functionName, id, scriptName, line, column]) {
  const [lineNumber, columnNumber] = asWritten.place(scriptName, line, column) ?? [line, column];
  return {
    __proto__: null,
    functionName,
    scriptId: `${id}`,
    scriptName,
    lineNumber,
    columnNumber,
    column: columnNumber,
  };
}

/** @param {any[]} fields */
function inOriginalSource(fields) {
  const [functionName, id, scriptName, line, column] = fields;
  const entry = require('module')
    .findSourceMap(scriptName)
    ?.findEntry(line - 1, column - 1);
  if (!entry?.originalSource) return fields;
  return [entry.name ?? functionName, id, entry.originalSource, entry.originalLine + 1, entry.originalColumn + 1];
}

/**
 * @param {any} [frameCount] or the options
 * @param {{ sourceMap?: boolean }} [options]
 */
function getCallSites(frameCount = DEFAULT_FRAMES, options = undefined) {
  const hasOnlyOptions = options === undefined && typeof frameCount === 'object';
  const [count, settings = {}] = hasOnlyOptions ? [DEFAULT_FRAMES, frameCount] : [frameCount, options];
  validateObject(settings, 'options');
  if (settings.sourceMap !== undefined) validateBoolean(settings.sourceMap, 'options.sourceMap');
  validateInteger(count, 'frameCount', 1, MAX_FRAMES);
  const frames = callSites(count + 1).slice(1);
  const usesSourceMaps = settings.sourceMap ?? getOption('--enable-source-maps');
  return (usesSourceMaps ? frames.map(inOriginalSource) : frames).map(toCallSite);
}

module.exports = { getCallSites };
