// The entries that an object holds apart from its properties: elements, members, bytes, a promise's result.
'use strict';

const { arrange } = require('internal/util/inspect/layout');
const { countOf, showPrimitive } = require('internal/util/inspect/primitives');
const { getterOf, lengthOfTypedArray, sizeOfMap, sizeOfSet } = require('internal/util/slots');

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */
/** @typedef {(printer: Printer, value: any, level: number) => string[]} Contents */

const { getOwnPropertyDescriptor, keys: keysOf } = Object;
const { previewEntries, promiseDetails } = native('inspect');
const { entries: entriesOfMap } = Map.prototype;
const { values: valuesOfSet } = Set.prototype;

const PAIR = { head: '', open: '[', close: ']' };

/** @type {(printer: Printer, size: number) => number} */
const limitFor = (printer, size) => Math.min(size, Math.max(printer.maxArrayLength, 0));

/** @type {(entries: string[], omitted: number) => string[]} */
function noteOmitted(entries, omitted) {
  if (omitted > 0) entries.push(`... ${countOf(omitted, 'more item')}`);
  return entries;
}

/**
 * Goes on from an array's first hole by its keys, since the holes may be billions.
 * @type {(printer: Printer, array: unknown[], level: number, entries: string[]) => string[]}
 */
function continueSparse(printer, array, level, entries) {
  const limit = limitFor(printer, array.length);
  let next = entries.length;
  const skipTo = (/** @type {number} */ index) => {
    if (index === next || entries.length >= limit) return;
    entries.push(printer.paint(`<${countOf(index - next, 'empty item')}>`, 'undefined'));
    next = index;
  };
  for (const key of keysOf(array).slice(next)) {
    const index = Number(key) >>> 0;
    if (`${index}` !== key || index >= array.length) break;
    skipTo(index);
    if (entries.length >= limit) break;
    entries.push(printer.showSlot(getOwnPropertyDescriptor(array, key), array, level));
    next++;
  }
  skipTo(array.length);
  return noteOmitted(entries, array.length - next);
}

/** @type {Contents} */
function arrayContents(printer, array, level) {
  const { length } = array;
  const limit = limitFor(printer, length);
  const entries = [];
  for (let i = 0; i < limit; i++) {
    const descriptor = getOwnPropertyDescriptor(array, i);
    if (descriptor === undefined) return continueSparse(printer, array, level, entries);
    entries.push(printer.showSlot(descriptor, array, level));
  }
  return noteOmitted(entries, length - limit);
}

/** @type {(printer: Printer, name: string, text: string) => string} */
const internalEntry = (printer, name, text) => `${printer.paint(`[${name}]`, 'string')}: ${text}`;

/** @type {Contents} */
function typedArrayContents(printer, array, level) {
  const length = lengthOfTypedArray(array);
  const limit = limitFor(printer, length);
  const entries = [];
  for (let i = 0; i < limit; i++) entries.push(showPrimitive(printer, array[i]));
  noteOmitted(entries, length - limit);
  if (!printer.showHidden) return entries;
  printer.bufferAlreadyShown = array.buffer;
  for (const name of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset', 'buffer']) {
    entries.push(`[${name}]: ${printer.showNested(array[name], level)}`);
  }
  printer.bufferAlreadyShown = undefined;
  return entries;
}

/** @type {Contents} */
function dataViewContents(printer, view, level) {
  return ['byteLength', 'byteOffset', 'buffer'].map((name) => {
    const value = name in view ? view[name] : getterOf(DataView.prototype, name)(view);
    return internalEntry(printer, name, printer.showNested(value, level));
  });
}

/** @type {(printer: Printer, buffer: ArrayBuffer) => string} */
function showBytes(printer, buffer) {
  let bytes;
  try {
    bytes = new Uint8Array(buffer);
  } catch {
    return printer.paint('(detached)', 'special');
  }
  const limit = limitFor(printer, bytes.length);
  const hex = Array.from(bytes.subarray(0, limit), (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const more = limit < bytes.length ? ` ... ${countOf(bytes.length - limit, 'more byte')}` : '';
  return `${printer.paint('[Uint8Contents]', 'special')}: <${hex}${more}>`;
}

/** @type {Contents} */
function bufferContents(printer, buffer, level) {
  const length = printer.showNested(buffer.byteLength, level);
  if (buffer === printer.bufferAlreadyShown) return [`[byteLength]: ${length}`];
  return [showBytes(printer, buffer), internalEntry(printer, 'byteLength', length)];
}

/** @type {(iterator: Iterable<any>, size: number, limit: number, show: (item: any) => string) => string[]} */
function showFirst(iterator, size, limit, show) {
  const entries = [];
  for (const item of iterator) {
    if (entries.length >= limit) break;
    entries.push(show(item));
  }
  return noteOmitted(entries, size - limit);
}

/** @type {(printer: Printer, pair: unknown[], level: number) => string} */
const showMapping = (printer, pair, level) =>
  `${printer.showNested(pair[0], level)} => ${printer.showNested(pair[1], level)}`;

/** @type {Contents} */
function setContents(printer, set, level) {
  const size = sizeOfSet(set);
  const members = Symbol.iterator in set ? set : valuesOfSet.call(set);
  return showFirst(members, size, limitFor(printer, size), (member) => printer.showNested(member, level));
}

/** @type {Contents} */
function mapContents(printer, map, level) {
  const size = sizeOfMap(map);
  const pairs = Symbol.iterator in map ? map : entriesOfMap.call(map);
  return showFirst(pairs, size, limitFor(printer, size), (pair) => showMapping(printer, pair, level));
}

/**
 * What a collection or an iterator holds, as values or as pairs.
 * @type {(value: object) => { items: any[], paired: boolean }}
 */
function preview(value) {
  const [flat, paired] = previewEntries(value);
  const items = paired ? Array.from({ length: flat.length / 2 }, (_, i) => flat.slice(2 * i, 2 * i + 2)) : flat;
  return { items, paired };
}

/** @type {Contents} */
function weakContents(printer, collection, level) {
  if (!printer.showHidden) return [printer.paint('<items unknown>', 'special')];
  const { items, paired } = preview(collection);
  const limit = limitFor(printer, items.length);
  const entries = items
    .slice(0, limit)
    .map((item) => (paired ? showMapping(printer, item, level) : printer.showNested(item, level)));
  // Their order in memory is arbitrary.
  return noteOmitted(entries.sort(), items.length - limit);
}

/** @type {Contents} */
function iteratorContents(printer, iterator, level) {
  const { items, paired } = preview(iterator);
  return showFirst(items, items.length, limitFor(printer, items.length), (item) => {
    if (!paired) return printer.showNested(item, level);
    printer.indent += 2;
    const text = arrange(printer, [printer.show(item[0], level), printer.show(item[1], level)], PAIR, level);
    printer.indent -= 2;
    return text;
  });
}

/** @type {Contents} */
function promiseContents(printer, promise, level) {
  const [state, result] = promiseDetails(promise);
  if (state === 0) return [printer.paint('<pending>', 'special')];
  const text = printer.showNested(result, level);
  return [state === 2 ? `${printer.paint('<rejected>', 'special')} ${text}` : text];
}

module.exports = {
  arrayContents,
  bufferContents,
  dataViewContents,
  iteratorContents,
  mapContents,
  preview,
  promiseContents,
  setContents,
  typedArrayContents,
  weakContents,
};
