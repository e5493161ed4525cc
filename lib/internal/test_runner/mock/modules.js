// mock.module: hooks that give require and import a stand-in for a module.
'use strict';

const { ERR_INVALID_ARG_VALUE, ERR_INVALID_STATE } = require('internal/errors');
const { builtinURL, registerBuiltin } = require('internal/modules/builtins');
const { formatOfURL } = require('internal/modules/esm/load');
const { resolveURL } = require('internal/modules/esm/resolve');
const { registerHooks } = require('internal/modules/hooks/sync');
const { cwdURL, urlOfName } = require('internal/modules/resolver');
const { callerLocation } = require('internal/test_runner/declaration');
const { warnExperimental } = require('internal/util/deprecate');
const { validateBoolean, validateObject, validateString } = require('internal/validators');

const REGISTRY = 'nodus:mocked-modules';
const MARK = 'node-test-mock';

/** @typedef {{ url: string, named: object, hasDefault: boolean, fallback: any, isCached: boolean, lastAlias?: string }} Mock */

/** By the URL of the module that each stands for. @type {Map<string, Mock>} */
const active = new Map();
/** By the new URL that each load gets, which keeps it apart from the real module in every cache. @type {Map<string, Mock>} */
const aliases = new Map();

/** @param {Mock} mock */
function commonExports({ named, hasDefault, fallback }) {
  const exported = hasDefault ? fallback : {};
  if (Object.keys(named).length === 0) return exported;
  if (Object(exported) !== exported) {
    throw new Error('Cannot create mock because named exports cannot be applied to the provided default export.');
  }
  return Object.defineProperties(exported, Object.getOwnPropertyDescriptors(named));
}

/** @type {(alias: string, isImport: boolean) => { format: string, source: string }} */
function standIn(alias, isImport) {
  const mock = aliases.get(alias);
  const opening = `const { mock, common } = process.getBuiltinModule('${REGISTRY}').find(${JSON.stringify(alias)});`;
  if (!isImport) return { format: 'commonjs', source: `${opening} module.exports = common();` };
  const lines = Object.keys(mock.named).map((name, i) => {
    const quoted = JSON.stringify(name);
    return `const named${i} = mock.named[${quoted}]; export { named${i} as ${quoted} };`;
  });
  const isModule = mock.url.startsWith('file:') && formatOfURL(mock.url)?.startsWith('module');
  if (!isModule) lines.push('export default common();');
  else if (mock.hasDefault) lines.push('export default mock.fallback;');
  return { format: 'module', source: [opening, ...lines].join('\n') };
}

/** @param {Mock} mock */
function aliasOf(mock) {
  if (mock.lastAlias === undefined || !mock.isCached) {
    mock.lastAlias = `${MARK}:${aliases.size}/${mock.url}`;
    aliases.set(mock.lastAlias, mock);
  }
  return mock.lastAlias;
}

let isInstalled = false;

function install() {
  isInstalled = true;
  warnExperimental('Module mocking');
  const find = (/** @type {string} */ alias) => ({
    mock: aliases.get(alias),
    common: () => commonExports(aliases.get(alias)),
  });
  registerBuiltin(REGISTRY, () => ({ find }));
  registerHooks({
    /** @type {(specifier: string, context: any, next: Function) => object} */
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const mock = active.get(resolved.url);
      return mock === undefined ? resolved : { url: aliasOf(mock) };
    },
    /** @type {(url: string, context: any, next: Function) => object} */
    load(url, context, next) {
      if (!aliases.has(url)) return next(url, context);
      return { ...standIn(url, context.importAttributes !== undefined), shortCircuit: true };
    },
  });
}

/** @param {any} options */
function parseOptions(options) {
  validateObject(options, 'options');
  const { cache = false, exports, namedExports = {}, defaultExport } = options;
  validateBoolean(cache, 'options.cache');
  validateObject(namedExports, 'options.namedExports');
  if (exports === undefined) {
    return { isCached: cache, named: namedExports, hasDefault: 'defaultExport' in options, fallback: defaultExport };
  }
  validateObject(exports, 'options.exports');
  const clash = ['namedExports', 'defaultExport'].find((name) => name in options);
  if (clash) throw ERR_INVALID_ARG_VALUE('options.exports', exports, `cannot be used with 'options.${clash}'`);
  const { default: _, ...descriptors } = Object.getOwnPropertyDescriptors(exports);
  return {
    isCached: cache,
    named: Object.defineProperties({}, descriptors),
    hasDefault: 'default' in exports,
    fallback: exports.default,
  };
}

/** @type {(target: any, options?: object) => { restore(): void }} */
function mockModule(target, options = {}) {
  const specifier = target?.href ?? target;
  validateString(specifier, 'specifier');
  const parsed = parseOptions(options);
  const caller = callerLocation()?.file;
  const url = builtinURL(specifier) ?? resolveURL(specifier, caller?.startsWith('/') ? urlOfName(caller) : cwdURL());
  if (active.has(url)) throw ERR_INVALID_STATE(`Cannot mock '${specifier}'. The module is already mocked.`);
  if (!isInstalled) install();
  const mock = { url, ...parsed };
  active.set(url, mock);
  return {
    restore() {
      if (active.get(url) === mock) active.delete(url);
    },
  };
}

module.exports = { mockModule };
