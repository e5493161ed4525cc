// Makes a module from a source of each format.
'use strict';

const { Module } = require('internal/modules/cjs/load');
const { initializeMeta } = require('internal/modules/esm/meta');
const { ModuleRecord } = require('internal/modules/esm/record');
const { nameOfURL } = require('internal/modules/resolver');
const { compileModule, compileUnlessModule, parseJSON, textOf } = require('internal/modules/source');

const errors = () => require('internal/modules/errors');
const commonJS = () => require('internal/modules/esm/commonjs');

/** @type {(url: string, source: string) => ModuleRecord} */
function fromModuleSource(url, source) {
  try {
    const record = new ModuleRecord(url, compileModule(source, url));
    record.source = source;
    record.format = 'module';
    record.initializeMeta = initializeMeta;
    return record;
  } catch (error) {
    throw errors().showSourceLine(error);
  }
}

/** @type {(url: string, source: string, isMain: boolean) => ModuleRecord} */
function fromEitherSource(url, source, isMain) {
  const filename = nameOfURL(url);
  const isKnown = Module._cache[filename]?.loaded && !commonJS().isRequiredModule(filename);
  const body = isKnown ? undefined : compileUnlessModule(source, filename, true);
  if (isKnown || body !== undefined) return commonJS().fromCommonJS(url, filename, source, isMain, body);
  require('internal/modules/esm/hints').warnOfTypelessPackage(url);
  return fromModuleSource(url, source);
}

/** @type {(url: string, value: unknown) => ModuleRecord} */
const fromValue = (url, value) =>
  ModuleRecord.synthetic(url, ['default'], (record) => record.setExport('default', value));

/**
 * A file of JSON has one value for import and require, unless its URL has a query or a fragment.
 * @type {(url: string, source: string) => ModuleRecord}
 */
function fromJSON(url, source) {
  const filename = nameOfURL(url);
  const isShared = url.startsWith('file:') && !/[?#]/.test(url);
  if (isShared && Module._cache[filename]?.loaded) return fromValue(url, Module._cache[filename].exports);
  const exports = parseJSON(source, filename);
  if (isShared) Module._cache[filename] = Object.assign(new Module(filename), { filename, exports, loaded: true });
  return fromValue(url, exports);
}

/**
 * @param {string} url
 * @param {string} format
 * @param {any} source
 * @param {boolean} isMain
 * @returns {ModuleRecord}
 */
function createRecord(url, format, source, isMain) {
  switch (format) {
    case 'builtin':
      return require('internal/modules/esm/builtin').fromBuiltin(url);
    case 'module':
      return fromModuleSource(url, textOf(source));
    case 'javascript':
      return fromEitherSource(url, textOf(source), isMain);
    case 'commonjs':
      return commonJS().fromCommonJS(
        url,
        nameOfURL(url),
        source === null || source === undefined ? undefined : textOf(source),
        isMain,
      );
    case 'addon':
      return commonJS().fromCommonJS(url, nameOfURL(url), '', isMain);
    case 'typescript':
    case 'module-typescript':
    case 'commonjs-typescript': {
      const plain = require('internal/modules/typescript').transpileModule(textOf(source), nameOfURL(url), format);
      return createRecord(url, plain.format ?? 'javascript', plain.source, isMain);
    }
    case 'json':
      return fromJSON(url, textOf(source));
    case 'text':
      return fromValue(url, textOf(source));
    case 'wasm':
      return require('internal/modules/esm/wasm').fromWasm(url, source);
    default:
      throw errors().ERR_UNKNOWN_MODULE_FORMAT(format, url);
  }
}

module.exports = { createRecord, fromModuleSource };
