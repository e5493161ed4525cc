// A builtin as an ES module.
'use strict';

const { loadBuiltin } = require('internal/modules/builtins');
const { ModuleRecord } = require('internal/modules/esm/record');

const { __lookupGetter__: getterOf } = /** @type {any} */ (Object.prototype);

/** @type {(() => void)[]} */
const refreshers = [];

/**
 * Whether a module could read one export of a builtin. It errs towards yes.
 * @type {(source: string, name: string) => boolean}
 */
function mayRead(source, name) {
  return source.includes(name) || /\\u|\\.*["']\s*as\b|(?:import|export|,)\s*(?:\*|\/[/*])/.test(source);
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
  record.expose = (source) => {
    for (const name of unread) {
      if (source !== undefined && !mayRead(source, name)) continue;
      unread.delete(name);
      if (hasRun) record.setExport(name, exports[name]);
    }
  };
  return record;
}

/** Brings the named exports of builtins up to date with what a program assigned. */
function syncAll() {
  for (const refresh of refreshers) refresh();
}

module.exports = { fromBuiltin, syncAll };
