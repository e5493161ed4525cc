// The chunks that a readable stream holds. They are buffer[bufferIndex] onwards, so that taking one moves none.
'use strict';

const { Buffer } = require('buffer');

/** @typedef {{ buffer: any[], bufferIndex: number, length: number }} Held */

const COMPACT_AFTER = 1024;

/** @param {Held} held */
function takeFirst(held) {
  const { buffer, bufferIndex } = held;
  const chunk = buffer[bufferIndex];
  if (buffer.length === 1) {
    buffer.pop();
  } else if (buffer.length === 2 && bufferIndex === 0) {
    buffer[0] = buffer.pop();
  } else if (bufferIndex + 1 === buffer.length) {
    held.buffer = [];
    held.bufferIndex = 0;
  } else if (bufferIndex > COMPACT_AFTER && bufferIndex * 2 > buffer.length) {
    held.buffer = buffer.slice(bufferIndex + 1);
    held.bufferIndex = 0;
  } else {
    buffer[held.bufferIndex++] = null;
  }
  return chunk;
}

/** @type {(held: Held, size: number) => any} the first chunk, or as much of it as fits in size */
function takeAtMost(held, size) {
  const chunk = held.buffer[held.bufferIndex];
  if (chunk.length <= size) return takeFirst(held);
  held.buffer[held.bufferIndex] = chunk.slice(size);
  return chunk.slice(0, size);
}

/**
 * Removes exactly `size` bytes or characters. The caller corrects the length.
 * @type {(held: Held, size: number) => any}
 */
function take(held, size) {
  const first = takeAtMost(held, size);
  if (first.length === size) return first;
  const pieces = [first];
  for (let missing = size - first.length; missing > 0 && held.buffer.length > 0; missing -= pieces.at(-1).length) {
    pieces.push(takeAtMost(held, missing));
  }
  return typeof first === 'string' ? pieces.join('') : Buffer.concat(pieces);
}

/** @type {(held: Held, chunk: unknown) => void} */
function putBack(held, chunk) {
  if (held.bufferIndex === 0 && held.buffer.length > COMPACT_AFTER) {
    // Room for many more, since making room moves every chunk.
    held.bufferIndex = held.buffer.length >> 1;
    held.buffer = new Array(held.bufferIndex).fill(null).concat(held.buffer);
  }
  if (held.bufferIndex > 0) held.buffer[--held.bufferIndex] = chunk;
  else held.buffer.unshift(chunk);
}

module.exports = { putBack, take, takeFirst };
