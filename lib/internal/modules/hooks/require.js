// The steps of require as synchronous hooks see them.
'use strict';

const { builtinURL, isBuiltin, loadBuiltin } = require('internal/modules/builtins');
const { Module, loadResolved } = require('internal/modules/cjs/load');
const { moduleAt } = require('internal/modules/cjs/resolve');
const { checkConditions } = require('internal/modules/hooks/chain');
const { notesOf } = require('internal/modules/cjs/module');
const { chains, runHooks } = require('internal/modules/hooks/import');
const { conditionsFor, nameOfURL, pathOfURL, urlOfName } = require('internal/modules/resolver');
const { readSource, textOf } = require('internal/modules/source');

const active = () => chains.resolve.length > 0 || chains.load.length > 0;

/**
 * @type {(request: string, parent: any, isMain?: boolean, options?: object) =>
 *   { filename: string, url: string, format?: string }}
 */
function resolve(request, parent, isMain, options) {
  const parentURL = parent?.filename ? (notesOf(parent).url ?? urlOfName(parent.filename)) : undefined;
  let found = { filename: '', url: '' };
  /** @type {import('internal/modules/hooks/chain').Step} */
  const byDefault = (specifier, context) => {
    checkConditions(context.conditions);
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
  if (url === found.url) return { filename: found.filename, url, format };
  const bare = url.replace(/^node:/, '');
  return { filename: isBuiltin(bare) ? bare : nameOfURL(url), url, format };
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
  if (!isBuiltin(filename)) return loadResolved(filename, parent, isMain, { url, format });
  const replacement = fetch(filename, url, 'builtin');
  if (replacement.format === 'builtin') return loadBuiltin(filename);
  return loadResolved(url, parent, isMain, { url, ...replacement });
}

module.exports = { active, fetch, load, resolve };
