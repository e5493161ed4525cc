// The responses to data: and blob: URLs.
'use strict';

const { Buffer } = require('buffer');
const { Body } = require('internal/fetch/body');
const { toHeaderList } = require('internal/fetch/headers');
const { ResponseState } = require('internal/fetch/response');
const { fieldName } = require('internal/http/fields');

/** @param {string} text */
function toMimeType(text) {
  try {
    return `${new (require('util').MIMEType)(text.startsWith(';') ? `text/plain${text}` : text)}`;
  } catch {
    return 'text/plain;charset=US-ASCII';
  }
}

/** @param {any} url */
function readData(url) {
  const [, label, content] = /^data:([^,]*),(.*)$/s.exec(url.withoutFragment) ?? [];
  if (content === undefined) throw new Error('failed to fetch the data URL');
  const [, type, isBase64] = /^(.*?)(; *base64)?$/is.exec(label.trim());
  const text = content.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const bytes = Buffer.from(isBase64 ? require('buffer').atob(text) : text, 'latin1');
  return new ResponseState(200, 'OK', toHeaderList({ 'content-type': toMimeType(type) }), new Body(bytes));
}

/** @param {import('internal/fetch/request').RequestState} request */
function readBlob({ url, method, headers }) {
  const whole =
    method === 'GET' && !/\?./.test(url.withoutFragment) && require('buffer').resolveObjectURL(url.withoutFragment);
  if (!whole) throw new Error('invalid method');
  const describe = (/** @type {any} */ blob) =>
    toHeaderList({ 'content-length': blob.size, 'content-type': whole.type });
  if (!headers.has('range')) return new ResponseState(200, 'OK', describe(whole), new Body(whole));
  const [, from, to] = /^bytes\s*=\s*(\d*)\s*-\s*(\d*)$/.exec(headers.get('range')) ?? [];
  const first = from ? Number(from) : Math.max(whole.size - Number(to), 0);
  const last = from && to ? Math.min(Number(to), whole.size - 1) : whole.size - 1;
  if (!(first <= last)) throw new Error('invalid range');
  const part = whole.slice(first, last + 1);
  const state = new ResponseState(206, 'Partial Content', describe(part), new Body(part));
  state.headers.append(fieldName('content-range'), `bytes ${first}-${last}/${whole.size}`);
  return state;
}

/** @param {import('internal/fetch/request').RequestState} request */
function respondLocally(request) {
  if (request.url.protocol === 'data:') return readData(request.url);
  if (request.url.protocol === 'blob:') return readBlob(request);
  throw new Error('unknown scheme');
}

module.exports = { respondLocally };
