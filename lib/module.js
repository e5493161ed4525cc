// node:module.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { defineLazyExports } = require('internal/lazy');
const { builtinModules, isBuiltin } = require('internal/modules/builtins');
const { Module, makeRequire } = require('internal/modules/cjs/load');
const { notesOf } = require('internal/modules/cjs/module');
const { moduleAt } = require('internal/modules/cjs/resolve');

const ops = binding('loader');

const ENOENT = -2;

/**
 * The path that a path or a file: URL names, if it is absolute.
 * @param {any} place
 */
function absolutePath(place) {
  if (typeof place === 'string' && place[0] === '/') return place;
  try {
    return require('internal/url/file').fileURLToPath(place);
  } catch {
    return undefined;
  }
}

/** @param {string | object} filename */
function createRequire(filename) {
  let path = absolutePath(filename);
  if (path === undefined) {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw ERR_INVALID_ARG_VALUE('filename', filename, reason);
  }
  if (path.endsWith('/')) path += 'noop.js';
  const module = moduleAt(path);
  if (`${filename}`.startsWith('file:')) notesOf(module).url = `${filename}`;
  return makeRequire(module);
}

/** @param {string} dir */
function _readPackage(dir) {
  const found = ops.packageIn(dir);
  return {
    exists: found !== null,
    pjsonPath: found?.path ?? require('path').resolve(dir, 'package.json'),
    name: found?.name || undefined,
    main: found?.main || undefined,
    type: found?.type || 'none',
  };
}

Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtinModules]),
  createRequire,
  isBuiltin,
  _readPackage,
  _stat: (/** @type {string} */ path) => [ENOENT, 0, 1][ops.kindOf(path)],
  syncBuiltinESMExports() {
    require('internal/modules/esm/builtin').syncAll();
  },
});

defineLazyExports(Module, 'internal/modules/hooks/sync', ['registerHooks']);
defineLazyExports(Module, 'internal/modules/hooks/async', ['register']);
defineLazyExports(Module, 'internal/modules/find_package', ['findPackageJSON']);
defineLazyExports(Module, 'internal/modules/typescript', ['stripTypeScriptTypes']);
defineLazyExports(Module, 'internal/modules/source_maps/source_map', ['SourceMap']);
defineLazyExports(Module, 'internal/modules/source_maps/registry', [
  'findSourceMap',
  'getSourceMapsSupport',
  'setSourceMapsSupport',
]);
defineLazyExports(Module, 'internal/modules/compile_cache', [
  'constants',
  'enableCompileCache',
  'flushCompileCache',
  'getCompileCacheDir',
]);

module.exports = Module;
