// Arranges an object's entries on one line, in columns, or one to a line.
'use strict';

const { getStringWidth } = require('internal/util/terminal_text');

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */
/** @typedef {import('internal/util/inspect/shapes').Shape} Shape */

const { floor, max, min, round, sqrt } = Math;

const COLOR_CODE = /\x1b\[\d\d?m/g;
const SEPARATOR_WIDTH = 2;
const CELL_ASPECT = 2.5; // a character is about this much taller than wide
const MAX_COLUMNS = 15;
const MAX_ENTRIES_WITHOUT_COLUMNS = 6;

const lineBreaks = ['\n'];

/**
 * A newline and that many spaces.
 * @param {number} indent
 */
function lineBreak(indent) {
  if (indent > 64) return `\n${' '.repeat(indent)}`;
  while (lineBreaks.length <= indent) lineBreaks.push(`\n${' '.repeat(lineBreaks.length)}`);
  return lineBreaks[indent];
}

/** @type {(text: string, indent: number) => string} */
const indentLines = (text, indent) => (indent === 0 ? text : text.replaceAll('\n', lineBreak(indent)));

/** @type {(entries: string[], separator: string) => string} */
function join(entries, separator) {
  let text = entries.length > 0 ? entries[0] : '';
  for (let i = 1; i < entries.length; i++) text = text + separator + entries[i];
  return text;
}

/** @type {(printer: Printer, entries: string[], room: number) => boolean} */
function fits(printer, entries, room) {
  let left = room - entries.length;
  if (left < entries.length) return false;
  for (let i = 0; i < entries.length && left >= 0; i++) {
    left -= printer.colors ? entries[i].replace(COLOR_CODE, '').length : entries[i].length;
  }
  return left >= 0;
}

/**
 * How many columns make the entries about square; under 2 if they are too long or too uneven.
 * @type {(printer: Printer, widths: number[], entryCount: number) => number}
 */
function columnCount(printer, widths, entryCount) {
  let total = 0;
  let widest = 0;
  for (let i = 0; i < widths.length; i++) {
    total += widths[i] + SEPARATOR_WIDTH;
    widest = max(widest, widths[i]);
  }
  const cell = widest + SEPARATOR_WIDTH;
  const room = printer.breakLength - printer.indent;
  if (cell * 3 >= room || (widest > 6 && total / cell <= 5)) return 1;
  const typicalCell = max(cell - 3 - sqrt(cell - total / entryCount), 1);
  const square = round(sqrt(CELL_ASPECT * typicalCell * widths.length) / typicalCell);
  return min(square, floor(room / cell), printer.compact * 4, MAX_COLUMNS);
}

/** @type {(list: ArrayLike<unknown>, count: number) => boolean} */
function isAllNumbers(list, count) {
  for (let i = 0; i < count; i++) {
    const item = list[i];
    if (typeof item !== 'number' && typeof item !== 'bigint') return false;
  }
  return true;
}

const PADDING = Array.from({ length: 32 }, (_, width) => ' '.repeat(width));

/**
 * Merges the entries into rows, or returns them as they are.
 * @type {(printer: Printer, entries: string[], list: any) => string[]}
 */
function intoRows(printer, entries, list) {
  // A closing "... more items" gets a row to itself.
  const count = entries.length > printer.maxArrayLength ? entries.length - 1 : entries.length;
  const widths = [];
  for (let i = 0; i < count; i++) {
    widths.push(getStringWidth(entries[i], printer.colors));
    if (widths[i] * 3 >= printer.breakLength) return entries;
  }
  const columns = columnCount(printer, widths, entries.length);
  if (!(columns > 1)) return entries;

  const columnWidths = widths.slice(0, columns);
  for (let i = columns; i < count; i++) columnWidths[i % columns] = max(columnWidths[i % columns], widths[i]);
  const alignRight = isAllNumbers(list, entries.length);
  const rows = [];
  let row = '';
  for (let i = 0, column = 0; i < count; i++) {
    const gap = columnWidths[column] - widths[i];
    const padding = PADDING[gap] ?? ' '.repeat(gap);
    row += alignRight ? padding + entries[i] : entries[i];
    if (++column < columns && i < count - 1) {
      row += alignRight ? ', ' : `, ${padding}`;
    } else {
      rows.push(row);
      row = '';
      column = 0;
    }
  }
  if (count < entries.length) rows.push(entries[count]);
  return rows;
}

/**
 * The layout of `compact: true`, whose braces share lines with the entries.
 * @type {(printer: Printer, entries: string[], shape: Shape) => string}
 */
function arrangeTightly(printer, entries, { head, open, close }) {
  const opening = head === '' ? open : `${open} ${head}`;
  if (fits(printer, entries, printer.breakLength) && !head.includes('\n')) {
    return `${opening} ${join(entries, ', ')} ${close}`;
  }
  const next = lineBreak(printer.indent + 2);
  return `${opening}${opening.length === 1 ? ' ' : next}${join(entries, `,${next}`)} ${close}`;
}

/**
 * @param {Printer} printer
 * @param {string[]} entries
 * @param {Shape} shape
 * @param {number} level how deep the entries are
 * @param {unknown} [list] the array that they come from, if they may go in columns
 */
function arrange(printer, entries, shape, level, list) {
  const { compact, indent } = printer;
  if (compact === true) return arrangeTightly(printer, entries, shape);
  const { head, open, close } = shape;
  const opening = head === '' ? open : `${head} ${open}`;
  let lines = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list !== undefined && entries.length > MAX_ENTRIES_WITHOUT_COLUMNS) lines = intoRows(printer, entries, list);
    const isInnermost = lines.length === entries.length && printer.latestLevel - level < compact;
    const room = printer.breakLength - indent - head.length - open.length - entries.length - 10;
    if (isInnermost && fits(printer, entries, room)) {
      const line = join(entries, ', ');
      if (!line.includes('\n') && !head.includes('\n')) return `${opening} ${line} ${close}`;
    }
  }
  const next = lineBreak(indent + 2);
  return opening + next + join(lines, `,${next}`) + lineBreak(indent) + close;
}

module.exports = { arrange, indentLines };
