// Decides who answers an import(): the loader, or the callback that node:vm was given with the code.
'use strict';

/** @typedef {(specifier: string, attributes: any, isSource: boolean, name?: string) => unknown} Importer */

/**
 * By the id that code was compiled with. V8 holds the id for as long as that code can run.
 * @type {WeakMap<any, Importer>}
 */
const importers = new WeakMap();

/**
 * Returns an id to compile code with, so that its imports go to a function. Code without an id uses the loader.
 * @param {Importer} importer returns a namespace, or a promise of one
 * @param {any} [id] the global object of a context, for imports that come from no script
 */
function registerImporter(importer, id = Symbol('referrer')) {
  importers.set(id, importer);
  return id;
}

/** @type {Importer} */
const importWithLoader = (specifier, attributes, isSource, name) =>
  require('internal/modules/esm/graph').importFrom(specifier, name, attributes, isSource);

/** @type {(id: any, name: string | undefined, specifier: string, attributes: object, isSource: boolean) => Promise<unknown>} */
hooks.importDynamically = async (id, name, specifier, attributes, isSource) => {
  const importer = id === undefined ? importWithLoader : importers.get(id);
  if (importer === undefined) throw require('internal/modules/errors').ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING();
  return await importer(specifier, attributes, isSource, name);
};

module.exports = { importWithLoader, registerImporter };
