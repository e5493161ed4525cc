// The modules that a program names without a file: the library's public ones, and any that an embedder adds.
'use strict';

const { defineError } = require('internal/errors');

const ERR_UNKNOWN_BUILTIN_MODULE = defineError(
  'ERR_UNKNOWN_BUILTIN_MODULE',
  Error,
  (name) => `No such built-in module: ${name}`,
);

const ONLY_WITH_PREFIX = ['ffi', 'sea', 'sqlite', 'test', 'test/reporters'];

/**
 * @typedef {object} Builtin
 * @property {string} url
 * @property {() => any} load
 * @property {any} [exports] set once a program has asked for it
 */

/** @type {Record<string, Builtin | undefined>} */
const builtins = Object.setPrototypeOf({}, null);

/** @type {string[]} */
const builtinModules = [];

/**
 * Makes a module available to require and import by an exact name, ahead of any package.
 * @param {string} name
 * @param {() => any} load returns its exports
 */
function registerBuiltin(name, load) {
  const builtin = { url: name.includes(':') ? name : `node:${name}`, load };
  builtins[name] = builtins[builtin.url] = builtin;
}

for (const id of binding('core').builtinIDs()) {
  if (id.startsWith('internal/')) continue;
  const name = ONLY_WITH_PREFIX.includes(id) ? `node:${id}` : id.replace(/^nodus\//, 'nodus:');
  registerBuiltin(name, () => require(id));
  if (!name.startsWith('nodus:')) builtinModules.push(name);
}
builtinModules.sort((a, b) => Number(a.includes(':')) - Number(b.includes(':')));

/** @param {unknown} name */
function isBuiltin(name) {
  return typeof name === 'string' && builtins[name] !== undefined;
}

/** @param {string} name */
const builtinURL = (name) => builtins[name]?.url;

/**
 * The builtin that a bare name means when no package has it.
 * @param {string} name
 */
const fallbackFor = (name) => (name === 'uv' ? builtinURL('nodus:uv') : undefined);

/** @type {unknown} */
let ownReadFileSync;

/** @param {string} name */
function loadBuiltin(name) {
  const builtin = builtins[name];
  if (builtin === undefined) throw ERR_UNKNOWN_BUILTIN_MODULE(name);
  if (builtin.exports === undefined) {
    builtin.exports = builtin.load();
    if (builtin.url === 'node:fs') ownReadFileSync = builtin.exports.readFileSync;
  }
  return builtin.exports;
}

/** The fs module, if the program has replaced its readFileSync, as tools do to change what is loaded. */
function patchedFs() {
  const fs = builtins.fs?.exports;
  return fs?.readFileSync === ownReadFileSync ? undefined : fs;
}

/**
 * process.getBuiltinModule.
 * @param {string} id
 */
function getBuiltinModule(id) {
  require('internal/validators').validateString(id, 'id');
  return isBuiltin(id) ? loadBuiltin(id) : undefined;
}

hooks.isBuiltin = isBuiltin;

module.exports = {
  ERR_UNKNOWN_BUILTIN_MODULE,
  builtinModules,
  builtinURL,
  fallbackFor,
  getBuiltinModule,
  isBuiltin,
  loadBuiltin,
  patchedFs,
  registerBuiltin,
};
