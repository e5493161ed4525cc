// The members of Module that load and run a file, and the require function that each module gets.
'use strict';

const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isBuiltin, loadBuiltin } = require('internal/modules/builtins');
const { Module, folderOf, notesOf, setOwn } = require('internal/modules/cjs/module');
const { canRequireESM, formatByName } = require('internal/modules/resolver');
const { compileUnlessModule, parseJSON, readSource } = require('internal/modules/source');
const { validateString } = require('internal/validators');

require('internal/modules/cjs/resolve');

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];

/** Set by the modules that step into loading, which are themselves loaded only when a program uses them. */
const interceptors = {
  /** @type {typeof import('internal/modules/hooks/require') | undefined} */
  hooks: undefined,
};

/**
 * By folder, the file that each request led to. That holds for as long as the module is cached.
 * @type {Record<string, Record<string, string | undefined> | undefined>}
 */
const resolved = Object.create(null);

Module._cache = Object.create(null);
Module._extensions = Object.create(null);
Module.wrapper = [...WRAPPER];

/** @param {string} source */
const wrap = (source) => Module.wrapper[0] + source + Module.wrapper[1];
Module.wrap = wrap;

const isWrapperChanged = () =>
  Module.wrap !== wrap || Module.wrapper[0] !== WRAPPER[0] || Module.wrapper[1] !== WRAPPER[1];

