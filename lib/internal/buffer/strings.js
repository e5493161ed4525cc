// Buffer's methods that read and write text.
'use strict';

const { codecFor, codecs, utf8 } = require('internal/buffer/codecs');
const { bytesOf } = require('internal/buffer/fast');
const { offsetOr } = require('internal/buffer/ranges');
const { ERR_BUFFER_OUT_OF_BOUNDS, defineError } = require('internal/errors');

const notA = defineError('ERR_INVALID_ARG_TYPE', TypeError, (type) => `argument must be a ${type}`);
const badIndex = defineError('ERR_OUT_OF_RANGE', RangeError, 'Index out of range');

/** @param {unknown} receiver */
function receiverBytes(receiver) {
  if (!ArrayBuffer.isView(receiver)) throw notA('buffer');
  return bytesOf(receiver);
}

/** @type {(value: any, fallback: number) => number} */
function indexOr(value, fallback) {
  const index = value === undefined ? fallback : Math.trunc(value) || 0;
  if (index < 0) throw badIndex();
  return index;
}

/** @type {(bytes: any, text: any, start: number, room: number, encoding: any) => number} */
function writeText(bytes, text, start, room, encoding) {
  const codec = encoding ? codecFor(encoding) : utf8;
  if (typeof text !== 'string') throw notA('string');
  return codec.encode(bytes, start, room, text);
}

/** @type {Record<string, (...args: any[]) => unknown> & ThisType<any>} */
const methods = {
  toString(encoding, start, end) {
    const { length } = this;
    const from = start > 0 ? Math.trunc(start) : 0;
    const to = end === undefined || end > length ? length : Math.trunc(end) || 0;
    return from < to ? codecFor(encoding).decode(this, from, to) : '';
  },
  write(text, offset, length, encoding) {
    const size = this.length;
    if (offset === undefined) return writeText(this, text, 0, size, undefined);
    if (length === undefined && typeof offset === 'string') return writeText(this, text, 0, size, offset);
    const start = offsetOr(offset, 'offset', 0, size);
    if (typeof length === 'string') return writeText(this, text, start, size - start, length);
    return writeText(this, text, start, Math.min(offsetOr(length, 'length', size, size), size - start), encoding);
  },
};
methods.toLocaleString = methods.toString;

// utf8Slice, utf8Write and their kin are undocumented, but packages call them.
for (const [name, codec] of Object.entries(codecs)) {
  const prefix = name === 'utf16le' ? 'ucs2' : name;
  const strict = ['utf8', 'latin1', 'ascii'].includes(name);
  Object.assign(methods, {
    [`${prefix}Slice`](/** @type {any} */ start, /** @type {any} */ end) {
      const bytes = receiverBytes(this);
      const from = indexOr(start, 0);
      const to = indexOr(end, bytes.length);
      if (from >= to) return '';
      if (to > bytes.length) throw badIndex();
      return codec.decode(bytes, from, to);
    },
    [`${prefix}Write`](/** @type {any} */ text, /** @type {any} */ offset = 0, /** @type {any} */ length = undefined) {
      const bytes = receiverBytes(this);
      if (offset > bytes.length || (strict && offset < 0)) throw ERR_BUFFER_OUT_OF_BOUNDS('offset');
      if (strict && (length < 0 || length > bytes.length - offset)) throw ERR_BUFFER_OUT_OF_BOUNDS('length');
      if (typeof text !== 'string') throw notA('string');
      const start = indexOr(offset, 0);
      return codec.encode(bytes, start, Math.min(indexOr(length, Infinity), bytes.length - start), text);
    },
  });
}

module.exports = methods;
