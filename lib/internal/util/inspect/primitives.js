// How inspect shows primitives and property names.
'use strict';

/** @typedef {import('internal/util/inspect/printer').Printer} Printer */

const NEEDS_CARE = /[\x00-\x1f'\\\x7f-\x9f\ud800-\udfff]/;
const UNPRINTABLE = /[\x00-\x1f'\\\x7f-\x9f\ud800-\udfff]/gu;
const IDENTIFIER = /^[a-zA-Z_]\w*$/;
const NAMED_ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', "'": "\\'", '\\': '\\\\' };
const SHORTEST_SPLIT_STRING = 17;
const MAX_CACHED_KEYS = 2048;
const MAX_CACHED_KEY_LENGTH = 48;

/** @param {string} character */
function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return `\\u${code.toString(16)}`;
  return NAMED_ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
}

/** @param {string} character */
const escapeUnlessQuote = (character) => (character === "'" ? character : escapeCharacter(character));

/**
 * Text for use between single quotes.
 * @param {string} text
 */
const escapeText = (text) => text.replace(UNPRINTABLE, escapeCharacter);

/**
 * A string literal, in the first kind of quote that needs no escaping.
 * @param {string} text
 */
function quote(text) {
  if (!NEEDS_CARE.test(text)) return `'${text}'`;
  if (text.includes("'")) {
    if (!text.includes('"')) return `"${text.replace(UNPRINTABLE, escapeUnlessQuote)}"`;
    if (!/`|\$\{/.test(text)) return `\`${text.replace(UNPRINTABLE, escapeUnlessQuote)}\``;
  }
  return `'${escapeText(text)}'`;
}

/** @type {(count: number, noun: string) => string} */
const countOf = (count, noun) => `${count} ${noun}${count > 1 ? 's' : ''}`;

/** @param {string} digits of an integer, with any sign */
function groupInteger(digits) {
  const first = digits[0] === '-' ? 1 : 0;
  let grouped = '';
  let end = digits.length;
  for (; end - first > 3; end -= 3) grouped = `_${digits.slice(end - 3, end)}${grouped}`;
  return digits.slice(0, end) + grouped;
}

/** @type {(value: number, separators: boolean) => string} */
function numberText(value, separators) {
  if (value === 0) return 1 / value < 0 ? '-0' : '0';
  const text = `${value}`;
  if (!separators || !Number.isFinite(value) || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  return groupInteger(whole) + (fraction === undefined ? '' : `.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}`);
}

/** @type {(value: bigint, separators: boolean) => string} */
const bigintText = (value, separators) => `${separators ? groupInteger(`${value}`) : value}n`;

/** @type {(printer: Printer, text: string) => string} */
function showString(printer, text) {
  const excess = text.length - printer.maxStringLength;
  const shown = excess > 0 ? text.slice(0, printer.maxStringLength) : text;
  const splits =
    shown.length >= SHORTEST_SPLIT_STRING &&
    shown.length > printer.breakLength - printer.indent - 4 &&
    printer.compact !== true;
  const lines = splits && shown.includes('\n') ? shown.split(/(?<=\n)/) : undefined;
  const literal = lines
    ? lines.map((line) => printer.paint(quote(line), 'string')).join(` +\n${' '.repeat(printer.indent + 2)}`)
    : printer.paint(quote(shown), 'string');
  return excess > 0 ? `${literal}... ${countOf(excess, 'more character')}` : literal;
}

/** @type {(printer: Printer, value: any) => string} */
function showPrimitive(printer, value) {
  if (typeof value === 'string') return showString(printer, value);
  if (typeof value === 'number') return printer.paint(numberText(value, printer.numericSeparator), 'number');
  if (typeof value === 'boolean') return printer.paint(value ? 'true' : 'false', 'boolean');
  if (typeof value === 'bigint') return printer.paint(bigintText(value, printer.numericSeparator), 'bigint');
  return printer.paint(String(value), value === null ? 'null' : typeof value);
}

/**
 * Programs show the same few names over and over.
 * @type {Map<string, string>}
 */
const keyTexts = new Map();

/** @param {string} key */
function keyText(key) {
  let text = keyTexts.get(key);
  if (text !== undefined) return text;
  if (key === '__proto__') text = "['__proto__']";
  else text = IDENTIFIER.test(key) ? key : quote(key);
  if (keyTexts.size === MAX_CACHED_KEYS) keyTexts.clear();
  if (key.length <= MAX_CACHED_KEY_LENGTH) keyTexts.set(key, text);
  return text;
}

/** @type {(printer: Printer, key: string | symbol, enumerable: boolean) => string} */
function showKey(printer, key, enumerable) {
  let text;
  if (typeof key === 'symbol') {
    text = printer.paint(escapeText(key.toString()), 'symbol');
  } else {
    text = keyText(key);
    if (printer.painting && key !== '__proto__') text = printer.paint(text, text === key ? 'name' : 'string');
  }
  return enumerable ? text : `[${text}]`;
}

module.exports = { bigintText, countOf, groupInteger, numberText, showKey, showPrimitive };
