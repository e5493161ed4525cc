// The entries that performance.getEntries() returns.
'use strict';

const { observed } = require('internal/perf/feed');

/** @typedef {import('internal/perf/entries').PerformanceEntry} Entry */

const leakThreshold = 1e6;

/** @type {Map<string, Entry[]>} */
const buffers = new Map([
  ['mark', []],
  ['measure', []],
  ['resource', []],
]);

/** @type {Set<string>} */
const warnedTypes = new Set();

/** @type {(type: string, count: number) => void} */
function warnOfLeak(type, count) {
  warnedTypes.add(type);
  const remedy = type === 'mark' ? 'clearMarks' : 'clearMeasures';
  const warning = new Error(
    `Possible perf_hooks memory leak detected. ${count} ${type} entries added to the global performance entry ` +
      `buffer. Use performance.${remedy} to clear the buffer.`,
  );
  process.emitWarning(
    Object.assign(warning, { name: 'MaxPerformanceEntryBufferExceededWarning', entryType: type, count }),
  );
}

/** @param {Entry} entry */
function notify(entry) {
  if (observed[entry.entryType] > 0) require('internal/perf/observer').offer(entry);
}

/**
 * Stores a mark or a measure, and shows it to the observers.
 * @template {Entry} T
 * @param {T} entry
 */
function record(entry) {
  const type = entry.entryType;
  notify(entry);
  const count = buffers.get(type).push(entry);
  if (count > leakThreshold && !warnedTypes.has(type)) warnOfLeak(type, count);
  return entry;
}

/** @type {(type: string, name?: string) => void} */
function clear(type, name) {
  buffers.set(type, name === undefined ? [] : buffers.get(type).filter((entry) => entry.name !== name));
}

/**
 * The entries with a name and a type, either of which may be left open, oldest first.
 * @type {(entries: Entry[], name?: string, type?: string) => Entry[]}
 */
function select(entries, name, type) {
  return entries
    .filter((entry) => (name === undefined || entry.name === name) && (type === undefined || entry.entryType === type))
    .sort((a, b) => a.startTime - b.startTime);
}

/** @type {(name?: string, type?: string) => Entry[]} */
function find(name, type) {
  return select(type === undefined ? [...buffers.values()].flat() : (buffers.get(type) ?? []), name);
}

module.exports = { buffers, clear, find, notify, record, select };
