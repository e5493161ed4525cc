// The library's side of the resolver in Go: conditions, warnings, errors, and what a file's name says of its format.
'use strict';

const { getOption } = require('internal/options');

const ops = binding('loader');

/** Lists cross to Go joined by this. */
const SEPARATOR = '\0';

const TYPESCRIPT_EXTENSIONS = ['.ts', '.cts', '.mts'];

const canRequireESM = () => getOption('--require-module', true);
const stripsTypes = () => getOption('--strip-types', true);

/**
 * @param {'require' | 'import'} kind
 * @returns {string[]}
 */
function conditionsFor(kind) {
  return [
    ...(kind === 'require' ? ['require', 'node'] : ['node', 'import']),
    ...(canRequireESM() ? ['module-sync'] : []),
    ...(getOption('--addons', true) && (!getOption('--permission') || getOption('--allow-addons'))
      ? ['node-addons']
      : []),
    ...getOption('--conditions', []),
  ];
}

/** @type {{ require?: string, import?: string }} */
const joinedConditions = { require: undefined, import: undefined };

/**
 * @param {'require' | 'import'} kind
 * @param {Iterable<string>} [conditions] those that a hook chose
 */
function joinConditions(kind, conditions) {
  if (conditions !== undefined) return [...conditions].join(SEPARATOR);
  joinedConditions[kind] ??= conditionsFor(kind).join(SEPARATOR);
  return joinedConditions[kind];
}

/** @param {boolean} [isMain] */
const keepsLinks = (isMain) => getOption(isMain ? '--preserve-symlinks-main' : '--preserve-symlinks', false);

/** @param {string} filename */
function extensionOf(filename) {
  const dot = filename.lastIndexOf('.');
  return dot > filename.lastIndexOf('/') + 1 ? filename.slice(dot) : '';
}

/**
 * The format of a file with one of JavaScript's or TypeScript's extensions. It is 'javascript' or 'typescript'
 * where only the source can tell, and undefined for another extension.
 * @param {string} filename
 * @param {string} [extension]
 * @returns {string | undefined}
 */
function formatByName(filename, extension = extensionOf(filename)) {
  if (extension === '.js') return ops.scopeType(filename) || 'javascript';
  if (extension === '.cjs') return 'commonjs';
  if (extension === '.mjs') return 'module';
  if (!TYPESCRIPT_EXTENSIONS.includes(extension) || !stripsTypes()) return undefined;
  return `${formatByName(filename, extension.replace('t', 'j'))}-typescript`.replace('javascript-', '');
}

/**
 * The path of a file: URL that is already in canonical form.
 * @param {string} url
 * @returns {string}
 */
function pathOfURL(url) {
  return url.startsWith('file:///') && !url.includes('%') && !url.includes('?') && !url.includes('#')
    ? url.slice('file://'.length)
    : require('internal/url/file').fileURLToPath(url);
}

/**
 * The URL of what a CommonJS module or a script is named by.
 * @param {string} name
 */
const urlOfName = (name) => (name[0] === '/' ? ops.fileURL(name) : name);

/**
 * The reverse of urlOfName.
 * @param {string} url
 */
const nameOfURL = (url) => (url.startsWith('file:') ? pathOfURL(url) : url);

function cwdURL() {
  const cwd = process.cwd();
  return ops.fileURL(cwd.endsWith('/') ? cwd : `${cwd}/`);
}

/** @type {Set<string>} */
const warned = new Set();

let isQuiet = false;

/**
 * Resolves on the loader's own account, of which the program should hear nothing.
 * @param {() => string} resolve
 */
function resolveQuietly(resolve) {
  isQuiet = true;
  try {
    return resolve();
  } catch {
    return undefined;
  } finally {
    isQuiet = false;
  }
}

hooks.warnResolution = (/** @type {string} */ code, /** @type {string} */ message) => {
  const mapping = message.replace(/ imported from .*\. Mapping|\. Mapping/, '');
  if (isQuiet || (code === 'DEP0155' && warned.has(mapping))) return;
  warned.add(mapping);
  process.emitWarning(message, 'DeprecationWarning', code);
};

hooks.failResolution = (/** @type {string} */ code, /** @type {string} */ message, /** @type {object} */ details) => {
  const error = require('internal/modules/errors').resolutionError(code, message);
  Error.captureStackTrace(error, hooks.failResolution);
  throw Object.defineProperties(error, Object.getOwnPropertyDescriptors(details ?? {}));
};

module.exports = {
  SEPARATOR,
  canRequireESM,
  conditionsFor,
  cwdURL,
  extensionOf,
  formatByName,
  joinConditions,
  keepsLinks,
  nameOfURL,
  pathOfURL,
  resolveQuietly,
  stripsTypes,
  urlOfName,
};
