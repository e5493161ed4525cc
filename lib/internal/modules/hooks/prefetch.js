// Fetches a graph of modules through asynchronous hooks, so that linking it need not wait for them.
'use strict';

const { admit, keyOf, registered } = require('internal/modules/esm/graph');
const { loadContext, resolveContext } = require('internal/modules/hooks/import');

/** @typedef {import('internal/modules/esm/record').ModuleRecord} ModuleRecord */

/** @param {Record<'resolve' | 'load', import('internal/modules/hooks/chain').Step>} steps */
function prefetcher({ resolve, load }) {
  /** @type {Map<string, Promise<ModuleRecord>>} */
  const loading = new Map();

  /** @type {(specifier: string, parentURL: string | undefined, attributes: any) => Promise<ModuleRecord>} */
  async function fetch(specifier, parentURL, attributes) {
    const {
      url,
      format,
      importAttributes = attributes,
    } = await resolve(specifier, resolveContext(parentURL, attributes));
    const key = keyOf(url, importAttributes);
    if (registered(key) === undefined && !loading.has(key)) {
      const loaded = load(url, loadContext(format, importAttributes)).finally(() => loading.delete(key));
      loading.set(
        key,
        loaded.then((/** @type {object} */ result) => admit(key, url, result, parentURL === undefined)),
      );
    }
    return registered(key) ?? loading.get(key);
  }

  /** @type {WeakMap<ModuleRecord, Promise<void>>} */
  const linking = new WeakMap();

  /** @param {ModuleRecord} record */
  async function link(record) {
    try {
      const dependencies = await Promise.all(
        record.requests.map((request) => fetch(request[0], record.url, request[1])),
      );
      if (record.dependencies === undefined) record.link(dependencies);
    } finally {
      linking.delete(record);
    }
  }

  /** @type {(record: ModuleRecord, seen: Set<ModuleRecord>) => Promise<void>} */
  async function linkAll(record, seen) {
    if (seen.has(record) || record.source === undefined) return;
    seen.add(record);
    if (record.dependencies === undefined) {
      if (!linking.has(record)) linking.set(record, link(record));
      await linking.get(record);
    }
    await Promise.all(record.dependencies.map((dependency) => linkAll(dependency, seen)));
  }

  /** @type {typeof fetch} */
  return async (specifier, parentURL, attributes) => {
    const record = await fetch(specifier, parentURL, attributes);
    await linkAll(record, new Set());
    return record;
  };
}

module.exports = { prefetcher };
