// The decoders behind TextDecoder. Each takes the next bytes, and whether they are the last.
'use strict';

const { utf8 } = require('internal/buffer/codecs');
const { defineError } = require('internal/errors');

const { decodeIfAscii, decodeUtf16, isUtf8 } = native('bytes');
const ops = binding('encoding');

/** @typedef {(bytes: Uint8Array, last: boolean) => string} Decoder */

const ERR_ENCODING_INVALID_ENCODED_DATA = defineError(
  'ERR_ENCODING_INVALID_ENCODED_DATA',
  TypeError,
  (name) => `The encoded data was not valid for encoding ${name}`,
);

/**
 * How many of the last bytes begin a UTF-8 character that more bytes could finish.
 * @param {Uint8Array} bytes
 */
function unfinishedUtf8(bytes) {
  const { length } = bytes;
  let count = 1;
  while (count < 3 && count < length && (bytes[length - count] & 0xc0) === 0x80) count++;
  const lead = bytes[length - count];
  if (!(lead >= 0xc2 && lead <= 0xf4) || count >= (lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4)) return 0;
  if (count === 1) return 1;
  const second = bytes[length - count + 1];
  const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  return second >= lowest && second <= highest ? count : 0;
}

/** @type {(bytes: Uint8Array, end: number, fatal: boolean) => string | undefined} */
function readUtf8(bytes, end, fatal) {
  const text = utf8.decode(bytes, 0, end);
  return fatal && text.includes('\ufffd') && !isUtf8(bytes, 0, end) ? undefined : text;
}

/** @type {(bytes: Uint8Array, bigEndian: boolean) => number} */
function unfinishedUtf16(bytes, bigEndian) {
  const odd = bytes.length % 2;
  return (bytes[bytes.length - odd - (bigEndian ? 2 : 1)] & 0xfc) === 0xd8 ? odd + 2 : odd;
}

/** @type {(bytes: Uint8Array, end: number, fatal: boolean, bigEndian: boolean) => string | undefined} */
function readUtf16(bytes, end, fatal, bigEndian) {
  const even = end - (end % 2);
  const units = bigEndian ? require('buffer').Buffer.from(bytes.subarray(0, even)).swap16() : bytes;
  let text = decodeUtf16(units, 0, even);
  // Half a unit is an error of its own, unless it is part of an unfinished pair.
  if (even < end && unfinishedUtf16(bytes, bigEndian) === 1) text += '\ud800';
  return fatal && !text.isWellFormed() ? undefined : text.toWellFormed();
}

/** @type {(name: string, fatal: boolean, keepBom: boolean) => Decoder} */
function unicodeDecoder(name, fatal, keepBom) {
  const bigEndian = name === 'utf-16be';
  const [unfinished, read] = name === 'utf-8' ? [unfinishedUtf8, readUtf8] : [unfinishedUtf16, readUtf16];
  /** @type {Uint8Array | undefined} */
  let held;
  let atStart = true;
  return (next, last) => {
    const bytes = held === undefined ? next : require('buffer').Buffer.concat([held, next]);
    const end = last ? bytes.length : bytes.length - unfinished(bytes, bigEndian);
    held = end < bytes.length ? new Uint8Array(bytes.subarray(end)) : undefined;
    const text = read(bytes, end, fatal, bigEndian);
    const dropsBom = atStart && !keepBom;
    atStart = last || (atStart && end === 0);
    if (text === undefined) {
      held = undefined;
      throw ERR_ENCODING_INVALID_ENCODED_DATA(name);
    }
    return dropsBom && end > 0 && text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  };
}

/** @type {(table: Uint16Array) => Decoder} */
const singleByteDecoder = (table) => (bytes) => {
  const ascii = decodeIfAscii(bytes, 0, bytes.length);
  if (ascii !== undefined) return ascii;
  const units = new Uint16Array(bytes.length);
  for (let i = 0; i < units.length; i++) units[i] = table[bytes[i]];
  return decodeUtf16(units, 0, units.byteLength);
};

/** @type {(name: string) => Decoder} */
function multiByteDecoder(name) {
  const id = ops.newDecoder(name);
  /** @type {Decoder} */
  const decode = (bytes, last) => ops.decoderWrite(id, bytes, last);
  require('internal/resources').disposeWith(decode, id);
  return decode;
}

/** @type {(name: string, fatal: boolean, keepBom: boolean) => Decoder} */
function decoderFor(name, fatal, keepBom) {
  if (name.startsWith('utf-')) return unicodeDecoder(name, fatal, keepBom);
  const table = ops.characterTable(name);
  const decode = table.length > 0 ? singleByteDecoder(table) : multiByteDecoder(name);
  return (bytes, last) => {
    const text = decode(bytes, last);
    if (fatal && text.includes('\ufffd')) throw ERR_ENCODING_INVALID_ENCODED_DATA(name);
    return text;
  };
}

/**
 * The name of the encoding that a label stands for, or '' if TextDecoder has none.
 * @param {string} label
 */
function encodingName(label) {
  if (label === 'utf-8' || label === 'utf8') return 'utf-8';
  const bare = /^[\t\n\f\r ]*([!-~]+)[\t\n\f\r ]*$/.exec(label)?.[1];
  const name = bare === undefined ? '' : ops.nameOf(bare);
  return name === 'replacement' ? '' : name;
}

module.exports = { decoderFor, encodingName };
