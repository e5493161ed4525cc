// require() of an ES module.
'use strict';

const { Module } = require('internal/modules/cjs/load');
const { notesOf } = require('internal/modules/cjs/module');
const { fromModuleSource } = require('internal/modules/esm/formats');
const { instantiate, register } = require('internal/modules/esm/graph');
const { ModuleRecord, Status } = require('internal/modules/esm/record');
const { canRequireESM, nameOfURL, pathOfURL, urlOfName } = require('internal/modules/resolver');
const { getOption } = require('internal/options');

const engine = native('module');

const errors = () => require('internal/modules/errors');
const hints = () => require('internal/modules/esm/hints');

const { then } = Promise.prototype;

// Transpiled code takes the default export from a module only if it is marked so.
const MARKED = 'export * from "inner"; export { default } from "inner"; export const __esModule = true;';

/** @type {WeakMap<ModuleRecord, ModuleRecord>} */
const markedRecords = new WeakMap();

/** @param {ModuleRecord} record */
function runNow(record) {
  then.call(engine.evaluate(record.handle, undefined), undefined, () => {});
  if (record.status === Status.errored) throw hints().explainMissingGlobal(engine.exception(record.handle), record);
}

/** @param {ModuleRecord} record */
function exportsOf(record) {
  const { namespace } = record;
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  if (!markedRecords.has(record)) {
    const marked = new ModuleRecord(
      record.url,
      engine.compile(MARKED, record.url, 0, 0, undefined, undefined, undefined)[0],
    );
    marked.link(marked.requests.map(() => record));
    engine.instantiate(marked.handle, undefined);
    runNow(marked);
    markedRecords.set(record, marked);
  }
  return markedRecords.get(record).namespace;
}

/** @param {ModuleRecord} record */
function isRunningCommonJS({ format, url }) {
  const module = format === 'commonjs' && url.startsWith('file:') ? Module._cache[pathOfURL(url)] : undefined;
  return module !== undefined && !module.loaded && !notesOf(module).pending;
}

/**
 * Throws if the graph leads back to a module that is running, since that one cannot finish first.
 * @type {(record: ModuleRecord, seen: Set<ModuleRecord>) => void}
 */
function refuseCycles(record, seen) {
  if (seen.has(record) || record.status > Status.linked) return;
  seen.add(record);
  record.dependencies?.forEach((dependency, i) => {
    const isCommonJS = isRunningCommonJS(dependency);
    if (isCommonJS || dependency.status === Status.evaluating) {
      const action = `import ${isCommonJS ? 'CommonJS ' : ''}Module ${record.requests[i][0]}`;
      throw errors().ERR_REQUIRE_CYCLE_MODULE(action, nameOfURL(record.url));
    }
    refuseCycles(dependency, seen);
  });
}

/** @type {(filename: string, parent: string | undefined) => void} */
function trace(filename, parent) {
  const mode = getOption('--trace-require-module');
  if (!mode || (mode === 'no-node-modules' && parent?.includes('/node_modules/'))) return;
  const subject = parent ? `CommonJS module ${parent} is loading ES Module ${filename} using require().\n` : '';
  const feature = 'Support for loading ES Module in require() is an experimental feature and might change at any time';
  process.emitWarning(subject + feature, 'ExperimentalWarning');
}

/**
 * Sets the exports of a module whose source turned out to be an ES module.
 * @type {(module: any, filename: string, source: string) => void}
 */
function requireModule(module, filename, source) {
  const notes = notesOf(module);
  if (notes.isMain) {
    delete Module._cache[filename];
    process.mainModule = undefined;
    return require('internal/modules/esm/entry').runFile(filename);
  }
  const parent = notes.parent?.filename;
  if (!canRequireESM())
    throw errors().ERR_REQUIRE_ESM(
      filename,
      parent,
      filename.endsWith('.js') ? binding('loader').scopeOf(filename)?.path : undefined,
      source,
    );
  notes.format = 'module';
  trace(filename, parent);
  const url = notes.url ?? urlOfName(filename);
  const record = register(url, () => fromModuleSource(url, source));
  if (record.status === Status.evaluating)
    throw errors().ERR_REQUIRE_CYCLE_MODULE(`require() ES Module ${filename}`, parent);
  instantiate(record);
  refuseCycles(record, new Set());
  if (engine.isGraphAsync(record.handle)) throw errors().ERR_REQUIRE_ASYNC_MODULE(filename, parent);
  runNow(record);
  module.exports = exportsOf(record);
}

module.exports = { requireModule };
