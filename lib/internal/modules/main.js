// Runs the program's entry point, and what the command line loads before it.
'use strict';

const { Module } = require('internal/modules/cjs/load');
const { loading } = require('internal/modules/cjs/module');
const { formatByName } = require('internal/modules/resolver');
const { getOption } = require('internal/options');
const { resolve } = require('path');

require('internal/modules/referrers');

let prepared = false;

/** Applies the environment and the flags to the loader, then loads each --require. Later calls do nothing. */
function preload() {
  if (prepared) return;
  prepared = true;
  if (process.env) Module._initPaths();
  if (getOption('--enable-source-maps')) require('internal/modules/source_maps/registry').enableFromFlag();
  Module._preloadModules(getOption('--require'));
  // After the preloads, which may be polyfills.
  if (getOption('--frozen-intrinsics')) require('internal/process/frozen').freezeIntrinsics();
}

/** @param {string[]} [requests] */
Module._preloadModules = function _preloadModules(requests) {
  if (!Array.isArray(requests) || requests.length === 0) return;
  const parent = new Module('internal/preload', null);
  try {
    parent.paths = Module._nodeModulePaths(process.cwd());
  } catch (error) {
    // The working folder may have been deleted.
    if (error.code !== 'ENOENT') throw error;
  }
  loading.isPreloading = true;
  try {
    for (const request of requests) parent.require(request);
  } finally {
    loading.isPreloading = false;
  }
};

/** Whether the command line has ES modules to run before the entry point. */
const hasImports = () => getOption('--import', []).length > 0 || getOption('--experimental-loader', []).length > 0;

/** @param {string} [main] */
Module.runMain = function runMain(main = process.argv[1]) {
  const entry = () => require('internal/modules/esm/entry');
  if (getOption('--entry-url')) return entry().runURL(main);
  const filename = Module._findPath(resolve(main), null, true);
  if (hasImports() || (filename && isModule(filename))) entry().runFile(filename || resolve(main));
  else Module._load(main, null, true);
};

/** @param {string} filename */
function isModule(filename) {
  if (filename.endsWith('.wasm')) return true;
  return (formatByName(filename) ?? formatByName(filename, '.js')).startsWith('module');
}

/** @param {string} [main] */
function runMain(main) {
  preload();
  Module.runMain(main ?? process.argv[1]);
}

/**
 * Runs source from the command line or standard input, as CommonJS or as an ES module.
 * @param {string} source
 * @param {{ name?: string, print?: boolean }} [options]
 */
function evalScript(source, { name = '[eval]', print = false } = {}) {
  preload();
  require('internal/modules/eval').evaluate(source, name, print);
}

module.exports = { evalScript, hasImports, preload, runMain };
