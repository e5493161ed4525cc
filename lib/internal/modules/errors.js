// The errors of loading modules.
'use strict';

const { defineError } = require('internal/errors');

/** @param {string} text */
const asGiven = (text) => text;

/** @param {string | undefined} parent */
const fromParent = (parent) => (parent ? ` (from ${parent})` : '');

/**
 * An error that the resolver in Go worded.
 * @param {string} code
 * @param {string} message
 * @returns {CodedError}
 */
function resolutionError(code, message) {
  if (code === 'MODULE_NOT_FOUND') return Object.assign(new Error(message), { code });
  const isTypeError = code === 'ERR_INVALID_MODULE_SPECIFIER' || code === 'ERR_PACKAGE_IMPORT_NOT_DEFINED';
  return defineError(code, isTypeError ? TypeError : Error, asGiven)(message);
}

/** @type {WeakSet<object>} */
const decorated = new WeakSet();

/**
 * Puts the source line that an error came from at the top of its stack, once.
 * @param {any} error
 * @param {import('internal/tasks/uncaught').Location} [location]
 */
function showSourceLine(error, location = native('engine').locate(error)) {
  if (
    location === undefined ||
    String(location[0]).startsWith('node:') ||
    Object(error) !== error ||
    decorated.has(error)
  )
    return error;
  const { stack } = error;
  if (typeof stack !== 'string') return error;
  decorated.add(error);
  Reflect.set(error, 'stack', `${require('internal/tasks/fatal_report').formatLocation(location)}\n${stack}`);
  return error;
}

/**
 * @param {Error} error
 * @param {string} message
 */
function rewordError(error, message) {
  require('internal/tasks/fatal_report').origins.set(error, native('engine').locate(error));
  error.stack = String(error.stack).replace(error.message, () => message);
  error.message = message;
}

