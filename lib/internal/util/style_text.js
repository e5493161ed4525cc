// util.styleText: wraps text in colour codes, if the stream that it is for shows them.
'use strict';

const { ERR_INVALID_ARG_TYPE, ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { shouldColorize } = require('internal/util/colors');
const { theme } = require('internal/util/inspect/theme');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('internal/validators');

const DEFAULT_FOREGROUND = 39;
const NORMAL_INTENSITY = 22;

/** @type {(format: any) => [on: number | string, off: number]} */
function codesOf(format) {
  if (typeof format === 'string' && format.startsWith('#')) {
    const channels =
      /^#(?:[\da-f]{3}){1,2}$/i.test(format) && format.slice(1).match(format.length === 4 ? /./g : /../g);
    if (!channels) throw ERR_INVALID_ARG_VALUE('format', format, 'must be a valid hex color (#RGB or #RRGGBB)');
    const levels = channels.map((hex) => Number.parseInt(hex.padEnd(2, hex), 16));
    return [`38;2;${levels.join(';')}`, DEFAULT_FOREGROUND];
  }
  const codes = typeof format === 'string' ? theme.colors[format] : undefined;
  if (codes === undefined) validateOneOf(format, 'format', Object.getOwnPropertyNames(theme.colors));
  return codes;
}

/** @param {any} stream */
function validateStream(stream) {
  if (['write', 'pipe', 'getReader', 'getWriter'].some((method) => typeof stream?.[method] === 'function')) return;
  throw ERR_INVALID_ARG_TYPE('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
}

/**
 * Turns a style back on wherever nested text ends it.
 * @type {(text: string, on: string, off: string, isIntensity: boolean) => string}
 */
function resume(text, on, off, isIntensity) {
  // Bold and dim can hold together, so the inner one must still be ended.
  const replacement = isIntensity ? off + on : on;
  return text.replaceAll(off, (_, at) => (at + off.length < text.length ? replacement : off));
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{ validateStream?: boolean, stream?: any }} [options]
 */
function styleText(format, text, options = {}) {
  validateString(text, 'text');
  validateObject(options, 'options');
  const { validateStream: checksStream = true } = options;
  validateBoolean(checksStream, 'options.validateStream');
  const stream = checksStream && (options.stream ?? process.stdout);
  if (checksStream) validateStream(stream);
  const styles = (Array.isArray(format) ? format : [format]).filter((name) => name !== 'none').map(codesOf);
  if (checksStream && !shouldColorize(stream)) return text;

  let [opening, body, closing] = ['', text, ''];
  for (const [onCode, offCode] of styles) {
    const [on, off] = [`\x1b[${onCode}m`, `\x1b[${offCode}m`];
    if (body.includes(off)) body = resume(body, on, off, offCode === NORMAL_INTENSITY);
    opening += on;
    closing = off + closing;
  }
  return opening + body + closing;
}

module.exports = { styleText };
