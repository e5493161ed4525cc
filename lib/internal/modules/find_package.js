// module.findPackageJSON.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_MISSING_ARGS } = require('internal/errors');
const { steps } = require('internal/modules/esm/graph');
const { pathOfURL, urlOfName } = require('internal/modules/resolver');
const { validateString } = require('internal/validators');

const ops = binding('loader');

/** @type {(value: any, name: string) => string} */
function textOfPlace(value, name) {
  if (typeof value?.href === 'string') return value.href;
  if (typeof value === 'symbol' || name === 'base') validateString(value, name);
  try {
    return `${value}`;
  } catch {
    throw ERR_INVALID_ARG_TYPE(name, 'string', value);
  }
}

/** @type {(specifier: string, parentURL: string) => string} */
function resolveLoosely(specifier, parentURL) {
  try {
    return steps.resolve(urlOfName(specifier), parentURL, Object.create(null)).url;
  } catch (error) {
    if (error.code === 'ERR_UNSUPPORTED_DIR_IMPORT') return error.url.replace(/\/?$/, '/');
    throw error;
  }
}

/**
 * @param {unknown} specifier
 * @param {unknown} [base]
 * @returns {string | undefined}
 */
function findPackageJSON(specifier, base = 'data:') {
  if (specifier === undefined) throw ERR_MISSING_ARGS('specifier');
  const request = textOfPlace(specifier, 'specifier');
  const parentURL = urlOfName(textOfPlace(base, 'base'));
  const isBare = !/^([./#]|[a-z][a-z\d+.-]*:)/i.test(request);
  const folder = isBare && parentURL.startsWith('file:') ? ops.packageFolder(request, pathOfURL(parentURL)) : '';
  if (folder !== '') return ops.packageIn(folder)?.path;
  const url = resolveLoosely(request, parentURL);
  return url.startsWith('file:') ? ops.scopeOf(pathOfURL(url))?.path : undefined;
}

module.exports = { findPackageJSON };
