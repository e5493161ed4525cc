// The application/x-www-form-urlencoded format. A list holds names and values in turn.
'use strict';

const { encodeForm: encode, percentDecode } = require('internal/url/percent');

/**
 * @param {string} text well-formed; a question mark that begins it is skipped
 * @returns {string[]}
 */
function parseForm(text) {
  const list = [];
  const spaced = text.includes('+') ? text.replaceAll('+', ' ') : text;
  const { length } = spaced;
  // Each search runs again only once its last find is behind, so that the whole takes linear time.
  let equals = -1;
  let percent = -1;
  for (let start = spaced.charCodeAt(0) === 0x3f ? 1 : 0, end = 0; start < length; start = end + 1) {
    end = spaced.indexOf('&', start) >>> 0;
    if (end > length) end = length;
    if (end === start) continue;
    if (equals < start) equals = spaced.indexOf('=', start) >>> 0;
    if (percent < start) percent = spaced.indexOf('%', start) >>> 0;
    const name = spaced.slice(start, Math.min(equals, end));
    const value = equals < end ? spaced.slice(equals + 1, end) : '';
    if (percent < end) list.push(percentDecode(name), percentDecode(value));
    else list.push(name, value);
  }
  return list;
}

/** @param {string[]} list */
function serializeForm(list) {
  let text = '';
  for (let i = 0; i < list.length; i += 2) text += `${i > 0 ? '&' : ''}${encode(list[i])}=${encode(list[i + 1])}`;
  return text;
}

module.exports = { parseForm, serializeForm };
