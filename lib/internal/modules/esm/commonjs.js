// A CommonJS module as an ES module, with the named exports that its source shows.
'use strict';

const { Module, enroll, loadResolved } = require('internal/modules/cjs/load');
const { notesOf } = require('internal/modules/cjs/module');
const { tryResolving } = require('internal/modules/cjs/resolve');
const { deriveWithCache } = require('internal/modules/code_cache');
const { ModuleRecord } = require('internal/modules/esm/record');
const { SEPARATOR, extensionOf } = require('internal/modules/resolver');
const { readSource } = require('internal/modules/source');

const ops = binding('loader');
const scripts = native('script');

/**
 * The text of a name or a string as it is spelled in source, or undefined if that is not valid.
 * @param {string} token
 * @returns {string | undefined}
 */
function spelled(token) {
  if (token[0] !== '"' && token[0] !== "'") return token;
  if (!token.includes('\\')) return token.slice(1, -1);
  try {
    return scripts.run(scripts.compile(token, '', 0, 0, undefined, undefined, undefined)[0], undefined);
  } catch {
    return undefined;
  }
}

/** @param {string} list */
const readList = (list) =>
  list === ''
    ? []
    : list
        .split(SEPARATOR)
        .map(spelled)
        .filter((text) => text?.isWellFormed());

/** @param {string} source */
const findExports = (source) => JSON.stringify(ops.commonJSExports(source).map(readList));

/** @type {(specifier: string, from: string) => string | undefined} */
function findReexported(specifier, from) {
  const filename = tryResolving(specifier, from);
  return filename?.[0] === '/' && !/^\.(json|node)$/.test(extensionOf(filename)) ? filename : undefined;
}

/** @type {(filename: string, source: string, names: Set<string>, seen: Set<string>) => void} */
function collectNames(filename, source, names, seen) {
  seen.add(filename);
  const [own, unsafe, reexports] = JSON.parse(deriveWithCache(source, filename, 'exports', findExports));
  const hidden = new Set(unsafe);
  for (const name of own) if (!hidden.has(name)) names.add(name);
  for (const specifier of reexports) {
    const target = findReexported(specifier, filename);
    if (target !== undefined && !seen.has(target)) collectNames(target, readSource(target), names, seen);
  }
}

/** @type {(exports: any, name: string) => unknown} */
function readExport(exports, name) {
  try {
    return Object.hasOwn(exports, name) ? exports[name] : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} filename */
const isRequiredModule = (filename) => notesOf(Module._cache[filename]).format === 'module';

/**
 * @param {string} url
 * @param {string} filename
 * @param {string | undefined} source read from the file if absent
 * @param {boolean} isMain
 * @param {Function} [body] the source, if it is already compiled
 */
function fromCommonJS(url, filename, source, isMain, body) {
  source ??= readSource(filename);
  /** @type {Set<string>} */
  const names = new Set();
  if (!isMain) collectNames(filename, source, names, new Set());
  names.delete('default');
  names.delete('module.exports');
  const isNew = Module._cache[filename] === undefined;
  if (isNew) {
    const known = { pending: true, url, source, body, format: 'commonjs' };
    Object.assign(notesOf(Object.assign(enroll(filename, undefined, isMain), { filename })), known);
  }
  const notes = isNew ? notesOf(Module._cache[filename]) : undefined;
  const record = ModuleRecord.synthetic(url, [...names, 'default', 'module.exports'], () => {
    const exports = notes?.finished ? notes.finished.exports : loadImported(filename, isMain);
    for (const name of names) record.setExport(name, readExport(exports, name));
    record.setExport('default', exports);
    record.setExport('module.exports', exports);
  });
  record.format = 'commonjs';
  return record;
}

/**
 * Goes through Module._load, which tools watch, unless hooks may have named a file that does not exist.
 * @type {(filename: string, isMain: boolean) => unknown}
 */
function loadImported(filename, isMain) {
  const isCustomized = require('internal/modules/esm/graph').steps.areCustomized;
  return isCustomized || filename[0] !== '/'
    ? loadResolved(filename, undefined, isMain)
    : Module._load(filename, undefined, isMain);
}

module.exports = { fromCommonJS, isRequiredModule };
