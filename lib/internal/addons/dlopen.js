// process.dlopen.
'use strict';

const { defineError, ERR_MISSING_ARGS } = require('internal/errors');
const { getOption } = require('internal/options');
const { atExit } = require('internal/process/exit');
const { pathToFileURL } = require('internal/url/file');
const { validateInt32, validateObject } = require('internal/validators');

require('internal/addons/services');

const ops = binding('addon');
const natives = native('addon');

const ERR_DLOPEN_DISABLED = defineError(
  'ERR_DLOPEN_DISABLED',
  Error,
  'Cannot load native addon because loading addons is disabled.',
);

const RTLD_LAZY = 1;
let hasLoaded = false;

/** @type {(module: { exports: unknown }, filename: string, flags?: number) => void} */
function dlopen(module, filename, flags = RTLD_LAZY) {
  const isAllowed = getOption('--permission') ? getOption('--allow-addons') : getOption('--addons', true);
  if (!isAllowed) throw ERR_DLOPEN_DISABLED();
  if (arguments.length < 2) throw ERR_MISSING_ARGS('module', 'filename');
  const path = ops.admit(`${filename}`);
  validateObject(module, 'module', { allowFunction: true });
  validateObject(module.exports, 'module.exports', { allowArray: true, allowFunction: true });
  validateInt32(flags, 'flags');
  if (!hasLoaded) atExit(endAddons);
  hasLoaded = true;
  natives.load(module, module.exports, path, flags, pathToFileURL(path).href);
}

/** @param {boolean} ranToEnd after process.exit, as in Node, cleanup hooks do not run */
function endAddons(ranToEnd) {
  if (ranToEnd) ops.tearDown();
  natives.flush();
}

module.exports = { dlopen };
