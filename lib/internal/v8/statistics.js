// Figures about the heap, now and at each collection.
'use strict';

const natives = native('heap');

const HEAP_FIELDS = [
  'total_heap_size',
  'total_heap_size_executable',
  'total_physical_size',
  'total_available_size',
  'used_heap_size',
  'heap_size_limit',
  'malloced_memory',
  'peak_malloced_memory',
  'does_zap_garbage',
  'number_of_native_contexts',
  'number_of_detached_contexts',
  'total_global_handles_size',
  'used_global_handles_size',
  'external_memory',
  'total_allocated_bytes',
];
const SPACE_FIELDS = ['space_size', 'space_used_size', 'space_available_size', 'physical_space_size'];
const CODE_FIELDS = [
  'code_and_metadata_size',
  'bytecode_and_metadata_size',
  'external_script_source_size',
  'cpu_profiler_metadata_size',
];
const COLLECTION_TYPES = {
  1: 'Scavenge',
  2: 'MinorMarkSweep',
  4: 'MarkSweepCompact',
  8: 'IncrementalMarking',
  16: 'ProcessWeakCallbacks',
};

/** @type {(names: string[], figures: number[], from?: number) => Record<string, number>} */
const named = (names, figures, from = 0) => Object.fromEntries(names.map((name, i) => [name, figures[from + i]]));

/** @param {number[]} figures */
function spacesOf(figures) {
  return natives.spaceNames().map((/** @type {string} */ name, /** @type {number} */ i) => ({
    space_name: name,
    ...named(SPACE_FIELDS, figures, HEAP_FIELDS.length + i * SPACE_FIELDS.length),
  }));
}

const getHeapStatistics = () => named(HEAP_FIELDS, natives.measure());
const getHeapSpaceStatistics = () => spacesOf(natives.measure());
const getHeapCodeStatistics = () => named(CODE_FIELDS, natives.measureCode());

/** @param {object} fields */
function inCamelCase(fields) {
  const rename = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [rename(name), value]));
}

/** @param {number[]} record */
function describeCollection([type, cost, ...figures]) {
  const [beforeGC, afterGC] = [figures, figures.slice(figures.length / 2)].map((half) => ({
    heapStatistics: inCamelCase(named(HEAP_FIELDS, half)),
    heapSpaceStatistics: spacesOf(half).map(inCamelCase),
  }));
  return { gcType: COLLECTION_TYPES[type], beforeGC, cost, afterGC };
}

class GCProfiler {
  /** @type {{ log: object, startTime: number } | undefined} */
  #running;

  start() {
    this.#running ??= { log: natives.logCollections(), startTime: Date.now() };
  }

  stop() {
    if (this.#running === undefined) return undefined;
    const { log, startTime } = this.#running;
    this.#running = undefined;
    return { version: 1, startTime, statistics: natives.stopLog(log).map(describeCollection), endTime: Date.now() };
  }

  [Symbol.dispose]() {
    this.stop();
  }
}

module.exports = { GCProfiler, getHeapCodeStatistics, getHeapSpaceStatistics, getHeapStatistics };
