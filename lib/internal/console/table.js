// console.table: arranges data in named columns and draws them.
'use strict';

const { getStringWidth, inspect } = require('internal/util/inspect');
const { preview } = require('internal/util/inspect/contents');
const { isMap, isMapIterator, isSet, isSetIterator, isTypedArray } = require('internal/util/types');

/** @typedef {[heading: string, cells: string[]]} Column a missing cell is blank */
/** @typedef {(value: unknown) => string} ShowCell */

/** @param {Column[]} columns the first has a cell in every row */
function draw(columns) {
  const texts = columns.map(([heading, cells]) => [
    heading,
    ...Array.from(columns[0][1], (_, row) => cells[row] ?? ''),
  ]);
  const widths = texts.map((column) => column.reduce((widest, text) => Math.max(widest, getStringWidth(text)), 0));
  /** @type {(left: string, middle: string, right: string) => string} */
  const rule = (left, middle, right) => left + widths.map((width) => '\u2500'.repeat(width + 2)).join(middle) + right;
  const [headings, ...rows] = texts[0].map((_, row) => {
    const cells = texts.map((column, i) => column[row] + ' '.repeat(widths[i] - getStringWidth(column[row])));
    return `\u2502 ${cells.join(' \u2502 ')} \u2502`;
  });
  const [top, bottom] = [rule('\u250c', '\u252c', '\u2510'), rule('\u2514', '\u2534', '\u2518')];
  return [top, headings, rule('\u251c', '\u253c', '\u2524'), ...rows, bottom].join('\n');
}

/** @type {(collection: any, show: ShowCell) => Column[]} */
function collectionColumns(collection, show) {
  const isIterator = isMapIterator(collection) || isSetIterator(collection);
  const { items, paired } = isIterator ? preview(collection) : { items: [...collection], paired: isMap(collection) };
  /** @type {Column} */
  const index = ['(iteration index)', items.map((_, i) => show(i))];
  if (!paired) return [index, ['Values', items.map(show)]];
  return [index, ['Key', items.map(([key]) => show(key))], ['Values', items.map(([, value]) => show(value))]];
}

/** @type {(data: any, properties: string[] | undefined, show: ShowCell) => Column[]} */
function recordColumns(data, properties, show) {
  const labels = Object.keys(data);
  /** @type {Record<string, string[]>} */
  const byProperty = Object.create(null);
  const primitives = [];
  labels.forEach((label, row) => {
    const record = data[label];
    const isPrimitive = Object(record) !== record;
    if (isPrimitive && properties === undefined) primitives[row] = show(record);
    for (const key of properties ?? (isPrimitive ? [] : Object.keys(record))) {
      byProperty[key] ??= [];
      if (!isPrimitive && Object.hasOwn(record, key)) byProperty[key][row] = show(record[key]);
    }
  });
  /** @type {Column[]} */
  const columns = [['(index)', labels], ...Object.entries(byProperty)];
  if (primitives.length > 0) columns.push(['Values', primitives]);
  return columns;
}

/** @type {(data: object, properties: string[] | undefined, inspectOptions: object) => string} */
function tabulate(data, properties, inspectOptions) {
  /** @type {ShowCell} */
  const show = (value) => {
    const isList = Array.isArray(value) || isTypedArray(value);
    const isLarge = typeof value === 'object' && value !== null && !isList && Object.keys(value).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...inspectOptions });
  };
  const isCollection = [isMap, isSet, isMapIterator, isSetIterator].some((test) => test(data));
  return draw(isCollection ? collectionColumns(data, show) : recordColumns(data, properties, show));
}

module.exports = { tabulate };