/** @type {(filename: string, parent: string | undefined, manifest: string | undefined, source: string) => string} */
function requireOfESM(filename, parent, manifest, source) {
  const opening = `require() of ES Module ${filename}${parent ? ` from ${parent}` : ''} not supported.`;
  const base = filename.slice(filename.lastIndexOf('/') + 1);
  if (manifest !== undefined && !/^\s*(import|export)\b(?!\s*\()/m.test(source)) {
    return (
      `${opening}\n${base} is treated as an ES module file as it is a .js file whose nearest parent package.json ` +
      'contains "type": "module" which declares all .js files in that package scope as ES modules.\n' +
      `Instead either rename ${base} to end in .cjs, change the requiring code to use dynamic import() which is ` +
      `available in all CommonJS modules, or change "type": "module" to "type": "commonjs" in ${manifest} to treat ` +
      'all .js files as CommonJS (using .mjs for all ES modules instead).\n'
    );
  }
  const subject = filename.endsWith('.mjs') ? filename : `${base}${parent ? ` in ${parent}` : ''}`;
  return `${opening}\nInstead change the require of ${subject} to a dynamic import() which is available in all CommonJS modules.`;
}

/** @type {(filename: string, parent?: string) => string} */
function requireOfAsync(filename, parent) {
  return (
    'require() cannot be used on an ESM graph with top-level await. Use import() instead. ' +
    'To see where the top-level await comes from, use --experimental-print-required-tla.' +
    `${parent ? `\n  From ${parent} ` : ''}\n  Requiring ${filename} `
  );
}

/** @type {(expected: string, hook: string, property: string, value: unknown) => string} */
function invalidProperty(expected, hook, property, value) {
  const received = require('internal/errors/describe').describeReceived(value);
  return `Expected ${expected} to be returned for the "${property}" from the "${hook}" hook but got ${received}.`;
}

module.exports = {
  resolutionError,
  rewordError,
  showSourceLine,
  ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED: defineError(
    'ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED',
    Error,
    'Async loader request never settled',
  ),
  ERR_IMPORT_ATTRIBUTE_MISSING: defineError(
    'ERR_IMPORT_ATTRIBUTE_MISSING',
    TypeError,
    (url, type) => `Module "${url}" needs an import attribute of "type: ${type}"`,
  ),
  ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE: defineError(
    'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE',
    TypeError,
    (url, type) => `Module "${url}" is not of type "${type}"`,
  ),
  ERR_IMPORT_ATTRIBUTE_UNSUPPORTED: defineError(
    'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED',
    TypeError,
    (name, value, url) => `Import attribute "${name}" with value "${value}" is not supported in ${url}`,
  ),
  ERR_INPUT_TYPE_NOT_ALLOWED: defineError(
    'ERR_INPUT_TYPE_NOT_ALLOWED',
    Error,
    '--input-type can only be used with string input via --eval, --print, or STDIN',
  ),
  ERR_EVAL_ESM_CANNOT_PRINT: defineError('ERR_EVAL_ESM_CANNOT_PRINT', Error, '--print cannot be used with ESM input'),
  ERR_INVALID_RETURN_PROPERTY_VALUE: defineError('ERR_INVALID_RETURN_PROPERTY_VALUE', TypeError, invalidProperty),
  ERR_INVALID_TYPESCRIPT_SYNTAX: defineError('ERR_INVALID_TYPESCRIPT_SYNTAX', SyntaxError, asGiven),
  ERR_INVALID_URL: defineError(
    'ERR_INVALID_URL',
    TypeError,
    /** @this {any} */ function (/** @type {string} */ input) {
      Object.assign(this, { input });
      return 'Invalid URL';
    },
  ),
  ERR_LOADER_CHAIN_INCOMPLETE: defineError(
    'ERR_LOADER_CHAIN_INCOMPLETE',
    Error,
    (hook) =>
      `"${hook}" did not call the next hook in its chain and did not explicitly signal a short circuit. ` +
      "If this is intentional, include `shortCircuit: true` in the hook's return.",
  ),
  ERR_REQUIRE_ASYNC_MODULE: defineError('ERR_REQUIRE_ASYNC_MODULE', Error, requireOfAsync),
  ERR_REQUIRE_CYCLE_MODULE: defineError(
    'ERR_REQUIRE_CYCLE_MODULE',
    Error,
    (action, parent) => `Cannot ${action} in a cycle.${fromParent(parent)}`,
  ),
  ERR_REQUIRE_ESM: defineError('ERR_REQUIRE_ESM', Error, requireOfESM),
  ERR_SOURCE_PHASE_NOT_DEFINED: defineError(
    'ERR_SOURCE_PHASE_NOT_DEFINED',
    SyntaxError,
    (url) => `Source phase import object is not defined for module ${url}`,
  ),
  ERR_UNKNOWN_FILE_EXTENSION: defineError(
    'ERR_UNKNOWN_FILE_EXTENSION',
    TypeError,
    (extension, filename) => `Unknown file extension "${extension}" for ${filename}`,
  ),
  ERR_UNKNOWN_MODULE_FORMAT: defineError(
    'ERR_UNKNOWN_MODULE_FORMAT',
    RangeError,
    (format, url) => `Unknown module format: ${format} for URL ${url}`,
  ),
  ERR_UNSUPPORTED_ESM_URL_SCHEME: defineError(
    'ERR_UNSUPPORTED_ESM_URL_SCHEME',
    Error,
    (protocol) =>
      'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
      `Received protocol '${protocol}'`,
  ),
  ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING: defineError(
    'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING',
    Error,
    (name) => `Stripping types is currently unsupported for files under node_modules, for "${name}"`,
  ),
  ERR_UNSUPPORTED_RESOLVE_REQUEST: defineError(
    'ERR_UNSUPPORTED_RESOLVE_REQUEST',
    TypeError,
    (specifier, parent) =>
      `Failed to resolve module specifier "${specifier}" from "${parent}": ` +
      'Invalid relative URL or base scheme is not hierarchical.',
  ),
  ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING: defineError(
    'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING',
    TypeError,
    'A dynamic import callback was not specified.',
  ),
};
