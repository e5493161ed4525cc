// --check: compiles a program and does not run it.
'use strict';

const { Module, compileWrapped, isWrapperChanged } = require('internal/modules/cjs/load');
const { fromModuleSource } = require('internal/modules/esm/formats');
const { formatByName } = require('internal/modules/resolver');
const { compileUnlessModule, readSource, stripBOM } = require('internal/modules/source');
const { getOption } = require('internal/options');

/** @type {(source: string, name: string, format?: string) => void} */
function checkSource(source, name, format = getOption('--input-type')) {
  if (format?.endsWith('typescript')) {
    ({ source, format } = require('internal/modules/typescript').transpileModule(source, name, format));
  }
  if (format === 'module') fromModuleSource(name, stripBOM(source));
  else if (isWrapperChanged()) compileWrapped(source, name);
  else if (compileUnlessModule(source, name, format !== 'commonjs') === undefined) checkSource(source, name, 'module');
}

/** @param {string} path */
function checkFile(path) {
  const filename = Module._resolveFilename(path);
  const check = () =>
    checkSource(readSource(filename), filename, formatByName(filename) ?? formatByName(filename, '.js'));
  if (require('internal/modules/main').hasImports()) require('internal/modules/esm/entry').runAfterImports(check);
  else check();
}

module.exports = { checkFile, checkSource };
