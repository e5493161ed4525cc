// Shows stack frames and the line of a fatal error at their places in the original source.
'use strict';

const { pathOfURL } = require('internal/modules/resolver');
const { mapForTraces } = require('internal/modules/source_maps/registry');

const ops = binding('loader');

/** @typedef {import('internal/tasks/uncaught').Location} Location */

/**
 * @param {string} source as a map names it: empty for the module itself
 * @param {string} name of the module
 */
const displayName = (source, name) => (source.startsWith('file:///') ? pathOfURL(source) : source || name);

/** @param {any} site */
function formatCallSite(site) {
  const name = site.getFileName();
  const map = mapForTraces(name);
  const entry = map?.findEntry(site.getLineNumber() - 1, site.getColumnNumber() - 1);
  if (typeof entry?.originalSource !== 'string') return String(site);
  const place = `${displayName(entry.originalSource, name)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
  if (entry.originalSource === '') {
    return String(site).replace(`${name}:${site.getLineNumber()}:${site.getColumnNumber()}`, () => place);
  }
  const original = map.findEntry(site.getEnclosingLineNumber() - 1, site.getEnclosingColumnNumber() - 1).name;
  const generated = site.getFunctionName() ?? site.getMethodName();
  const type = site.getTypeName();
  const prefix = site.isAsync() ? 'async ' : site.isConstructor() ? 'new ' : '';
  const owner = type !== null && type !== 'global' && !site.isConstructor() ? `${type}.` : '';
  return `${prefix}${owner}${(generated && original) || generated || '<anonymous>'} (${place})`;
}

/** @type {(payload: any, source: string) => string | undefined} */
function originalText({ sources, sourcesContent }, source) {
  try {
    return sourcesContent?.[sources.indexOf(source)] ?? ops.readText(pathOfURL(source));
  } catch {
    return undefined;
  }
}

/** @type {(location: Location) => Location} */
function mapLocation(location) {
  const [name, line, column] = location;
  const map = mapForTraces(name);
  const { originalSource, originalLine, originalColumn } = map?.findEntry(line - 1, column) ?? {};
  if (typeof originalSource !== 'string') return location;
  const text = originalText(map.payload, originalSource)?.split(/\r?\n/)[originalLine];
  if (text === undefined) return location;
  return [displayName(originalSource, name), originalLine + 1, originalColumn, originalColumn + 1, text];
}

module.exports = { formatCallSite, mapLocation };
