// indexOf, lastIndexOf and includes.
'use strict';

const { codecFor, codecs, findCodec } = require('internal/buffer/codecs');
const { bytesOf, isUint8Array } = require('internal/buffer/fast');
const { fromText } = require('internal/buffer/pool');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateBuffer } = require('internal/validators');

const { find } = native('bytes');

// A loop looks this far for a byte before the shim is asked.
const NEAR = 24;

/** @type {(bytes: Uint8Array, byte: number, from: number, end: number) => number} */
function firstByte(bytes, byte, from, end) {
  const near = Math.min(end, from + NEAR);
  for (let at = from; at < near; at++) if (bytes[at] === byte) return at;
  const distance = near < end ? find(bytes, near, end, byte) : -1;
  return distance < 0 ? -1 : near + distance;
}

/** @type {(bytes: Uint8Array, needle: Uint8Array, from: number, end: number, step: number) => number} */
function firstMatch(bytes, needle, from, end, step) {
  for (let at = from - (from % step); ; at++) {
    const distance = find(bytes, at, end, needle, 0);
    if (distance < 0) return -1;
    at += distance;
    if (at % step === 0) return at;
  }
}

/**
 * Knuth-Morris-Pratt from the right, so that repetitive input takes linear time.
 * @type {(bytes: Uint8Array, needle: Uint8Array, from: number, step: number) => number}
 */
function lastMatch(bytes, needle, from, step) {
  const last = needle.length - 1;
  const fallback = [0];
  const advance = (/** @type {number} */ matched, /** @type {number} */ byte) => {
    while (matched > 0 && needle[last - matched] !== byte) matched = fallback[matched - 1];
    return needle[last - matched] === byte ? matched + 1 : 0;
  };
  for (let i = 1; i <= last; i++) fallback[i] = advance(fallback[i - 1], needle[last - i]);
  let matched = 0;
  for (let at = from + last; at >= 0; at--) {
    matched = advance(matched, bytes[at]);
    if (matched <= last) continue;
    if (at % step === 0) return at;
    matched = fallback[last];
  }
  return -1;
}

/** @type {{ text?: string, codec?: object, bytes?: Uint8Array }} */
const recent = { text: undefined, codec: undefined, bytes: undefined };

/**
 * The bytes to look for. The last short string is remembered, as parsers seek one delimiter over and over.
 * @param {any} value
 * @param {string | undefined} encoding
 * @returns {Uint8Array}
 */
function needleOf(value, encoding) {
  if (isUint8Array(value)) return value;
  if (typeof value !== 'string') {
    throw ERR_INVALID_ARG_TYPE('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
  }
  const codec = codecFor(encoding);
  if (recent.text === value && recent.codec === codec) return recent.bytes;
  const bytes = fromText(value, codec, 0);
  if (value.length <= 256) Object.assign(recent, { text: value, codec, bytes });
  return bytes;
}

/**
 * The three arguments after the value are ([offset[, end]][, encoding]).
 * @type {(view: any, forward: boolean, value: any, offset: any, end: any, encoding: any) => number}
 */
function search(view, forward, value, offset, end, encoding) {
  validateBuffer(view);
  if (typeof offset === 'string') return search(view, forward, value, undefined, undefined, offset);
  if (typeof end === 'string') return search(view, forward, value, offset, undefined, end);
  const bytes = bytesOf(view);
  const limit =
    end === undefined || end === null ? bytes.length : Math.max(0, Math.min(Math.trunc(end) || 0, bytes.length));
  let from = Math.trunc(offset);
  if (Number.isNaN(from)) from = forward ? 0 : bytes.length;
  if (from < 0) from += bytes.length;

  const needle = typeof value === 'number' ? undefined : needleOf(value, encoding);
  const step = needle !== undefined && encoding !== undefined && findCodec(encoding) === codecs.utf16le ? 2 : 1;
  const size = needle === undefined ? 1 : needle.length - (needle.length % step);
  if (size === 0) return needle.length === 0 ? Math.max(0, Math.min(from, limit)) : -1;
  from = forward ? Math.max(from, 0) : Math.min(from, limit - size);
  if (from < 0 || from + size > limit) return -1;

  if (size === 1) {
    const byte = needle === undefined ? value & 0xff : needle[0];
    return forward ? firstByte(bytes, byte, from, limit) : Uint8Array.prototype.lastIndexOf.call(bytes, byte, from);
  }
  const whole = size === needle.length ? needle : needle.subarray(0, size);
  return forward ? firstMatch(bytes, whole, from, limit, step) : lastMatch(bytes, whole, from, step);
}

// Plain functions, as in Node, where `new` gets as far as the check of the receiver.
/** @type {Record<string, (value: any, offset?: any, end?: any, encoding?: string) => number | boolean>} */
module.exports = {
  indexOf: function (value, offset, end, encoding) {
    return search(this, true, value, offset, end, encoding);
  },
  lastIndexOf: function (value, offset, end, encoding) {
    return search(this, false, value, offset, end, encoding);
  },
  includes: function (value, offset, end, encoding) {
    return search(this, true, value, offset, end, encoding) >= 0;
  },
};
