// Advice for the usual mistakes in moving between CommonJS and ES modules.
'use strict';

const { tryResolving } = require('internal/modules/cjs/resolve');
const { rewordError, showSourceLine } = require('internal/modules/errors');
const { pathOfURL, urlOfName } = require('internal/modules/resolver');
const { dirname, relative } = require('path');

const ops = binding('loader');

/** @typedef {import('internal/modules/esm/record').ModuleRecord} ModuleRecord */

/**
 * How import would name the file that require finds for a specifier.
 * @type {(specifier: string, parent: string) => string | undefined}
 */
function asRequireFinds(specifier, parent) {
  const folder = parent.endsWith('/') ? parent : dirname(parent);
  const encode = (/** @type {string} */ path) => urlOfName(`/${path}`).slice('file:///'.length);
  const found = tryResolving(
    specifier[0] === '/' ? require('querystring').unescape(specifier) : specifier,
    `${folder}/_`,
  );
  if (found === undefined) return undefined;
  if (specifier[0] === '.') return encode(relative(folder, found)).replace(/^(?!\.\.\/)/, './');
  const inPackage = specifier[0] === '/' ? -1 : found.lastIndexOf(`/node_modules/${specifier.split('/')[0]}/`);
  return inPackage < 0 ? urlOfName(found) : encode(found.slice(inPackage + '/node_modules/'.length));
}

/** @type {(error: CodedError, specifier: string, parent: string) => Error} */
function suggestSpecifier(error, specifier, parent) {
  if (error.code !== 'ERR_MODULE_NOT_FOUND' && error.code !== 'ERR_UNSUPPORTED_DIR_IMPORT') return error;
  const found = asRequireFinds(specifier, parent);
  if (found !== undefined && found !== specifier) {
    rewordError(error, `${error.message}\nDid you mean to import "${found}"?`);
  }
  return error;
}

/** @type {(error: any, records: Set<ModuleRecord>) => unknown} */
function explainLinkFailure(error, records) {
  const location = native('engine').locate(error);
  const [, specifier, name] = /module '(.*)' does not provide an export named '(.+)'/.exec(error?.message) ?? [];
  const importer = [...records].find((record) => record.url === location?.[0]);
  const imported = importer?.dependencies[importer.requests.findIndex((request) => request[0] === specifier)];
  if (imported?.format === 'commonjs') {
    const names = /{.*}/.exec(location[4])?.[0].replace(/\s+as\s+/g, ': ');
    rewordError(
      error,
      `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, which may not ` +
        'support all module.exports as named exports.\nCommonJS modules can always be imported via the default ' +
        `export, for example using:\n\nimport pkg from '${specifier}';\n${names ? `const ${names} = pkg;\n` : ''}`,
    );
  }
  return showSourceLine(error, location);
}

/** @param {string} url */
const packageOf = (url) => (/^file:.*\.[jt]s$/.test(url.replace(/[?#].*/, '')) ? ops.scopeOf(pathOfURL(url)) : null);

const OTHERWISE = { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname', require: 'import' };

/** @type {(error: any, record: ModuleRecord) => unknown} */
function explainMissingGlobal(error, record) {
  if (!native('types').isNativeError(error) || error.name !== 'ReferenceError') return error;
  const name = /^(require|module|exports|__filename|__dirname) is not defined$/.exec(error.message)?.[1];
  if (name === undefined) return error;
  if (native('module').hasTopLevelAwait(record.handle)) {
    const message =
      `Cannot determine intended module format because both '${name}' and top-level await are present. If the code ` +
      'is intended to be CommonJS, wrap await in an async function. If the code is intended to be an ES module, ' +
      (name === 'require'
        ? 'replace require() with import.'
        : `use ${OTHERWISE[name] ?? 'export'} instead${OTHERWISE[name] ? '' : ' of module.exports/exports'}.`);
    rewordError(error, message);
    return Object.assign(error, { code: 'ERR_AMBIGUOUS_MODULE_SYNTAX' });
  }
  let message = `${error.message} in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  const scope = packageOf(record.url);
  if (scope?.type === 'module') {
    message +=
      `\nThis file is being treated as an ES module because it has a '.js' file extension and '${scope.path}' ` +
      `contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`;
  }
  rewordError(error, message);
  return error;
}

/** @type {Set<string>} */
const typeless = new Set();

/** @param {string} url of a file that had to be parsed twice */
function warnOfTypelessPackage(url) {
  const path = url.includes('/node_modules/') ? undefined : packageOf(url)?.path;
  if (path === undefined || typeless.has(path)) return;
  typeless.add(path);
  process.emitWarning(
    `Module type of ${url} is not specified and it doesn't parse as CommonJS.\n` +
      'Reparsing as ES module because module syntax was detected. This incurs a performance overhead.\n' +
      `To eliminate this warning, add "type": "module" to ${path}.`,
    { code: 'MODULE_TYPELESS_PACKAGE_JSON' },
  );
}

module.exports = { explainLinkFailure, explainMissingGlobal, suggestSpecifier, warnOfTypelessPackage };
