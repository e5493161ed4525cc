// The loader's own way from a URL to a format and a source, which is the last of any chain of hooks.
'use strict';

const { isBuiltin } = require('internal/modules/builtins');
const { extensionOf, formatByName, pathOfURL } = require('internal/modules/resolver');
const { readSource } = require('internal/modules/source');
const { getOption } = require('internal/options');

const ops = binding('loader');

const errors = () => require('internal/modules/errors');

/** @typedef {{ format?: string, source?: any, responseURL?: string }} Loaded */

const WASM_MAGIC = '\0asm';

/** @param {string} filename */
function formatOfFile(filename) {
  const extension = extensionOf(filename);
  if (extension === '.json') return 'json';
  if (extension === '.wasm') return 'wasm';
  if (extension === '.node' && getOption('--experimental-addon-modules')) return 'addon';
  if (extension !== '') return formatByName(filename, extension);
  const format = formatByName(filename, '.js');
  return format === 'module' && ops.readText(filename).startsWith(WASM_MAGIC) ? 'wasm' : format;
}

/** @param {string} type */
function formatOfMediaType(type) {
  if (/^\s*(text|application)\/javascript\s*$/i.test(type)) return 'module';
  return type === 'application/json' ? 'json' : type === 'application/wasm' ? 'wasm' : undefined;
}

/** @param {string} url */
function parseDataURL(url) {
  const [, type, parameters, body] = /^data:([^;,]*)([^,]*),([^#]*)/.exec(url) ?? [];
  if (type === undefined) throw errors().ERR_INVALID_URL(url);
  const { Buffer } = require('buffer');
  const bytes = require('querystring').unescapeBuffer(Buffer.from(body).toString('latin1'));
  return { type, source: /;\s*base64\s*$/i.test(parameters) ? Buffer.from(bytes.toString('latin1'), 'base64') : bytes };
}

/**
 * What a URL alone says of its format: 'javascript' or 'typescript' where only the source can tell.
 * @param {string} url
 * @returns {string | undefined}
 */
function formatOfURL(url) {
  if (url.startsWith('file:')) return formatOfFile(pathOfURL(url));
  return url.startsWith('node:') || isBuiltin(url) ? 'builtin' : undefined;
}

/** @type {(url: string, format: string, attributes: Record<string, string>) => void} */
function checkAttributes(url, format, attributes) {
  const { type } = attributes;
  const needed = format === 'json' || format === 'text' ? format : undefined;
  if (type === needed || !/^(builtin|commonjs|module|javascript|typescript|json|text|wasm|addon)/.test(format)) return;
  if (type === undefined) throw errors().ERR_IMPORT_ATTRIBUTE_MISSING(url, needed);
  require('internal/validators').validateString(type, 'type');
  if (type !== 'json') throw errors().ERR_IMPORT_ATTRIBUTE_UNSUPPORTED('type', type, url);
  throw errors().ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE(url, type);
}

/**
 * @param {string} url
 * @param {string | undefined | null} format as the resolver gave it
 * @param {Record<string, string>} attributes
 * @returns {Loaded}
 */
function loadURL(url, format, attributes) {
  for (const name of Object.keys(attributes)) {
    if (name !== 'type') throw errors().ERR_IMPORT_ATTRIBUTE_UNSUPPORTED(name, attributes[name], url);
  }
  if (attributes.type === 'text' && getOption('--experimental-import-text')) format = 'text';
  const filename = url.startsWith('file:') ? pathOfURL(url) : undefined;
  format ??= filename === undefined ? formatOfURL(url) : formatOfFile(filename);
  let source = null;
  if (filename !== undefined) {
    if (format === undefined) throw errors().ERR_UNKNOWN_FILE_EXTENSION(extensionOf(filename), filename);
    if (format !== 'addon') source = format === 'wasm' ? ops.readBytes(filename) : readSource(filename);
  } else if (url.startsWith('data:')) {
    const data = parseDataURL(url);
    source = data.source;
    format ??= formatOfMediaType(data.type);
    if (format === undefined) throw errors().ERR_UNKNOWN_MODULE_FORMAT(data.type, url);
  } else if (format !== 'builtin') {
    throw errors().ERR_UNSUPPORTED_ESM_URL_SCHEME(url.slice(0, url.indexOf(':') + 1));
  }
  checkAttributes(url, format, attributes);
  return { format, source };
}

module.exports = { formatOfURL, loadURL, parseDataURL };
