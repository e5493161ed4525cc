// The object that an incoming message's field lines become.
'use strict';

const { parseFields } = require('internal/http/fields');

const MAX_HEADERS_COUNT = 1000;

/**
 * @param {any} headers
 * @param {import('internal/http/fields').FieldName} field
 * @param {string} value
 * @param {boolean} joinsAll whether a repeat of a singular field is kept too
 */
function addField(headers, { key, singular }, value, joinsAll) {
  const earlier = headers[key];
  if (key === 'set-cookie') {
    if (earlier === undefined) headers[key] = [value];
    else earlier.push(value);
  } else if (typeof earlier !== 'string') {
    headers[key] = value;
  } else if (!singular || joinsAll) {
    headers[key] = `${earlier}${key === 'cookie' ? ';' : ','} ${value}`;
  }
}

/** @type {(text: string, joinsAll: boolean) => any} */
function buildHeaders(text, joinsAll) {
  const list = parseFields(text);
  const end = Math.min(list.length, 2 * MAX_HEADERS_COUNT);
  const headers = {};
  for (let i = 0; i < end; i += 2) addField(headers, list[i], list[i + 1], joinsAll);
  return headers;
}

// A peer often sends the same lines with each message, and copying an object costs far less than building it.
const PLACES = 16;
const MAX_REMEMBERED_SIZE = 4096;
/** @type {{ text: string, headers: object | undefined }[]} by the length of the text */
const recent = Array.from({ length: PLACES }, () => ({ text: '', headers: undefined }));

/** @type {(text: string, joinsAll: boolean) => object} */
function headersOf(text, joinsAll) {
  if (joinsAll || text.length > MAX_REMEMBERED_SIZE) return buildHeaders(text, joinsAll);
  const seen = recent[text.length % PLACES];
  const repeats = text === seen.text;
  if (repeats && seen.headers !== undefined) return { ...seen.headers };
  const headers = buildHeaders(text, false);
  seen.text = text;
  // Copies would share the array of cookies.
  seen.headers = repeats && headers['set-cookie'] === undefined ? { ...headers } : undefined;
  return headers;
}

module.exports = { MAX_HEADERS_COUNT, addField, headersOf };
