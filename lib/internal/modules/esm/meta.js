// import.meta.
'use strict';

const { pathOfURL } = require('internal/modules/resolver');
const { getOption } = require('internal/options');
const { dirname } = require('path');

/** @type {(specifier: unknown, parentURL: string) => string} */
function resolveOnly(specifier, parentURL) {
  try {
    return require('internal/modules/esm/graph').steps.resolve(`${specifier}`, parentURL, Object.create(null)).url;
  } catch (error) {
    // What the URL names need not exist.
    const isAbsent = error?.code === 'ERR_MODULE_NOT_FOUND' || error?.code === 'ERR_UNSUPPORTED_DIR_IMPORT';
    if (isAbsent && error.url) return error.url;
    throw error;
  }
}

/** @type {(meta: any, record: { url: string, isMain: boolean }) => void} */
function initializeMeta(meta, { url, isMain }) {
  if (url.startsWith('file:')) {
    const filename = pathOfURL(url);
    meta.dirname = dirname(filename);
    meta.filename = filename;
  }
  meta.main = isMain;
  meta.resolve = function resolve(/** @type {string} */ specifier, parent = url) {
    if (!getOption('--experimental-import-meta-resolve')) return resolveOnly(specifier, url);
    if (typeof parent !== 'string' && !require('internal/url/url').isOwnURL(parent)) {
      throw require('internal/errors').ERR_INVALID_ARG_TYPE('parentURL', ['string', 'URL'], parent);
    }
    return resolveOnly(specifier, `${parent}`);
  };
  meta.url = url;
}

module.exports = { initializeMeta };
