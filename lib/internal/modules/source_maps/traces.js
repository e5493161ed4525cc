// Shows stack frames and the line of a fatal error at their places in the original source.
'use strict';

const { asWritten } = require('internal/errors/stack');
const { pathOfURL } = require('internal/modules/resolver');
const { mapForTraces } = require('internal/modules/source_maps/registry');

const ops = binding('loader');

/** @typedef {import('internal/tasks/uncaught').Location} Location */

/**
 * @param {string} source as a map names it: empty for the module itself
 * @param {string} name of the module
 */
const displayName = (source, name) => (source.startsWith('file:///') ? pathOfURL(source) : source || name);

/** @type {WeakSet<object>} */
const alreadyMapped = new WeakSet();

/**
 * A stand-in for a call site in TypeScript, since V8's own cannot be changed.
 * @param {any} site
 */
function siteAsWritten(site) {
  const place = asWritten.place(site.getFileName(), site.getLineNumber(), site.getColumnNumber());
  if (place === undefined) return site;
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(site)).filter((name) => name !== 'constructor');
  const prototype = Object.fromEntries(methods.map((name) => [name, () => site[name]()]));
  Object.assign(prototype, {
    getLineNumber: () => place[0],
    getColumnNumber: () => place[1],
    toString: () => formatCallSite(site),
  });
  const standIn = Object.create(prototype);
  alreadyMapped.add(standIn);
  return standIn;
}

/** @param {any} site */
function formatCallSite(site) {
  if (alreadyMapped.has(site)) return String(site);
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

module.exports = { formatCallSite, mapLocation, siteAsWritten };
