// The steps of require as synchronous hooks see them.
'use strict';

const { builtinURL, isBuiltin, loadBuiltin } = require('internal/modules/builtins');
const { Module, loadResolved } = require('internal/modules/cjs/load');
const { moduleAt } = require('internal/modules/cjs/resolve');
const { chains, runHooks } = require('internal/modules/hooks/import');
const { conditionsFor, pathOfURL, urlOfName } = require('internal/modules/resolver');
const { readSource, textOf } = require('internal/modules/source');
const { validateArray } = require('internal/validators');

const active = () => chains.resolve.length > 0 || chains.load.length > 0;

/** @param {string} url */
const nameOfURL = (url) => (url.startsWith('file:') ? pathOfURL(url) : url);

/**
 * @type {(request: string, parent: any, isMain?: boolean, options?: object) =>
 *   { filename: string, url: string, format?: string }}
 */
function resolve(request, parent, isMain, options) {
  const parentURL = parent?.filename ? urlOfName(parent.filename) : undefined;
  let found = { filename: '', url: '' };
  /** @type {import('internal/modules/hooks/chain').Step} */
  const byDefault = (specifier, context) => {
    if (context.conditions !== undefined) validateArray(context.conditions, 'context.conditions');
    const from =
      context.parentURL === parentURL || !context.parentURL?.startsWith('file:')
        ? parent
        : moduleAt(pathOfURL(context.parentURL));
    const filename = Module._resolveFilename(nameOfURL(specifier), from, isMain, {
      ...options,
      conditions: context.conditions,
    });
    found = { filename, url: builtinURL(filename) ?? urlOfName(filename) };
    return { __proto__: null, url: found.url };
  };
  const context = { parentURL, importAttributes: undefined, conditions: conditionsFor('require') };
  const { url, format } = runHooks('resolve', byDefault, request, context);
  return { filename: url === found.url ? found.filename : nameOfURL(url), url, format };
}

/** @type {(filename: string, url?: string, format?: string) => { source?: string, format?: string }} */
function fetch(filename, url = urlOfName(filename), format = undefined) {
  /** @type {import('internal/modules/hooks/chain').Step} */
  const byDefault = (target, context) => {
    if (isBuiltin(target)) return { format: 'builtin', source: null };
    return { format: context.format, source: readSource(target === url ? filename : nameOfURL(target)) };
  };
  const loaded = runHooks('load', byDefault, url, {
    format,
    importAttributes: undefined,
    conditions: conditionsFor('require'),
  });
  if (loaded.format === 'builtin') return { format: 'builtin' };
  return { format: loaded.format ?? undefined, source: textOf(loaded.source ?? readSource(filename)) };
}

/** @type {(request: string, parent: any, isMain?: boolean) => unknown} */
function load(request, parent, isMain) {
  const { filename, url, format } = resolve(request, parent, isMain);
  if (!isBuiltin(filename) || Module._cache[url] !== undefined) {
    return loadResolved(isBuiltin(filename) ? url : filename, parent, isMain, { url, format });
  }
  const replacement = fetch(filename, url, 'builtin');
  return replacement.format === 'builtin'
    ? loadBuiltin(filename)
    : loadResolved(url, parent, isMain, { url, ...replacement });
}

module.exports = { active, fetch, load, resolve };
