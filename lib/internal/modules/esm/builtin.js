// A builtin as an ES module.
'use strict';

const { loadBuiltin } = require('internal/modules/builtins');
const { ModuleRecord } = require('internal/modules/esm/record');

const { __lookupGetter__: getterOf } = /** @type {any} */ (Object.prototype);

/** @type {(() => void)[]} */
const refreshers = [];

// An import whose names are plain to see, up to its specifier's quote.
const PLAIN_IMPORT = /^[\n;]?import\b\s*(?:[\w$]+\s*,?\s*)??(\{[\w$\s,]*\})?\s*(?:from\s*)?$/;
const LONGEST_IMPORT = 1000;

/**
 * The words in a module's imports of one specifier, or undefined if it might read any export.
 * @type {(source: string, request: import('internal/modules/esm/record').Request) => string[] | undefined}
 */
function namesImported(source, { 0: specifier, 3: offset }) {
  if (!source.startsWith(specifier, offset + 1)) return undefined;
  let clauses = '';
  // V8 tells only of the first import.
  for (let at = offset + 1; at >= 0; at = source.indexOf(specifier, at + 1)) {
    if (!`'"`.includes(source[at - 1]) || source[at + specifier.length] !== source[at - 1]) continue;
    const before = source.slice(Math.max(0, at - LONGEST_IMPORT), at - 1);
    if (/[(,=:[]$/.test(before.trimEnd().slice(-1))) continue;
    const match = PLAIN_IMPORT.exec(before.slice(Math.max(0, before.lastIndexOf('import') - 1)));
    if (match === null) return undefined;
    clauses += match[1] ?? '';
  }
  return clauses.split(/[^\w$]+/);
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
