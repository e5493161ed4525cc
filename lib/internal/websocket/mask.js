// The masking of WebSocket payloads.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateInteger } = require('internal/validators');

const ops = binding('http');

/** Below this, calling Go costs more than the work. */
const SHORT_PAYLOAD = 128;

/**
 * Masks the bytes from an index on, in place.
 * @param {Uint8Array} bytes
 * @param {number} from
 * @param {number} key its lowest byte comes first
 */
function applyMask(bytes, from, key) {
  if (bytes.length - from >= SHORT_PAYLOAD) ops.mask(bytes.subarray(from), key >>> 0);
  else for (let i = from; i < bytes.length; i++) bytes[i] ^= key >>> (((i - from) & 3) << 3);
}

/** @type {(view: any, name: string) => Uint8Array} */
function bytesOf(view, name) {
  if (!ArrayBuffer.isView(view)) throw ERR_INVALID_ARG_TYPE(name, ['Buffer', 'TypedArray', 'DataView'], view);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** @param {unknown} mask */
function keyOf(mask) {
  const bytes = bytesOf(mask, 'mask');
  if (bytes.length !== 4) throw ERR_INVALID_ARG_VALUE('mask', mask, 'must be 4 bytes long');
  return bytes.reduceRight((key, byte) => (key << 8) | byte, 0);
}

/** @type {(source: unknown, mask: unknown, output: unknown, offset: number, length: number) => void} */
function websocketMask(source, mask, output, offset, length) {
  const [from, key, to] = [bytesOf(source, 'source'), keyOf(mask), bytesOf(output, 'output')];
  validateInteger(offset, 'offset', 0, to.length);
  validateInteger(length, 'length', 0, Math.min(from.length, to.length - offset));
  to.set(from.subarray(0, length), offset);
  applyMask(to.subarray(0, offset + length), offset, key);
}

/** @type {(buffer: unknown, mask: unknown) => void} */
function websocketUnmask(buffer, mask) {
  applyMask(bytesOf(buffer, 'buffer'), 0, keyOf(mask));
}

module.exports = { applyMask, websocketMask, websocketUnmask };
