// Which source map belongs to which module. A map is read when it is first needed.
'use strict';

const { asWritten, setCallSiteFormatter } = require('internal/errors/stack');
const { pathOfURL, urlOfName } = require('internal/modules/resolver');
const { sourceMaps } = require('internal/modules/source');
const { getOption } = require('internal/options');
const { validateBoolean, validateObject } = require('internal/validators');

const ops = binding('loader');

const traces = () => require('internal/modules/source_maps/traces');

/** @typedef {import('internal/modules/source_maps/source_map').SourceMap} SourceMap */
/** @typedef {{ read?: () => SourceMap, map?: SourceMap }} Entry */

/**
 * The maps that modules name, by the module's URL.
 * @type {Map<string, Entry>}
 */
const named = new Map();
/**
 * The maps of TypeScript that the loader transformed. They apply whether or not source maps are on.
 * @type {Map<string, Entry>}
 */
const transpiled = new Map();

/** @type {Readonly<{ __proto__: null, enabled: boolean, nodeModules: boolean, generatedCode: boolean }>} */
let support = Object.freeze({ __proto__: null, enabled: false, nodeModules: false, generatedCode: false });

/** @type {(payload: object, options?: object) => SourceMap} */
const makeMap = (payload, options) =>
  new (require('internal/modules/source_maps/source_map').SourceMap)(payload, options);

/** @type {(url: string, source: string, reference: string) => SourceMap} */
function readMap(url, source, reference) {
  const { URL } = require('internal/url/url');
  const isInline = reference.startsWith('data:');
  const base = isInline ? url : new URL(reference, url).href;
  const text = isInline
    ? require('internal/modules/esm/load').parseDataURL(reference).source
    : ops.readText(pathOfURL(base));
  const payload = JSON.parse(`${text}`);
  const root = payload.sourceRoot ? payload.sourceRoot.replace(/\/?$/, '/') : '';
  const resolve = (/** @type {string} */ path) => URL.parse(urlOfName(root + path), base)?.href ?? root + path;
  if (payload.sources) Object.assign(payload, { sources: payload.sources.map(resolve), sourceRoot: '' });
  return makeMap(payload, { lineLengths: source.split(/[\n\u2028\u2029]/).map((line) => line.length) });
}

/** @param {Entry | undefined} entry */
function mapOf(entry) {
  if (entry?.read !== undefined) {
    const { read } = entry;
    entry.read = undefined;
    try {
      entry.map = read();
    } catch {
      // A missing or broken map leaves the places as they are.
    }
  }
  return entry?.map;
}

/** @param {string} name a module's path or URL */
function findSourceMap(name) {
  return typeof name === 'string' ? mapOf(named.get(urlOfName(name))) : undefined;
}

/** @param {unknown} name */
const transpiledMap = (name) =>
  typeof name === 'string' ? mapOf(transpiled.get(urlOfName(name).replace(/[?#].*/, ''))) : undefined;

/** @type {typeof asWritten.place} */
function placeAsWritten(name, line, column) {
  const { originalLine, originalColumn } = transpiledMap(name)?.findEntry(line - 1, column - 1) ?? {};
  return originalLine === undefined ? undefined : [originalLine + 1, originalColumn + 1];
}

/** @param {unknown} name */
function mapForTraces(name) {
  if (typeof name !== 'string') return undefined;
  return (support.enabled ? findSourceMap(name) : undefined) ?? transpiledMap(name);
}

function mapTraces() {
  setCallSiteFormatter((site) => traces().formatCallSite(site));
  require('internal/tasks/fatal_report').setLocationMapper((location) => traces().mapLocation(location));
}

/** @type {(name: string, source: string, reference: string) => void} */
function noteNamed(name, source, reference) {
  const url = urlOfName(name);
  if (support.nodeModules || !url.includes('/node_modules/'))
    named.set(url, { read: () => readMap(url, source, reference) });
}

/** @param {string} name */
const forgetTranspiled = (name) => transpiled.delete(urlOfName(name));

/** @type {(name: string, readPayload: () => object) => void} */
function noteTranspiled(name, readPayload) {
  transpiled.set(urlOfName(name), { read: () => makeMap({ ...readPayload(), sources: [''] }) });
  asWritten.place = placeAsWritten;
  asWritten.sites = (sites) => sites.map(traces().siteAsWritten);
  mapTraces();
}

/** @type {(enabled: boolean, options?: { nodeModules?: boolean, generatedCode?: boolean }) => void} */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  support = Object.freeze({ __proto__: null, enabled, nodeModules, generatedCode });
  sourceMaps.note = enabled ? noteNamed : undefined;
  mapTraces();
}

/** @param {boolean} enabled */
function setSourceMapsEnabled(enabled) {
  setSourceMapsSupport(enabled, { nodeModules: enabled, generatedCode: enabled });
}

const getSourceMapsSupport = () => support;

const enableFromFlag = () => setSourceMapsEnabled(getOption('--enable-source-maps'));

module.exports = {
  enableFromFlag,
  findSourceMap,
  forgetTranspiled,
  getSourceMapsSupport,
  mapForTraces,
  noteTranspiled,
  setSourceMapsEnabled,
  setSourceMapsSupport,
};
