// node:querystring. Programs may replace `escape` and `unescape`, so the rest calls them through the exports.
'use strict';

const { Buffer } = require('buffer');
const { isShortWord, percentDecodeBytes } = require('internal/url/percent');

const DEFAULT_MAX_KEYS = 1000;

/** @param {any} value */
function escapeText(value) {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  if (isShortWord(text)) return text;
  if (text.isWellFormed()) return encodeURIComponent(text);
  // A surrogate pairs with whatever follows it, and fails only at the end.
  const paired = text.replace(/[\ud800-\udfff].?/gs, (pair) => {
    if (pair.length < 2) throw require('internal/url/errors').ERR_INVALID_URI();
    return String.fromCharCode(0xd800 | (pair.charCodeAt(0) & 0x3ff), 0xdc00 | (pair.charCodeAt(1) & 0x3ff));
  });
  return encodeURIComponent(paired);
}

/** @type {(text: string, decodeSpaces?: boolean) => Buffer} */
function unescapeBuffer(text, decodeSpaces) {
  return percentDecodeBytes(Buffer.from(decodeSpaces ? text.replaceAll('+', ' ') : text, 'latin1'));
}

/** @type {(text: string, decodeSpaces?: boolean) => string} */
function unescapeText(text, decodeSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return api.unescapeBuffer(text, decodeSpaces).toString();
  }
}

/** @param {unknown} value */
function primitiveText(value) {
  if (typeof value === 'string') return value;
  return Number.isFinite(value) || typeof value === 'bigint' || typeof value === 'boolean' ? `${value}` : '';
}

/** @type {(fields?: any, separator?: string, assigner?: string, options?: any) => string} */
function stringify(fields, separator, assigner, options) {
  if (typeof fields !== 'object' || fields === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : api.escape;
  const between = separator || '&';
  let text = '';
  for (const key of Object.keys(fields)) {
    const opening = `${encode(key)}${assigner || '='}`;
    const given = fields[key];
    const isList = Array.isArray(given);
    for (let i = 0; i < (isList ? given.length : 1); i++) {
      text += `${text === '' ? '' : between}${opening}${encode(primitiveText(isList ? given[i] : given))}`;
    }
  }
  return text;
}

/** @param {string} text */
function decodeBuiltIn(text) {
  if (isShortWord(text)) return text;
  const spaced = text.includes('+') ? text.replaceAll('+', ' ') : text;
  return spaced.includes('%') && /%[\da-f]{2}/i.test(spaced) ? unescapeText(spaced) : spaced;
}

/** @type {(decode: (text: string) => string) => (text: string) => string} */
const forgiving = (decode) => (text) => {
  if (text === '') return text;
  const escaped = text.replaceAll('+', '%20');
  try {
    return decode(escaped);
  } catch {
    return api.unescape(escaped, true);
  }
};

/** @type {(text?: unknown, separator?: any, assigner?: any, options?: any) => Record<string, any>} */
function parse(text, separator, assigner, options) {
  const fields = Object.create(null);
  if (typeof text !== 'string') return fields;
  const custom = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : api.unescape;
  const decode = custom === unescapeText ? decodeBuiltIn : forgiving(custom);
  const between = separator ? String(separator) : '&';
  const equals = assigner ? String(assigner) : '=';
  const maxKeys = typeof options?.maxKeys === 'number' ? options.maxKeys : DEFAULT_MAX_KEYS;
  let room = maxKeys > 0 ? maxKeys : Infinity;
  for (let start = 0, end = 0; start < text.length && room !== 0; start = end + between.length, room--) {
    end = between === '' ? -1 : text.indexOf(between, start);
    if (end < 0) end = text.length;
    if (end === start) continue;
    const pair = text.slice(start, end);
    const cut = pair.indexOf(equals);
    const key = decode(cut < 0 ? pair : pair.slice(0, cut));
    const value = cut < 0 ? '' : decode(pair.slice(cut + equals.length));
    const earlier = fields[key];
    if (earlier === undefined) fields[key] = value;
    else if (Array.isArray(earlier)) earlier.push(value);
    else fields[key] = [earlier, value];
  }
  return fields;
}

const api = {
  unescapeBuffer,
  unescape: unescapeText,
  escape: escapeText,
  stringify,
  encode: stringify,
  parse,
  decode: parse,
};

module.exports = api;
