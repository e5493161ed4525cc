// The loader's own way from a specifier to a URL, which is the last of any chain of hooks.
'use strict';

const { builtinURL, fallbackFor } = require('internal/modules/builtins');
const { cwdURL, joinConditions, keepsLinks, pathOfURL } = require('internal/modules/resolver');
const { getOption } = require('internal/options');

const ops = binding('loader');

const errors = () => require('internal/modules/errors');

const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const RELATIVE = /^(\.\.?(\/|$)|\/)/;

/** @type {(text: string, base?: string) => any} */
const parseURL = (text, base) => require('url').URL.parse(text, base);

/**
 * @param {string} specifier bare, or relative to a file
 * @param {string | undefined} parentURL
 * @param {Iterable<string> | undefined} conditions
 */
function resolveFile(specifier, parentURL, conditions) {
  const isMain = parentURL === undefined;
  if (isMain && getOption('--input-type')) throw errors().ERR_INPUT_TYPE_NOT_ALLOWED();
  const parent = isMain || parentURL.startsWith('file:') ? pathOfURL(parentURL ?? cwdURL()) : parentURL;
  try {
    return ops.resolveImport(specifier, parent, joinConditions('import', conditions), keepsLinks(isMain));
  } catch (error) {
    const fallback = fallbackFor(specifier);
    if (fallback !== undefined) return fallback;
    throw require('internal/modules/esm/hints').suggestSpecifier(error, specifier, parent);
  }
}

/**
 * @param {string} specifier
 * @param {string | undefined} parentURL undefined for the entry point
 * @param {Iterable<string>} [conditions]
 * @returns {string}
 */
function resolveURL(specifier, parentURL, conditions) {
  if (specifier[0] === '.' && parentURL?.startsWith('file:')) return resolveFile(specifier, parentURL, conditions);
  const builtin = builtinURL(specifier);
  if (builtin !== undefined) return builtin;
  if (specifier.startsWith('node:')) return specifier;
  if (specifier.startsWith('file:///')) return resolveFile(specifier.slice('file://'.length), parentURL, conditions);
  const absolute = SCHEME.test(specifier) ? parseURL(specifier) : null;
  const fromFile = parentURL === undefined || parentURL.startsWith('file:');
  if (absolute === null && fromFile && !specifier.startsWith('//'))
    return resolveFile(specifier, parentURL, conditions);
  const url = absolute ?? (RELATIVE.test(specifier) ? parseURL(specifier, parentURL ?? cwdURL()) : null);
  if (url === null) throw errors().ERR_UNSUPPORTED_RESOLVE_REQUEST(specifier, parentURL);
  if (url.protocol !== 'file:') return url.href;
  try {
    pathOfURL(url.href);
  } catch (error) {
    throw Object.assign(error, { input: url.href, module: parentURL });
  }
  return resolveURL(url.href, parentURL, conditions);
}

module.exports = { parseURL, resolveURL };
