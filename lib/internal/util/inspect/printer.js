// One walk over a value: follows proxies and custom inspect functions, detects cycles and shows properties.
'use strict';

const { arrange, indentLines } = require('internal/util/inspect/layout');
const { classNameOf, isBuiltInPrototype, ownConstructor, plainTitle, tagOf } = require('internal/util/inspect/naming');
const { showKey, showPrimitive } = require('internal/util/inspect/primitives');
const { Settings } = require('internal/util/inspect/settings');
const { outlinerFor } = require('internal/util/inspect/shapes');
const { Kind, kindOf } = require('internal/util/kinds');
const { isObject } = require('internal/validators');

/** @typedef {import('internal/util/inspect/shapes').Outline} Outline */

const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;
const { proxyDetails } = native('inspect');

const kInspect = Symbol.for('nodejs.util.inspect.custom');
const PROXY = { head: '', open: 'Proxy [', close: ']' };
const PROTOTYPES_SHOWN = 3;
// Past this much text at one indentation nothing more is expanded, so the result stays a legal string.
const MAX_TEXT_PER_INDENT = 2 ** 27;

/** @param {any} error */
const isStackOverflow = (error) => error?.name === 'RangeError' && error.message === 'Maximum call stack size exceeded';

class Printer extends Settings {
  /**
   * @param {any} options
   * @param {Function} inspect what custom inspect functions are handed
   */
  constructor(options, inspect) {
    super(options);
    this.inspect = inspect;
    this.indent = 0;
    /** The level of the entries of the object that was opened last. */
    this.latestLevel = 0;
    /** @type {object[]} */
    this.ancestors = [];
    /** @type {Map<object, number> | undefined} */
    this.cycleNumbers = undefined;
    /** @type {number[]} */
    this.textPerIndent = [];
    this.bufferAlreadyShown = undefined;
  }

  /** @type {(value: unknown, level: number) => string} */
  show(value, level) {
    if (!isObject(value)) return showPrimitive(this, value);
    const kind = kindOf(value);
    if (kind === Kind.Proxy) return this.#showProxy(value, level);
    return this.#showCustom(value, value, level) ?? this.#showObject(value, kind, level);
  }

  /** @type {(value: unknown, level: number, step?: number) => string} */
  showNested(value, level, step = 2) {
    this.indent += step;
    const text = this.show(value, level);
    this.indent -= step;
    return text;
  }

  /**
   * The value of a property, or what stands for its accessors.
   * @type {(descriptor: PropertyDescriptor, receiver: object, level: number, step?: number) => string}
   */
  showSlot(descriptor, receiver, level, step = 2) {
    const { value } = descriptor;
    if (value !== undefined) return this.showNested(value, level, step);
    const { get, set } = descriptor;
    if (get === undefined) return set ? this.paint('[Setter]', 'special') : this.paint('undefined', 'undefined');
    const label = set ? 'Getter/Setter' : 'Getter';
    const wanted = this.getters === true || this.getters === (set ? 'set' : 'get');
    return wanted ? this.#showGetter(get, receiver, label, level) : this.paint(`[${label}]`, 'special');
  }

  /**
   * An object's class, without its entries.
   * @param {object} value
   * @returns {string}
   */
  summarize(value) {
    return new Printer({ ...this.toOptions(), customInspect: false, depth: -1 }, this.inspect).show(value, 0);
  }

  /** @type {(get: Function, receiver: object, label: string, level: number) => string} */
  #showGetter(get, receiver, label, level) {
    const enclose = (/** @type {string} */ text) =>
      `${this.paint(`[${label}:`, 'special')} ${text}${this.paint(']', 'special')}`;
    let value;
    try {
      value = get.call(receiver);
    } catch (error) {
      return enclose(`<Inspection threw (${this.showNested(error, level)})>`);
    }
    const text = this.showNested(value, level);
    return isObject(value) ? `${this.paint(`[${label}]`, 'special')} ${text}` : enclose(text);
  }

