// UTF-8 for long text that is not ASCII. Go converts it to or from UTF-16, which V8 only has to copy.
'use strict';

const { part } = require('internal/buffer/radix');

const { allocate, decodeUtf16, decodeUtf8, encodeUtf16, encodeUtf8 } = native('bytes');
const ops = binding('encoding');

const SCRATCH_SIZE = 256 * 1024;
// Beyond this, the second copy would cost more memory than the time is worth.
const MAX_SIZE = 128 * 1024 * 1024;

const isQuick = ops.transcodesQuickly();
const scratch = new Uint8Array(allocate(SCRATCH_SIZE));

/** @param {number} size */
const scratchFor = (size) => (size <= SCRATCH_SIZE ? scratch : new Uint8Array(allocate(size)));

/** @type {import('./codecs').Decode} */
function decode(bytes, start, end) {
  const room = 2 * (end - start);
  if (!isQuick || room > MAX_SIZE) return decodeUtf8(bytes, start, end);
  const units = scratchFor(room);
  const size = ops.widen(part(bytes, start, end), units);
  return size < 0 ? decodeUtf8(bytes, start, end) : decodeUtf16(units, 0, size);
}

/** @type {import('./codecs').Encode} */
function encode(bytes, start, room, text) {
  const size = 2 * text.length;
  if (!isQuick || size > MAX_SIZE || room < text.length) return encodeUtf8(bytes, start, room, text);
  const units = scratchFor(size);
  encodeUtf16(units, 0, size, text);
  return ops.narrow(part(units, 0, size), part(bytes, start, start + room));
}

module.exports = { decode, encode };