/** @type {(source: string, filename: string) => any} */
function compileWrapped(source, filename) {
  const { Script, constants } = require('vm');
  const options = { filename, importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  return new Script(Module.wrap(source.replace(/^#!/, '//')), options);
}

/** @type {(parent: any, child: any) => void} */
function adopt(parent, child) {
  const children = parent?.children;
  if (children && !children.includes(child)) children.push(child);
}

/** @type {(cached: any, parent: any) => any} */
function reuse(cached, parent) {
  adopt(parent, cached);
  if (cached.loaded) return cached.exports;
  return notesOf(cached).pending
    ? run(cached, cached.filename)
    : require('internal/modules/cjs/cycles').enter(cached, parent);
}

/**
 * Runs a module that is in the cache, and takes it out again if it fails.
 * @type {(module: any, filename: string) => any}
 */
function run(module, filename) {
  const notes = notesOf(module);
  const isImported = notes.pending;
  notes.pending = false;
  let failed = true;
  try {
    module.load(filename);
    if (isImported) notes.finished = { exports: module.exports };
    failed = false;
  } finally {
    if (failed) forget(module, filename);
    else if (notes.watched) require('internal/modules/cjs/cycles').leave(module);
  }
  return module.exports;
}

/** @type {(module: any, filename: string) => void} */
function forget(module, filename) {
  delete Module._cache[filename];
  const siblings = notesOf(module).parent?.children;
  if (Array.isArray(siblings) && siblings.includes(module)) siblings.splice(siblings.indexOf(module), 1);
}

/**
 * Makes a module and puts it in the cache.
 * @type {(filename: string, parent: any, isMain?: boolean) => any}
 */
function enroll(filename, parent, isMain) {
  const module = new Module(filename, parent);
  if (isMain) {
    setOwn(process, 'mainModule', module);
    module.id = '.';
    notesOf(module).isMain = true;
  }
  Module._cache[filename] = module;
  return module;
}

/**
 * Loads what a request was resolved to.
 * @param {string} filename
 * @param {any} parent
 * @param {boolean} [isMain]
 * @param {object} [known] notes for a new module
 */
function loadResolved(filename, parent, isMain, known) {
  const cached = Module._cache[filename];
  if (cached !== undefined) return reuse(cached, parent);
  if (known === undefined && isBuiltin(filename)) return loadBuiltin(filename);
  const module = enroll(filename, parent, isMain);
  if (known !== undefined) Object.assign(notesOf(module), known);
  return run(module, filename);
}

/** @type {(request: string, parent?: any, isMain?: boolean) => any} */
Module._load = function _load(request, parent, isMain) {
  if (interceptors.hooks?.active()) return interceptors.hooks.load(request, parent, isMain);
  if (request.startsWith('node:')) return loadBuiltin(request);
  const folder = parent?.path;
  const known = folder === undefined ? undefined : resolved[folder]?.[request];
  if (known !== undefined && Module._cache[known] !== undefined) return reuse(Module._cache[known], parent);
  const filename = Module._resolveFilename(request, parent, isMain);
  if (folder !== undefined) {
    resolved[folder] ??= Object.create(null);
    resolved[folder][request] = filename;
  }
  return loadResolved(filename, parent, isMain);
};

/**
 * The longest ending of a name that has a handler.
 * @param {string} filename
 */
function handledExtension(filename) {
  let dot = filename.lastIndexOf('/') + 1;
  do dot = filename.indexOf('.', dot + 1);
  while (dot >= 0 && !Module._extensions[filename.slice(dot)]);
  return dot < 0 ? '.js' : filename.slice(dot);
}

/** @param {string} filename */
Module.prototype.load = function load(filename) {
  this.filename ??= filename;
  this.paths ??= Module._nodeModulePaths(folderOf(filename));
  Module._extensions[handledExtension(filename)](this, filename);
  this.loaded = true;
};

/** @param {string} id */
Module.prototype.require = function (id) {
  validateString(id, 'id');
  if (id === '') throw ERR_INVALID_ARG_VALUE('id', id, 'must be a non-empty string');
  if (!hooks.isLoaded('diagnostics_channel')) return Module._load(id, this, false);
  const { requires } = require('internal/modules/tracing');
  if (!requires.hasSubscribers) return Module._load(id, this, false);
  const trace = { __proto__: null, parentFilename: this?.filename, id };
  return requires.traceSync(Module._load, trace, Module, id, this, false);
};

/**
 * @param {any} module
 * @returns {Function}
 */
function makeRequire(module) {
  /** @param {string} id */
  function require(id) {
    return module.require(id);
  }
  /** @type {(request: string, options?: object) => string} */
  function resolve(request, options) {
    validateString(request, 'request');
    if (interceptors.hooks?.active()) return interceptors.hooks.resolve(request, module, false, options).filename;
    return Module._resolveFilename(request, module, false, options);
  }
  /** @param {string} request */
  function paths(request) {
    validateString(request, 'request');
    return Module._resolveLookupPaths(request, module);
  }
  resolve.paths = paths;
  require.resolve = resolve;
  setOwn(require, 'main', process.mainModule);
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

/** @type {(source: string, filename: string, format?: string) => unknown} */
Module.prototype._compile = function _compile(source, filename, format) {
  const notes = notesOf(this);
  let body = source === notes.source ? notes.body : undefined;
  notes.source = notes.body = undefined;
  if (format === 'module-typescript' && !canRequireESM()) format = 'module';
  if (format?.endsWith('typescript')) {
    ({ source, format } = require('internal/modules/typescript').transpileModule(source, filename, format));
  }
  if (format !== 'module' && isWrapperChanged()) {
    body = compileWrapped(source, filename).runInThisContext({ displayErrors: false });
  } else if (format !== 'module') {
    body ??= compileUnlessModule(source, filename, format !== 'commonjs' && (notes.isMain || canRequireESM()));
  }
  if (body === undefined) return require('internal/modules/esm/require').requireModule(this, filename, source);
  const { exports } = this;
  return Reflect.apply(body, exports, [exports, makeRequire(this), this, filename, folderOf(filename)]);
};

/**
 * Finds a module's source, unless an import already has, and returns its notes.
 * @type {(module: any, filename: string, format?: string) => { source?: string, format?: string }}
 */
function fetchSource(module, filename, format) {
  const notes = notesOf(module);
  if (notes.source !== undefined) return notes;
  if (interceptors.hooks?.active()) return interceptors.hooks.fetch(filename, notes.url, notes.format ?? format);
  return { source: readSource(filename), format };
}

/** @type {(module: any, filename: string) => void} */
Module._extensions['.js'] = (module, filename) => {
  const named = formatByName(filename);
  const { source, format } = fetchSource(module, filename, named === 'javascript' ? undefined : named);
  if (format === 'json') module.exports = parseJSON(source, filename);
  else module._compile(source, filename, format);
};

/** @type {(module: any, filename: string) => void} */
Module._extensions['.json'] = (module, filename) => {
  const { source, format } = fetchSource(module, filename, 'json');
  if (format === 'json') module.exports = parseJSON(source, filename);
  else module._compile(source, filename, format);
};

/** @type {(module: any, filename: string) => void} */
Module._extensions['.node'] = (module, filename) => process.dlopen(module, filename);

module.exports = { Module, compileWrapped, enroll, interceptors, isWrapperChanged, loadResolved, makeRequire };
