// The escape sequences that move a terminal's cursor and clear its screen.
'use strict';

const { defineError, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateFunction } = require('internal/validators');

const ERR_INVALID_CURSOR_POS = defineError(
  'ERR_INVALID_CURSOR_POS',
  TypeError,
  'Cannot set cursor row without setting its column',
);

/** @type {(distance: number, back: string, forward: string) => string} */
const step = (distance, back, forward) =>
  distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forward}` : '';

const sequences = {
  /** @type {(x: number, y?: number) => string} */
  cursorTo: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  /** @type {(dx: number, dy: number) => string} */
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  /** @param {number} side */
  clearLine: (side) => `\x1b[${(side < 0 && 1) || (side > 0 ? 0 : 2)}K`,
  clearScreenDown: () => '\x1b[0J',
};

/** @type {(stream: any, sequence: string, callback?: Function) => boolean} */
function send(stream, sequence, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (stream !== undefined && stream !== null && sequence !== '') return stream.write(sequence, callback);
  if (callback !== undefined) process.nextTick(callback, null);
  return true;
}

/** @type {(stream: any, x: number, y?: any, callback?: Function) => boolean} */
function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') return cursorTo(stream, x, undefined, y);
  if (Number.isNaN(x)) throw ERR_INVALID_ARG_VALUE('x', x);
  if (Number.isNaN(y)) throw ERR_INVALID_ARG_VALUE('y', y);
  if (stream && typeof x !== 'number' && typeof y === 'number') throw ERR_INVALID_CURSOR_POS();
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

/** @type {(stream: any, dx: number, dy: number, callback?: Function) => boolean} */
const moveCursor = (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback);

/** @type {(stream: any, side: number, callback?: Function) => boolean} */
const clearLine = (stream, side, callback) => send(stream, sequences.clearLine(side), callback);

/** @type {(stream: any, callback?: Function) => boolean} */
const clearScreenDown = (stream, callback) => send(stream, sequences.clearScreenDown(), callback);

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor, sequences };
