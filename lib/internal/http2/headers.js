// Headers on their way to and from Go. Outgoing ones are first copied to a flat list of names and values.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { validateHeaderName } = require('internal/http/fields');
const { words } = require('internal/http2/constants');
const errors = require('internal/http2/errors');

const sensitiveHeaders = Symbol('sensitiveHeaders');

/** @typedef {any[] & { [sensitiveHeaders]?: string[] }} HeaderList */
/** @typedef {{ text: string, count: number }} PackedHeaders what parseFields reads in internal/binding/http2 */

const singleValued = new Set(
  words(`
    :status :method :authority :scheme :path :protocol access-control-allow-credentials access-control-max-age
    access-control-request-method age authorization content-encoding content-language content-length content-location
    content-md5 content-range content-type date dnt etag expires from host if-match if-modified-since if-none-match
    if-range if-unmodified-since last-modified location max-forwards proxy-authorization range referer retry-after tk
    upgrade-insecure-requests user-agent x-content-type-options`),
);
const connectionSpecific = new Set(
  words('connection http2-settings keep-alive proxy-connection transfer-encoding upgrade'),
);

/** The pseudo-headers that each kind of block may hold. */
const Pseudo = {
  REQUEST: new Set(words(':status :method :authority :scheme :path :protocol')),
  RESPONSE: new Set([':status']),
  /** @type {Set<string>} */
  NONE: new Set(),
};

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string | string[]} [expected]
 */
function validateOptionalObject(value, name, expected = 'Object') {
  if (value === undefined || (typeof value === 'object' && value !== null && !Array.isArray(value))) return;
  throw ERR_INVALID_ARG_TYPE(name, expected, value);
}

/**
 * @param {any} headers an object, or undefined
 * @param {boolean} [allowList]
 * @returns {HeaderList}
 */
function toList(headers, allowList = false) {
  /** @type {HeaderList} */
  let list = [];
  if (allowList && Array.isArray(headers)) {
    list = headers.slice();
  } else {
    validateOptionalObject(headers, 'headers', allowList ? ['Object', 'Array'] : 'Object');
    if (headers === undefined) return list;
    for (const name of Object.keys(headers)) list.push(name, headers[name]);
  }
  const sensitive = headers[sensitiveHeaders];
  if (sensitive === undefined) return list;
  if (!Array.isArray(sensitive)) throw ERR_INVALID_ARG_VALUE('headers[http2.neverIndex]', sensitive);
  list[sensitiveHeaders] = sensitive;
  return list;
}

/**
 * The index of a header's value in a list, or -1.
 * @type {(list: HeaderList, lowerName: string) => number}
 */
function indexOfValue(list, lowerName) {
  for (let at = 0; at < list.length; at += 2) {
    const name = list[at];
    if (name === lowerName || (name.length === lowerName.length && name.toLowerCase() === lowerName)) return at + 1;
  }
  return -1;
}

/** @type {(list: HeaderList, lowerName: string) => any} */
function valueIn(list, lowerName) {
  const at = indexOfValue(list, lowerName);
  return at < 0 ? undefined : list[at];
}

/** @type {(list: HeaderList, lowerName: string, value: unknown) => void} */
function putIn(list, lowerName, value) {
  const at = indexOfValue(list, lowerName);
  if (at < 0) list.push(lowerName, value);
  else list[at] = value;
}

/**
 * What sentHeaders shows.
 * @param {HeaderList} list
 */
function listToObject(list) {
  /** @type {Record<string | symbol, any>} */
  const headers = { __proto__: null };
  for (let at = 0; at < list.length; at += 2) {
    const name = list[at];
    headers[name] = name in headers ? [headers[name], list[at + 1]].flat() : list[at + 1];
  }
  if (list[sensitiveHeaders]) headers[sensitiveHeaders] = list[sensitiveHeaders];
  return headers;
}

/** What is known of a name that has passed its checks. */
class Name {
  /** The number of the last block that held it. */
  seenIn = 0;

  /** @param {string} lower */
  constructor(lower) {
    this.lower = lower;
    this.prefix = `${lower}\0`;
    this.isPseudo = lower.startsWith(':');
    this.isSingle = singleValued.has(lower);
    this.isForbidden = connectionSpecific.has(lower);
    if (!this.isPseudo) validateHeaderName(lower);
  }
}

const MAX_KNOWN_NAMES = 2000;
/** @type {Map<string, Name>} */
const knownNames = new Map();
let blocksPacked = 0;

/** @param {string} spelling */
function learnName(spelling) {
  const lower = spelling.toLowerCase();
  const name = knownNames.get(lower) ?? new Name(lower);
  if (knownNames.size >= MAX_KNOWN_NAMES) knownNames.clear();
  knownNames.set(lower, name).set(spelling, name);
  return name;
}

/**
 * @param {HeaderList} list
 * @param {Set<string>} allowedPseudo
 * @param {boolean} strict whether a single-valued field may not repeat
 * @returns {PackedHeaders}
 */
function pack(list, allowedPseudo, strict) {
  const sensitive = list[sensitiveHeaders]?.map((name) => name.toLowerCase());
  const block = ++blocksPacked;
  let pseudo = '';
  let ordinary = '';
  let count = 0;
  for (let at = 0; at < list.length; at += 2) {
    const value = list[at + 1];
    const valueCount = Array.isArray(value) ? value.length : 1;
    if (value === undefined || valueCount === 0 || list[at] === '') continue;
    const name = knownNames.get(list[at]) ?? learnName(list[at]);
    const { lower } = name;
    if (strict && name.isSingle && (valueCount > 1 || name.seenIn === block)) throw errors.HEADER_SINGLE_VALUE(lower);
    name.seenIn = block;
    if (name.isPseudo && !allowedPseudo.has(lower)) throw errors.INVALID_PSEUDOHEADER(lower);
    if (name.isForbidden || (lower === 'te' && String(value) !== 'trailers')) {
      throw errors.INVALID_CONNECTION_HEADERS(lower);
    }
    const prefix = sensitive?.includes(lower) ? `\x01${name.prefix}` : name.prefix;
    const text = Array.isArray(value) ? value.map((one) => `${prefix}${one}\0`).join('') : `${prefix}${value}\0`;
    if (name.isPseudo) pseudo += text;
    else ordinary += text;
    count += valueCount;
  }
  return { text: pseudo + ordinary, count };
}

/**
 * The object that a program sees for received headers.
 * @param {string[]} raw
 * @param {string[]} [sensitive]
 */
function unpack(raw, sensitive = []) {
  /** @type {Record<string | symbol, any>} */
  const headers = { __proto__: null };
  for (let at = 0; at < raw.length; at += 2) {
    const name = raw[at];
    const value = raw[at + 1];
    const earlier = headers[name];
    if (earlier === undefined)
      headers[name] = name === ':status' ? Number(value) : name === 'set-cookie' ? [value] : value;
    else if (name === 'set-cookie') earlier.push(value);
    else if (!singleValued.has(name)) headers[name] = `${earlier}${name === 'cookie' ? '; ' : ', '}${value}`;
  }
  headers[sensitiveHeaders] = sensitive;
  return headers;
}

module.exports = {
  connectionSpecific,
  indexOfValue,
  listToObject,
  Pseudo,
  pack,
  putIn,
  sensitiveHeaders,
  toList,
  unpack,
  validateOptionalObject,
  valueIn,
};
