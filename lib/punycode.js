// node:punycode, which is deprecated. Go's IDNA library does the arithmetic of RFC 3492.
'use strict';

const { warnAppOnce } = require('internal/util/deprecate_app');

const ops = binding('url');

const PREFIX = 'xn--';
const NOT_ASCII = /[^\0-\x7f]/;

/** @param {string} text */
function encode(text) {
  const basic = text.replace(/[^\0-\x7f]/g, '');
  const opening = basic === '' ? '' : `${basic}-`;
  if (basic.length === text.length) return opening;
  // The digits depend only on where the ASCII characters are, so letters can stand in for dots and prefixes.
  const label = ops.encodeLabel(text.replace(/[\0-\x7f]/g, 'a'));
  if (label === '') throw new RangeError('Overflow: a label may have at most 256 characters');
  return opening + label.slice(PREFIX.length + opening.length);
}

/** @param {string} text */
function decode(text) {
  const end = text.lastIndexOf('-');
  const basic = text.slice(0, Math.max(end, 0));
  if (NOT_ASCII.test(basic)) throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  const digits = text.slice(end > 0 ? end + 1 : 0);
  if (digits === '') return basic;
  const label = `${PREFIX}${'a'.repeat(basic.length)}${end > 0 ? '-' : ''}${digits}`;
  const decoded = /^[a-z\d]+$/i.test(digits) ? ops.toUnicode(label) : label;
  if (decoded === label) throw new RangeError('Invalid input');
  let next = 0;
  return decoded.replace(/a/g, () => basic[next++]);
}

/**
 * Converts each label of a domain name, or of the one in an email address.
 * @type {(convert: (label: string) => string) => (name: string) => string}
 */
const byLabel = (convert) => (name) => {
  const start = name.indexOf('@') + 1;
  const labels = name
    .slice(start)
    .split('@')[0]
    .split(/[.\u3002\uff0e\uff61]/);
  return name.slice(0, start) + labels.map(convert).join('.');
};

warnAppOnce('The `punycode` module is deprecated. Please use a userland alternative instead.', 'DEP0040');

module.exports = {
  version: '2.1.0',
  ucs2: {
    decode: (/** @type {string} */ text) => Array.from(text, (character) => character.codePointAt(0)),
    encode: (/** @type {number[]} */ codePoints) => String.fromCodePoint(...codePoints),
  },
  decode,
  encode,
  toASCII: byLabel((label) => (NOT_ASCII.test(label) ? PREFIX + encode(label) : label)),
  toUnicode: byLabel((label) => (label.startsWith(PREFIX) ? decode(label.slice(PREFIX.length).toLowerCase()) : label)),
};
