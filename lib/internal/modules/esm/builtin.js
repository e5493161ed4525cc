// A builtin as an ES module.
'use strict';

const { loadBuiltin } = require('internal/modules/builtins');
const { ModuleRecord } = require('internal/modules/esm/record');

const { __lookupGetter__: getterOf } = /** @type {any} */ (Object.prototype);

/** @type {(() => void)[]} */
const refreshers = [];

const LONGEST_IMPORT = 1000;
const WORD_CHARACTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$';

/**
 * The words in the braces of an import, up to its specifier's quote, or undefined unless they are plain to see.
 * It uses no regular expression, since compiling one would slow the start of most ES modules.
 * @param {string} before
 */
function wordsInBraces(before) {
  const start = before.lastIndexOf('import');
  if (start < 0 || (start > 0 && !'\n;'.includes(before[start - 1]))) return undefined;
  const words = [''];
  let isInside = false;
  for (let i = start + 'import'.length; i < before.length; i++) {
    const char = before[i];
    if (char === '{' || char === '}') isInside = char === '{';
    if ('{}, \t\r\n'.includes(char)) words.push('');
    else if (!WORD_CHARACTERS.includes(char)) return undefined;
    else if (isInside) words[words.length - 1] += char;
  }
  return words;
}

/**
 * The words in a module's imports of one specifier, or undefined if it might read any export.
 * @type {(source: string, request: import('internal/modules/esm/record').Request) => string[] | undefined}
 */
function namesImported(source, { 0: specifier, 3: offset }) {
  if (!source.startsWith(specifier, offset + 1)) return undefined;
  const names = [];
  // V8 tells only of the first import.
  for (let at = offset + 1; at >= 0; at = source.indexOf(specifier, at + 1)) {
    if (!`'"`.includes(source[at - 1]) || source[at + specifier.length] !== source[at - 1]) continue;
    const before = source.slice(Math.max(0, at - LONGEST_IMPORT), at - 1);
    if ('(,=:['.includes(before.trimEnd().at(-1))) continue;
    const words = wordsInBraces(before);
    if (words === undefined) return undefined;
    names.push(...words);
  }
  return names;
}

/**
 * Many exports are getters that load another part of the library. Each is read only once some module may use it.
 * @param {string} url
 */
function fromBuiltin(url) {
  const exports = loadBuiltin(url);
  const names = Object(exports) === exports ? Object.keys(exports).filter((name) => name !== 'default') : [];
  const unread = new Set(names.filter((name) => getterOf.call(exports, name) !== undefined));
  let hasRun = false;
  const copyExports = () => {
    for (const name of names) {
      if (!unread.has(name)) record.setExport(name, Object.hasOwn(exports, name) ? exports[name] : undefined);
    }
  };
  const record = ModuleRecord.synthetic(url, [...names, 'default'], () => {
    hasRun = true;
    refreshers.push(copyExports);
    record.setExport('default', exports);
    copyExports();
  });
  record.expose = (source, request) => {
    if (unread.size === 0) return;
    for (const name of (source && namesImported(source, request)) ?? names) {
      if (unread.delete(name) && hasRun) record.setExport(name, exports[name]);
    }
  };
  return record;
}

/** Brings the named exports of builtins up to date with what a program assigned. */
function syncAll() {
  for (const refresh of refreshers) refresh();
}

module.exports = { fromBuiltin, syncAll };
