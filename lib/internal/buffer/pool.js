// Memory for Buffers that need not be cleared. Small ones are cut from a shared slab.
'use strict';

const { utf8 } = require('internal/buffer/codecs');
const { FastBuffer } = require('internal/buffer/fast');
const { untransferable } = require('internal/web/cloning');

const { allocate, forbidDetach, lowAddressBits } = native('bytes');

// V8 keeps a typed array this small on its own heap, which is cheaper than any allocation.
const ON_HEAP_SIZE = 64;

/** @type {Buffer} */
let slab;
/** @type {ArrayBuffer} */
let slabMemory;
let slabSize = 0;
let used = 0;
/** @type {boolean | undefined} */
let alwaysClear;

/** @param {number} size */
function newMemory(size) {
  if (!hooks.building) alwaysClear ??= Boolean(require('internal/options').getOption('--zero-fill-buffers'));
  return alwaysClear === false ? allocate(size) : new ArrayBuffer(size);
}

/**
 * A Buffer with memory of its own.
 * @param {number} size
 */
function unpooled(size) {
  return new FastBuffer(size <= ON_HEAP_SIZE ? size : newMemory(size));
}

/** @param {number} size */
function renewSlab(size) {
  slabMemory = newMemory(size);
  forbidDetach(slabMemory);
  untransferable.add(slabMemory);
  slab = new FastBuffer(slabMemory);
  slabSize = slab.length;
  used = 0;
}

/**
 * Makes room in the slab, unless the size is too large to share one.
 * @param {number} size
 * @param {number} poolSize
 */
function reserve(size, poolSize) {
  if (size >= poolSize >>> 1) return false;
  if (size <= slabSize - used) return true;
  if (hooks.building) return false;
  renewSlab(poolSize >>> 0);
  return true;
}

/** @param {number} size */
function cut(size) {
  const buffer = new FastBuffer(slabMemory, used, size);
  used = (used + size + 7) & ~7;
  return buffer;
}

/**
 * @param {number} size
 * @param {number} poolSize
 */
function pooled(size, poolSize) {
  return size >= 1 && reserve(size, poolSize) ? cut(size | 0) : unpooled(size);
}

/** @type {(memory: ArrayBuffer, offset: number, alignment: number) => number} */
const paddingAt = (memory, offset, alignment) => -(lowAddressBits(memory) + offset) & (alignment - 1);

/**
 * A Buffer whose address is a multiple of a power of two.
 * @param {number} size
 * @param {number} alignment
 * @param {number} poolSize
 */
function aligned(size, alignment, poolSize) {
  if (reserve(size + alignment, poolSize)) {
    used += paddingAt(slabMemory, used, alignment);
    return cut(size | 0);
  }
  const memory = newMemory(size + alignment - 1);
  return new FastBuffer(memory, paddingAt(memory, 0, alignment), size);
}

/**
 * @param {string} text
 * @param {import('./codecs').Codec} codec
 * @param {number} poolSize
 * @returns {Buffer}
 */
function fromText(text, codec, poolSize) {
  if (text.length === 0) return new FastBuffer();
  // When the worst case fits in the slab, the text is read once instead of measured first.
  const worst = text.length * 3;
  if (codec === utf8 && worst <= slabSize - used && worst < poolSize >>> 1) {
    return cut(utf8.encode(slab, used, worst, text));
  }
  const size = codec.size(text);
  if (size > 0 && reserve(size, poolSize)) return cut(codec.encode(slab, used, size, text));
  const buffer = unpooled(size);
  const written = codec.encode(buffer, 0, size, text);
  return written === size ? buffer : new FastBuffer(buffer.subarray(0, written));
}

module.exports = { aligned, fromText, pooled, unpooled };
