// Loads, links and runs graphs of ES modules. All but the running is synchronous.
'use strict';

const { createRecord } = require('internal/modules/esm/formats');
const { loadURL } = require('internal/modules/esm/load');
const { Status } = require('internal/modules/esm/record');
const { resolveURL } = require('internal/modules/esm/resolve');
const { cwdURL, urlOfName } = require('internal/modules/resolver');

const engine = native('module');

const hints = () => require('internal/modules/esm/hints');

/** @typedef {import('internal/modules/esm/record').ModuleRecord} ModuleRecord */
/** @typedef {Record<string, string>} Attributes */
/** @typedef {{ url: string, format?: string | null, importAttributes?: Attributes }} Resolved */

/** @type {Attributes} */
const NO_ATTRIBUTES = Object.freeze(Object.setPrototypeOf({}, null));

/** Hooks replace these. */
const steps = {
  areCustomized: false,
  /** @type {(specifier: string, parentURL: string | undefined, attributes: Attributes) => Resolved} */
  resolve: (specifier, parentURL) => ({
    url: resolveURL(specifier, parentURL),
    format: undefined,
    importAttributes: undefined,
  }),
  load: loadURL,
  /**
   * Fetches a graph ahead of linking, while there are asynchronous hooks.
   * @type {((specifier: string, parentURL: string | undefined, attributes: Attributes) => ModuleRecord | Promise<ModuleRecord>) | undefined}
   */
  prefetch: undefined,
};

/**
 * Each module, or the error of compiling it, by its key.
 * @type {Record<string, { record: ModuleRecord | undefined, error: unknown } | undefined>}
 */
const registry = Object.create(null);

/** @type {(url: string, attributes: Attributes) => string} */
const keyOf = (url, { type }) => (type === undefined ? url : `${url}\0${type}`);

/** @param {string} key */
function registered(key) {
  const entry = registry[key];
  if (entry !== undefined && entry.record === undefined) throw entry.error;
  return entry?.record;
}

/** @type {(key: string, make: () => ModuleRecord) => ModuleRecord} */
function register(key, make) {
  try {
    registry[key] ??= { record: make(), error: undefined };
  } catch (error) {
    registry[key] = { record: undefined, error };
  }
  return registered(key);
}

/** @type {(key: string, url: string, loaded: import('internal/modules/esm/load').Loaded, isMain: boolean) => ModuleRecord} */
function admit(key, url, { format, source, responseURL }, isMain) {
  const record = register(key, () => createRecord(responseURL ?? url, format, source, isMain));
  record.isMain = isMain;
  return record;
}

/**
 * The module that a request leads to, compiled but perhaps not linked.
 * @param {string} specifier
 * @param {string | undefined} parentURL undefined for the entry point
 * @param {Attributes} attributes
 */
function fetch(specifier, parentURL, attributes) {
  const { url, format, importAttributes = attributes } = steps.resolve(specifier, parentURL, attributes);
  const key = keyOf(url, importAttributes);
  return registered(key) ?? admit(key, url, steps.load(url, format, importAttributes), parentURL === undefined);
}

/** One walk over a graph, during which no module runs. */
class Walk {
  /** @type {Set<ModuleRecord>} */
  seen = new Set();
  /**
   * By folder, where relative specifiers have led. Most are used by several modules.
   * @type {Record<string, Record<string, ModuleRecord | undefined> | undefined>}
   */
  #answers = Object.create(null);

  /** @type {(url: string, requests: import('internal/modules/esm/record').Request[]) => ModuleRecord[]} */
  fetchAll(url, requests) {
    const folder =
      url.startsWith('file:') && !url.includes('?') && !url.includes('#') ? url.slice(0, url.lastIndexOf('/')) : url;
    this.#answers[folder] ??= Object.create(null);
    const known = this.#answers[folder];
    return requests.map(({ 0: specifier, 1: attributes }) => {
      if (attributes !== NO_ATTRIBUTES || specifier[0] !== '.') return fetch(specifier, url, attributes);
      known[specifier] ??= fetch(specifier, url, attributes);
      return known[specifier];
    });
  }
}