  /** @type {(proxy: any, level: number) => string} */
  #showProxy(proxy, level) {
    const details = proxyDetails(proxy);
    if (details[0] === null) return this.paint('<Revoked Proxy>', 'special');
    if (this.showProxy) {
      if (this.isTooDeep(level)) return this.paint('Proxy [Array]', 'special');
      const entries = details.map((/** @type {object} */ part) => this.showNested(part, level + 1));
      return arrange(this, entries, PROXY, level + 1);
    }
    // No trap runs: only the innermost target is read.
    let target = proxy;
    let layers = 0;
    for (; kindOf(target) === Kind.Proxy; layers++) [target] = proxyDetails(target);
    if (target === null) return this.paint('<Revoked Proxy>', 'special');
    const custom = this.#showCustom(target, proxy, level);
    if (custom !== undefined) return custom;
    const isCycle = this.ancestors.includes(target);
    const text = this.#showObject(target, kindOf(target), level);
    if (isCycle) return text;
    return this.paint('Proxy(', 'special').repeat(layers) + text + this.paint(')', 'special').repeat(layers);
  }

  /** @type {(value: any, receiver: object, level: number) => string | undefined} */
  #showCustom(value, receiver, level) {
    if (!this.customInspect) return undefined;
    const custom = value[kInspect];
    if (typeof custom !== 'function' || custom === this.inspect) return undefined;
    // A class's method is for its instances, and would fail on the prototype.
    if (ownConstructor(value)?.prototype === value) return undefined;
    const options = value === receiver && value instanceof Object ? this.toOptions() : this.toForeignOptions();
    const result = custom.call(receiver, this.depth === null ? null : this.depth - level, options, this.inspect);
    if (result === receiver) return undefined;
    return typeof result === 'string' ? indentLines(result, this.indent) : this.show(result, level);
  }

  /** @param {object} value */
  #showCycle(value) {
    this.cycleNumbers ??= new Map();
    if (!this.cycleNumbers.has(value)) this.cycleNumbers.set(value, this.cycleNumbers.size + 1);
    return this.paint(`[Circular *${this.cycleNumbers.get(value)}]`, 'special');
  }

  /** @type {(value: any, kind: number, level: number) => string} */
  #showObject(value, kind, level) {
    const { ancestors, indent } = this;
    if (ancestors.includes(value)) return this.#showCycle(value);
    const name = classNameOf(this, value, level);
    const tag = tagOf(value, this.showHidden);
    const isTooDeep = this.isTooDeep(level);
    const inherited = this.showHidden && !isTooDeep ? this.#showInherited(value, level) : undefined;
    const outline = outlinerFor(value, kind, name)(this, value, name, tag);

    if (outline.keys.length === 0 && outline.contents === undefined && inherited === undefined) {
      return outline.head || outline.open + outline.close;
    }
    if (isTooDeep) {
      if (outline.headSuffices) return outline.head;
      const title = plainTitle(value, name, tag);
      return this.paint(name === null ? title : `[${title}]`, 'special');
    }

    const height = ancestors.push(value) - 1;
    this.latestLevel = level + 1;
    let entries;
    try {
      entries = this.#showEntries(value, kind, outline, level + 1);
    } catch (error) {
      if (!isStackOverflow(error)) throw error;
      ancestors.length = height;
      this.indent = indent;
      const notice = 'Inspection interrupted prematurely. Maximum call stack size exceeded.';
      return this.paint(`[${plainTitle(value, name, tag)}: ${notice}]`, 'special');
    }
    ancestors.pop();
    if (inherited !== undefined) entries.push(...inherited);
    return this.#finish(value, outline, entries, level + 1);
  }

  /** @type {(value: any, kind: number, outline: Outline, level: number) => string[]} */
  #showEntries(value, kind, { contents, keys, isList }, level) {
    const entries = contents === undefined ? new Array(keys.length) : contents(this, value, level);
    const first = contents === undefined ? 0 : entries.length;
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i];
      if (kind === Kind.Namespace) entries[first + i] = this.#showExport(value, key, level);
      else entries[first + i] = this.#showProperty(key, getOwnPropertyDescriptor(value, key), value, level, isList);
    }
    return entries;
  }

  /** @type {(value: any, outline: Outline, entries: string[], level: number) => string} */
  #finish(value, outline, entries, level) {
    const cycleNumber = this.cycleNumbers?.get(value);
    if (cycleNumber !== undefined) {
      const mark = this.paint(`<ref *${cycleNumber}>`, 'special');
      if (this.compact === true) outline.open = `${mark} ${outline.open}`;
      else outline.head = outline.head === '' ? mark : `${mark} ${outline.head}`;
    }
    if (this.sorted) {
      const sortable = entries.splice(outline.isList ? entries.length - outline.keys.length : 0);
      for (const entry of sortable.sort(this.sorted === true ? undefined : this.sorted)) entries.push(entry);
    }
    const text = arrange(this, entries, outline, level, outline.isList ? value : undefined);
    // Short texts alone would need millions of objects to matter, and their parents count them anyway.
    if (text.length > 256) {
      this.textPerIndent[this.indent] = (this.textPerIndent[this.indent] ?? 0) + text.length;
      if (this.textPerIndent[this.indent] > MAX_TEXT_PER_INDENT) this.depth = -1;
    }
    return text;
  }

  /** @type {(key: string | symbol, found: PropertyDescriptor, receiver: any, level: number, inList: boolean) => string} */
  #showProperty(key, found, receiver, level, inList) {
    // A getter or a custom inspect function may have deleted it meanwhile.
    const descriptor = found ?? { value: receiver[key], enumerable: true };
    const label = showKey(this, key, descriptor.enumerable);
    if (this.compact !== true || inList || descriptor.value === undefined) {
      return `${label}: ${this.showSlot(descriptor, receiver, level)}`;
    }
    const text = this.showSlot(descriptor, receiver, level, 3);
    const { getStringWidth } = require('internal/util/terminal_text');
    const isLong = getStringWidth(text, this.colors) > this.breakLength;
    return `${label}:${isLong ? `\n${' '.repeat(this.indent + 3)}` : ' '}${text}`;
  }

  /** @type {(namespace: object, key: string | symbol, level: number) => string} */
  #showExport(namespace, key, level) {
    let descriptor;
    try {
      descriptor = getOwnPropertyDescriptor(namespace, key);
    } catch {
      return `${showKey(this, key, true)}: ${this.paint('<uninitialized>', 'special')}`;
    }
    return this.#showProperty(key, descriptor, namespace, level, false);
  }

  /**
   * The data and accessors that an object inherits from the program's own prototypes.
   * @type {(value: object, level: number) => string[] | undefined}
   */
  #showInherited(value, level) {
    const entries = [];
    const seen = new Set(['constructor']);
    let prototype = getPrototypeOf(value);
    this.ancestors.push(value);
    for (let i = 0; i < PROTOTYPES_SHOWN && prototype !== null && !isBuiltInPrototype(prototype); i++) {
      for (const key of /** @type {string[]} */ (Reflect.ownKeys(prototype))) {
        if (seen.has(key) || hasOwn(value, key)) continue;
        seen.add(key);
        const descriptor = getOwnPropertyDescriptor(prototype, key);
        if (typeof descriptor.value === 'function') continue;
        const entry = this.#showProperty(key, descriptor, value, level, false);
        entries.push(this.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
      }
      prototype = getPrototypeOf(prototype);
    }
    this.ancestors.pop();
    return entries.length > 0 ? entries : undefined;
  }
}

module.exports = { Printer, isStackOverflow, kInspect };
