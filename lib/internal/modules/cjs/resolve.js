// The members of Module that turn a request into a file's name.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { fallbackFor, isBuiltin } = require('internal/modules/builtins');
const { Module, folderOf, notesOf } = require('internal/modules/cjs/module');
const { SEPARATOR, joinConditions, keepsLinks, resolveQuietly } = require('internal/modules/resolver');
const { getOption } = require('internal/options');
const { validateString } = require('internal/validators');
const { resolve } = require('path');

const ops = binding('loader');

const USUAL_EXTENSIONS = ['.js', '.json', '.node'].join(SEPARATOR);

/** @type {string[]} */
let globalPaths = [];

/** @param {string} request */
function isRelative(request) {
  if (request[0] !== '.') return false;
  const dots = request[1] === '.' ? 2 : 1;
  return request.length === dots || request[dots] === '/';
}

/** @param {unknown} path */
const isNormalAbsolute = (path) =>
  typeof path === 'string' && path[0] === '/' && !path.endsWith('/') && !path.includes('//') && !path.includes('/.');

Module._pathCache = Object.create(null);
Module.globalPaths = [];

Module._initPaths = function _initPaths() {
  const { HOME, NODE_PATH = '' } = process.env;
  globalPaths = NODE_PATH.split(':').filter(Boolean);
  if (HOME) globalPaths.push(resolve(HOME, '.node_modules'), resolve(HOME, '.node_libraries'));
  globalPaths.push(resolve(process.execPath, '../../lib/node'));
  if (!getOption('--global-search-paths', true)) globalPaths = [];
  Module.globalPaths = [...globalPaths];
};

/** @type {Record<string, string[] | undefined>} */
const foldersAbove = Object.create(null);

/** @param {string} from */
Module._nodeModulePaths = function _nodeModulePaths(from) {
  if (typeof from === 'string' && foldersAbove[from] !== undefined) return foldersAbove[from].slice();
  const folders = [];
  const start = isNormalAbsolute(from) ? from : resolve(from);
  for (let folder = start; folder.length > 1; folder = folder.slice(0, folder.lastIndexOf('/'))) {
    if (!folder.endsWith('/node_modules')) folders.push(`${folder}/node_modules`);
  }
  folders.push('/node_modules');
  if (start === from) foldersAbove[from] = folders.slice();
  return folders;
};

/** @type {(request: string, parent?: any) => string[] | null} */
Module._resolveLookupPaths = function _resolveLookupPaths(request, parent) {
  if (isBuiltin(request)) return null;
  if (isRelative(request)) return [parent?.id && parent.filename ? folderOf(parent.filename) : '.'];
  const folders = globalPaths.length > 0 ? (parent?.paths ?? []).concat(globalPaths) : parent?.paths?.slice();
  return folders?.length > 0 ? folders : null;
};

/** @param {string[]} folders */
function joinFolders(folders) {
  if (folders.length === 1) return `${folders[0] || '.'}`;
  return (folders.includes('') ? folders.map((folder) => folder || '.') : folders).join(SEPARATOR);
}

/** Lists the endings that have a handler now, since tools add theirs at any time. */
function joinExtensions() {
  const extensions = Object.keys(Module._extensions);
  const areUsual =
    extensions.length === 3 && extensions[0] === '.js' && extensions[1] === '.json' && extensions[2] === '.node';
  return areUsual ? USUAL_EXTENSIONS : extensions.join(SEPARATOR);
}

/**
 * @param {string} request
 * @param {string} parentName when not empty, the parent's own package is tried first
 * @param {string[] | null} folders
 * @param {boolean} [isMain]
 * @param {Iterable<string>} [conditions]
 * @returns {string | false}
 */
function search(request, parentName, folders, isMain, conditions) {
  const joined = request[0] === '/' || !folders ? '' : joinFolders(folders);
  const key = request + SEPARATOR + joined;
  const cacheable = conditions === undefined && (joined !== '' || request[0] === '/');
  if (cacheable && Module._pathCache[key]) return Module._pathCache[key];
  const wanted = joinConditions('require', conditions);
  const found = ops.resolveRequire(request, parentName, joined, joinExtensions(), wanted, keepsLinks(isMain));
  if (found !== '' && cacheable) Module._pathCache[key] = found;
  return found || false;
}

/** @type {(request: string, folders: string[] | null, isMain?: boolean, conditions?: Iterable<string>) => string | false} */
function _findPath(request, folders, isMain, conditions = undefined) {
  return search(request, '', folders, isMain, conditions);
}
Module._findPath = _findPath;

/**
 * The folders to search when the caller names the places to start from.
 * @param {string} request
 * @param {unknown} starts
 * @returns {string[]}
 */
function foldersFrom(request, starts) {
  if (!Array.isArray(starts)) throw ERR_INVALID_ARG_VALUE('options.paths', starts);
  if (starts.some((start) => typeof start !== 'string'))
    throw ERR_INVALID_ARG_TYPE('paths', 'array of strings', starts);
  if (isRelative(request)) return starts.map((start) => resolve(start));
  const lookUp = (/** @type {string} */ start) =>
    Module._resolveLookupPaths(request, Object.assign(new Module('', null), { paths: Module._nodeModulePaths(start) }));
  return [...new Set(starts.flatMap((start) => lookUp(start) ?? []))];
}

/** @type {(request: string, parent: any) => Error} */
function notFound(request, parent) {
  const chain = new Set();
  for (let link = parent; link && !chain.has(link); link = notesOf(link).parent) chain.add(link);
  const requireStack = Array.from(chain, (link) => link.filename || link.id);
  const trail = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  const error = new Error(`Cannot find module '${request}'${trail}`);
  Error.captureStackTrace(error, notFound);
  return Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack });
}

/** @param {any} parent */
function nameOfParent(parent) {
  if (parent?.filename) return String(parent.filename);
  return parent?.id === '<repl>' || parent?.id === 'internal/preload' ? `${process.cwd()}/` : '';
}

/** @type {(request: string, parent?: any, isMain?: boolean, options?: any) => string} */
Module._resolveFilename = function _resolveFilename(request, parent, isMain, options) {
  if (isBuiltin(request)) return request;
  validateString(request, 'request');
  const starts = options?.paths;
  const conditions = options?.conditions;
  const folders = starts === undefined ? Module._resolveLookupPaths(request, parent) : foldersFrom(request, starts);
  const parentName = request[0] === '/' ? '' : nameOfParent(parent);
  // One op does both steps, unless a tool wants to see the second or the folders are not the parent's own.
  const found =
    Module._findPath === _findPath && starts === undefined
      ? search(request, parentName, folders, isMain, conditions)
      : search(request, parentName, null, isMain, conditions) || Module._findPath(request, folders, isMain, conditions);
  const filename = found || fallbackFor(request);
  if (!filename) throw notFound(request, parent);
  return filename;
};

/**
 * A module that stands for a file, to resolve requests from.
 * @param {string} filename
 */
function moduleAt(filename) {
  const module = new Module(filename);
  return Object.assign(module, { filename, paths: Module._nodeModulePaths(module.path) });
}

/**
 * What require would find, if anything.
 * @type {(request: string, from: string) => string | undefined}
 */
const tryResolving = (request, from) => resolveQuietly(() => Module._resolveFilename(request, moduleAt(from)));

module.exports = { moduleAt, tryResolving };
