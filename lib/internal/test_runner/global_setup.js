// --test-global-setup: a module with work to do before and after all tests.
'use strict';

const { importFrom } = require('internal/modules/esm/graph');
const { urlOfName } = require('internal/modules/resolver');
const { validateFunction } = require('internal/validators');
const { resolve } = require('path');

/** @type {(root: import('internal/test_runner/root').Root, path: string) => Promise<void>} */
async function runGlobalSetup(root, path) {
  const loaded = await importFrom(urlOfName(resolve(path)));
  const { globalSetup, globalTeardown } = { ...loaded.default, ...loaded };
  if (globalSetup !== undefined) validateFunction(globalSetup, 'globalSetupModule.globalSetup');
  if (globalTeardown !== undefined) validateFunction(globalTeardown, 'globalSetupModule.globalTeardown');
  await globalSetup?.();
  root.globalTeardown = globalTeardown;
}

module.exports = { runGlobalSetup };
