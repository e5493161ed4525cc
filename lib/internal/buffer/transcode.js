// Conversions between encodings: transcode, atob and btoa.
'use strict';

const { Buffer } = require('buffer');
const { codecs } = require('internal/buffer/codecs');
const { validateBytes } = require('internal/buffer/ranges');
const { normalizeEncoding } = require('internal/encoding/names');
const { ERR_MISSING_ARGS } = require('internal/errors');

const { encodeBase64, isLatin1, isUtf8 } = native('bytes');

/** For each encoding that can be transcoded, the characters that it lacks. */
const lacks = { __proto__: null, utf8: null, utf16le: null, latin1: /[^\0-\xff]/gu, ascii: /[^\0-\x7f]/gu };

/** @type {(code: string, errno: number) => Error} */
const failure = (code, errno) => Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno });

/** @type {(source: Uint8Array, fromEncoding: string, toEncoding: string) => Buffer} */
function transcode(source, fromEncoding, toEncoding) {
  validateBytes(source, 'source');
  if (source.length === 0) return Buffer.alloc(0);
  const from = normalizeEncoding(fromEncoding);
  const to = normalizeEncoding(toEncoding);
  if (!(from in lacks && to in lacks)) throw failure('U_ILLEGAL_ARGUMENT_ERROR', 1);
  let text = codecs[from === 'ascii' ? 'latin1' : from].decode(source, 0, source.length);
  if (from === 'utf8' ? to === 'utf16le' && !isUtf8(source, 0) : to === 'utf8' && !text.isWellFormed()) {
    throw failure('U_INVALID_CHAR_FOUND', 10);
  }
  if (from === 'ascii' && to !== 'utf16le') text = text.replace(lacks.ascii, '\ufffd');
  return Buffer.from(lacks[to] ? text.replace(lacks[to], '?') : text, to);
}

const scratch = Buffer.allocUnsafeSlow(8192);

/** @param {number} size */
const scratchFor = (size) => (size <= scratch.length ? scratch : Buffer.allocUnsafe(size));

/** @param {string} [message] */
function invalidCharacter(message = 'Invalid character') {
  return new (require('internal/web/dom_exception').DOMException)(message, 'InvalidCharacterError');
}

/** @param {unknown} input */
function btoa(input) {
  if (arguments.length === 0) throw ERR_MISSING_ARGS('input');
  const text = `${input}`;
  if (!isLatin1(text)) throw invalidCharacter();
  const bytes = scratchFor(text.length);
  return codecs.base64.decode(bytes, 0, codecs.latin1.encode(bytes, 0, text.length, text));
}

/** @param {unknown} input */
function atob(input) {
  if (arguments.length === 0) throw ERR_MISSING_ARGS('input');
  const text = `${input}`;
  const bytes = scratchFor(text.length);
  let size = encodeBase64(bytes, 0, bytes.length, text, true);
  try {
    size ??= bytes.setFromBase64(text).written;
  } catch {
    const digits = /^([a-z\d+/]*)={0,2}$/i.exec(text.replace(/[\t\n\f\r ]/g, ''))?.[1];
    throw invalidCharacter(digits?.length % 4 === 1 ? 'The string to be decoded is not correctly encoded.' : undefined);
  }
  return codecs.latin1.decode(bytes, 0, size);
}

module.exports = { atob, btoa, transcode };