/** @type {(record: ModuleRecord, walk: Walk) => void} */
function fetchDependencies(record, walk) {
  if (walk.seen.has(record) || record.status !== Status.unlinked) return;
  walk.seen.add(record);
  const { source, url } = record;
  // Hooks hear of every request, and may change its attributes.
  const requests = record.listRequests(steps.areCustomized ? undefined : NO_ATTRIBUTES);
  if (record.dependencies === undefined) record.link(walk.fetchAll(url, requests));
  for (let i = 0; i < requests.length; i++) {
    record.dependencies[i].expose?.(source, requests[i]);
    if (!requests[i][2]) fetchDependencies(record.dependencies[i], walk);
  }
}

/**
 * Makes a module ready to run.
 * @param {ModuleRecord} root
 */
function instantiate(root) {
  const walk = new Walk();
  fetchDependencies(root, walk);
  try {
    engine.instantiate(root.handle, undefined);
  } catch (error) {
    throw hints().explainLinkFailure(error, walk.seen);
  }
  for (const record of walk.seen) record.source = undefined;
}

/**
 * Runs a module up to its first await before it returns.
 * @param {ModuleRecord} record
 */
async function evaluate(record) {
  instantiate(record);
  // An entry point may ask to be run again.
  if (record.status === Status.evaluating) return;
  try {
    await engine.evaluate(record.handle, undefined);
  } catch (error) {
    throw hints().explainMissingGlobal(error, record);
  }
}

/**
 * What each import() led to, so that the same request in one module always has the same answer.
 * @type {Record<string, ModuleRecord | undefined>}
 */
const answers = Object.create(null);

/** @type {(specifier: string, parentURL: string, attributes: Attributes) => ModuleRecord | undefined} */
function staticAnswer(specifier, parentURL, attributes) {
  const parent = registry[parentURL]?.record;
  const wanted = JSON.stringify(attributes);
  return parent?.dependencies?.[
    parent.requests.findIndex((request) => request[0] === specifier && JSON.stringify(request[1]) === wanted)
  ];
}

/** @type {(specifier: string, parentURL: string, attributes: Attributes, isSource: boolean) => Promise<any>} */
async function importModule(specifier, parentURL, attributes, isSource) {
  const request = `${parentURL}\0${specifier}\0${JSON.stringify(attributes)}`;
  let record = steps.areCustomized ? undefined : (answers[request] ?? staticAnswer(specifier, parentURL, attributes));
  record ??= steps.prefetch
    ? await steps.prefetch(specifier, parentURL, attributes)
    : fetch(specifier, parentURL, attributes);
  answers[request] = record;
  if (isSource) return record.sourcePhase();
  // The module that asked finishes first.
  await undefined;
  await evaluate(record);
  return record.namespace;
}

/** @param {unknown} name of a script or a module */
const isPlace = (name) =>
  typeof name === 'string' &&
  (name[0] === '/' || name.startsWith('file:') || /^(?!node:)[a-z][a-z\d+.-]*:/i.test(name));

/**
 * import(), from code with that file name or URL.
 * @param {string} specifier
 * @param {string} [name]
 * @param {Attributes} [attributes]
 * @param {boolean} [isSource]
 */
function importFrom(specifier, name, attributes = Object.create(null), isSource = false) {
  const parentURL = isPlace(name) ? urlOfName(name) : cwdURL();
  if (!hooks.isLoaded('diagnostics_channel')) return importModule(specifier, parentURL, attributes, isSource);
  const trace = { __proto__: null, parentURL, url: specifier };
  const { imports } = require('internal/modules/tracing');
  return imports.tracePromise(importModule, trace, undefined, specifier, parentURL, attributes, isSource);
}

module.exports = { admit, evaluate, fetch, importFrom, instantiate, keyOf, register, registered, steps };
