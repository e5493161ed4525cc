// Draws an interface's prompt and line on its terminal.
'use strict';

const { clearScreenDown, cursorTo, moveCursor } = require('internal/readline/cursor');
const { getStringWidth, stripVTControlCharacters } = require('internal/util/terminal_text');

/** @typedef {{ cols: number, rows: number }} Position */

/**
 * Where the cursor is after a text is written from the top left.
 * @type {(text: string, columns: number, tabSize: number) => Position}
 */
function positionAfter(text, columns, tabSize) {
  let rows = 0;
  let offset = 0;
  for (const character of stripVTControlCharacters(text)) {
    if (character === '\n') {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else if (character === '\t') {
      offset += tabSize - (offset % tabSize);
    } else {
      const width = getStringWidth(character, false);
      // A wide character does not split across rows.
      offset += width === 2 && (offset + 1) % columns === 0 ? 3 : width;
    }
  }
  return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
}

/** @param {any} rl */
function redraw(rl) {
  const { output } = rl;
  const text = rl._prompt + rl.line;
  const end = rl._getDisplayPos(text);
  const cursor = rl.getCursorPos();
  if (rl.prevRows > 0) moveCursor(output, 0, -rl.prevRows);
  cursorTo(output, 0);
  clearScreenDown(output);
  rl._writeToOutput(text);
  // A terminal wraps only when something is written past the last column.
  if (end.cols === 0) rl._writeToOutput(' ');
  cursorTo(output, cursor.cols);
  if (end.rows > cursor.rows) moveCursor(output, 0, cursor.rows - end.rows);
  rl.prevRows = cursor.rows;
}

/** @type {(rl: any, distance: number) => void} */
function moveBy(rl, distance) {
  if (distance === 0) return;
  const from = rl.getCursorPos();
  rl.cursor = Math.min(Math.max(rl.cursor + distance, 0), rl.line.length);
  const to = rl.getCursorPos();
  if (from.rows === to.rows) moveCursor(rl.output, to.cols - from.cols, 0);
  else rl._refreshLine();
}

/** @type {(rl: any, text: string) => void} */
function insert(rl, text) {
  const { line, cursor } = rl;
  const isAtEnd = cursor >= line.length;
  // Pasted text is only echoed, which keeps the cost of a long paste linear.
  const isPasting = isAtEnd && !rl.isCompletionEnabled;
  const rows = isPasting ? 0 : rl.getCursorPos().rows;
  rl.line = isAtEnd ? line + text : line.slice(0, cursor) + text + line.slice(cursor);
  rl.cursor += text.length;
  if (isPasting || (isAtEnd && rl.getCursorPos().rows === rows)) rl._writeToOutput(text);
  else rl._refreshLine();
  if (!isPasting) rl.prevRows = rl.getCursorPos().rows;
}

module.exports = { insert, moveBy, positionAfter, redraw };
