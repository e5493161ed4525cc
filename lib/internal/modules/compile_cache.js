// Node's interface to its compile cache. The code cache is always on here, so this mostly chooses its folder.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { saveCodeCache, settings } = require('internal/modules/code_cache');
const { validateString } = require('internal/validators');
const { resolve } = require('path');

const compileCacheStatus = Object.freeze({ __proto__: null, FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 });
const constants = Object.freeze({ __proto__: null, compileCacheStatus });

function getCompileCacheDir() {
  const { NODE_COMPILE_CACHE, NODE_DISABLE_COMPILE_CACHE } = process.env;
  if (NODE_DISABLE_COMPILE_CACHE) return undefined;
  return NODE_COMPILE_CACHE ? resolve(NODE_COMPILE_CACHE) : settings.directory;
}

/** @param {string | { directory?: string }} [options] */
function enableCompileCache(options = {}) {
  if (options === null || (typeof options !== 'string' && typeof options !== 'object')) {
    throw ERR_INVALID_ARG_TYPE('options', ['string', 'Object', 'undefined'], options);
  }
  const { directory: chosen = '' } = typeof options === 'string' ? { directory: options } : options;
  validateString(chosen, 'options.directory');
  if (process.env.NODE_DISABLE_COMPILE_CACHE) {
    return { status: compileCacheStatus.DISABLED, message: 'Disabled by NODE_DISABLE_COMPILE_CACHE' };
  }
  if (getCompileCacheDir()) return { status: compileCacheStatus.ALREADY_ENABLED, directory: getCompileCacheDir() };
  const directory = binding('loader').codeCacheDir(chosen);
  if (!directory) return { status: compileCacheStatus.FAILED, message: 'This runtime has no folder for a cache' };
  saveCodeCache();
  settings.directory = directory;
  settings.isOpen = undefined;
  return { status: compileCacheStatus.ENABLED, directory };
}

module.exports = { constants, enableCompileCache, flushCompileCache: saveCodeCache, getCompileCacheDir };
