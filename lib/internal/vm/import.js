// The importModuleDynamically option.
'use strict';

const { importWithLoader, registerImporter } = require('internal/modules/referrers');
const { getOption } = require('internal/options');
const { warnExperimental } = require('internal/util/deprecate');
const { validateFunction } = require('internal/validators');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

// These ids are shared, so that V8 can reuse what it compiled from the same source.
const NO_CALLBACK = Symbol('no importModuleDynamically');
const NO_FLAG = registerImporter(refuseWithoutFlag);
const WITH_LOADER = registerImporter(useLoader);

function refuseWithoutFlag() {
  throw require('internal/vm/module_errors').ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG();
}

/** @type {import('internal/modules/referrers').Importer} */
function useLoader(...request) {
  warnExperimental('vm.USE_MAIN_CONTEXT_DEFAULT_LOADER');
  return importWithLoader(...request);
}

/**
 * Checks the option, and returns the id to compile with.
 * @param {any} option
 * @param {() => unknown} referrer what the callback is told the import came from
 * @param {object} [global] of a new context, to answer the imports that come from no script
 */
function importerId(option, referrer, global) {
  if (option === undefined) return NO_CALLBACK;
  if (option === USE_MAIN_CONTEXT_DEFAULT_LOADER) return global ? registerImporter(useLoader, global) : WITH_LOADER;
  validateFunction(option, 'options.importModuleDynamically');
  if (!getOption('--experimental-vm-modules')) return global ? registerImporter(refuseWithoutFlag, global) : NO_FLAG;
  return registerImporter(async (specifier, attributes, isSource) => {
    const answer = await option(specifier, referrer(), attributes, isSource ? 'source' : 'evaluation');
    return require('internal/vm/module').importResult(answer, isSource);
  }, global);
}

module.exports = { USE_MAIN_CONTEXT_DEFAULT_LOADER, importerId };
