// PerformanceObserver.
'use strict';

const { captureScope, runInScope } = require('internal/async_scope');
const {
  ERR_ILLEGAL_CONSTRUCTOR,
  ERR_INVALID_ARG_TYPE,
  ERR_INVALID_ARG_VALUE,
  ERR_INVALID_THIS,
  ERR_MISSING_ARGS,
} = require('internal/errors');
const { kConstruct } = require('internal/perf/entries');
const { observed, report } = require('internal/perf/feed');
const { find, select } = require('internal/perf/timeline');
const { origin } = require('internal/timers/clock');
const { validateFunction, validateObject } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');
const { setImmediate } = require('timers');

/** @typedef {import('internal/perf/entries').PerformanceEntry} Entry */

const supportedTypes = Object.freeze(Object.keys(observed));

class PerformanceObserverEntryList {
  #entries;

  /** @param {symbol} [token] @param {Entry[]} [entries] */
  constructor(token = undefined, entries = []) {
    if (token !== kConstruct) throw ERR_ILLEGAL_CONSTRUCTOR();
    this.#entries = entries;
  }

  /** @type {(list: any, name?: string, type?: string) => Entry[]} */
  static #select(list, name, type) {
    if (!(#entries in Object(list))) throw ERR_INVALID_THIS('PerformanceObserverEntryList');
    return select(list.#entries, name, type);
  }

  getEntries() {
    return PerformanceObserverEntryList.#select(this);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    const found = PerformanceObserverEntryList.#select(this, undefined, `${type}`);
    if (arguments.length === 0) throw ERR_MISSING_ARGS('type');
    return found;
  }

  /** @type {(name: string, type?: string) => Entry[]} */
  getEntriesByName(name, type = undefined) {
    const found = PerformanceObserverEntryList.#select(this, `${name}`, type ?? undefined);
    if (arguments.length === 0) throw ERR_MISSING_ARGS('name');
    return found;
  }

  /** @type {(depth: number, options: object) => unknown} */
  [kInspect](depth, options) {
    return depth < 0 ? this : inspectAs('PerformanceObserverEntryList', this.getEntries(), depth, options);
  }
}

/** @type {Set<Subscription>} */
const connected = new Set();
/** @type {Set<Subscription>} */
const due = new Set();
let deliveryScheduled = false;

function deliverAll() {
  deliveryScheduled = false;
  for (const subscription of [...due]) {
    if (due.delete(subscription)) subscription.deliver();
  }
}

/** What an observer listens to, and the entries that wait for it. */
class Subscription {
  /** @type {Set<string>} */
  types = new Set();
  /** @type {Entry[]} */
  waiting = [];
  /** @type {'single' | 'multiple' | undefined} */
  style;

  /** @param {() => void} deliver */
  constructor(deliver) {
    this.deliver = deliver;
  }

  /** @param {'single' | 'multiple'} style */
  keepStyle(style) {
    this.style ??= style;
    if (this.style === style) return;
    const { DOMException } = require('internal/web/dom_exception');
    const wanted = style === 'single' ? 'single observation' : 'multiple observations';
    throw new DOMException(`PerformanceObserver can not change to ${wanted}`, 'InvalidModificationError');
  }

  /** @param {string[]} types replace the present ones */
  listenTo(types) {
    for (const type of this.types) observed[type]--;
    this.types = new Set(types.filter((type) => supportedTypes.includes(type)));
    for (const type of this.types) observed[type]++;
    native('gc').watch(observed.gc > 0);
    if (this.types.size > 0) connected.add(this);
    else connected.delete(this);
  }

  /** @param {Entry} entry */
  add(entry) {
    this.waiting.push(entry);
    due.add(this);
    if (deliveryScheduled) return;
    deliveryScheduled = true;
    setImmediate(deliverAll);
  }
}

/** @param {Entry} entry */
function offer(entry) {
  for (const subscription of connected) {
    if (subscription.types.has(entry.entryType)) subscription.add(entry);
  }
}

/** @type {(start: number, end: number, kind: number, flags: number) => void} */
hooks.collected = (start, end, kind, flags) => report('gc', 'gc', start - origin, end - start, { kind, flags });

class PerformanceObserver {
  #subscription;

  /** @param {(list: PerformanceObserverEntryList, observer: PerformanceObserver) => void} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    const scope = captureScope('PerformanceObserver', this);
    this.#subscription = new Subscription(() => {
      const entries = this.#subscription.waiting.splice(0);
      runInScope(scope, callback, this, new PerformanceObserverEntryList(kConstruct, entries), this);
    });
  }

  static get supportedEntryTypes() {
    return supportedTypes;
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} [options] */
  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    const subscription = this.#subscription;
    if (entryTypes === undefined) {
      if (type === undefined) throw ERR_MISSING_ARGS('options.entryTypes', 'options.type');
      subscription.keepStyle('single');
      subscription.listenTo([...subscription.types, type]);
      if (buffered) for (const entry of find(undefined, type)) subscription.add(entry);
      return;
    }
    if (entryTypes !== null && type !== undefined && type !== null) {
      const reason = 'options.entryTypes can not set with options.type together';
      throw ERR_INVALID_ARG_VALUE('options.entryTypes', entryTypes, reason);
    }
    subscription.keepStyle('multiple');
    if (!Array.isArray(entryTypes)) throw ERR_INVALID_ARG_TYPE('options.entryTypes', 'string[]', entryTypes);
    subscription.listenTo(entryTypes);
  }

  disconnect() {
    const subscription = this.#subscription;
    subscription.listenTo([]);
    subscription.waiting = [];
    subscription.style = undefined;
    due.delete(subscription);
  }

  takeRecords() {
    due.delete(this.#subscription);
    return this.#subscription.waiting.splice(0);
  }

  /** @type {(depth: number, options: object) => unknown} */
  [kInspect](depth, options) {
    if (depth < 0) return this;
    const subscription = this.#subscription;
    const fields = {
      connected: connected.has(subscription),
      pending: due.has(subscription),
      entryTypes: [...subscription.types],
      buffer: subscription.waiting,
    };
    return inspectAs('PerformanceObserver', fields, depth, options);
  }
}

defineInterface(PerformanceObserver);
defineInterface(PerformanceObserverEntryList);

module.exports = { offer, PerformanceObserver, PerformanceObserverEntryList };
