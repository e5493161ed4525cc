// node:path, for POSIX paths.
'use strict';

const { defineLazy } = require('internal/lazy');
const { assemble, baseName, collapse, extension, folderEnd, split } = require('internal/path/segments');
const { validateString } = require('internal/validators');

const SLASH = 0x2f;

const abnormal = /\/\/|\/\.\.?(?:\/|$)|^\.\.?(?:\/|$)/;

/**
 * Most paths are normal already, which spares them the walk. Start-up seldom gets as far as compiling the pattern.
 * @param {string} path
 */
const isNormal = (path) => !(path[0] === '.' || path.includes('/.') || path.includes('//')) || !abnormal.test(path);

/** @param {string} path */
const isRooted = (path) => path.length > 0 && path.charCodeAt(0) === SLASH;

/** @param {string} path */
const endsWithSlash = (path) => path.charCodeAt(path.length - 1) === SLASH;

/**
 * Normalizes a path that is not empty.
 * @param {string} path
 * @param {boolean} keepTrailingSlash
 */
function clean(path, keepTrailingSlash) {
  const trailing = endsWithSlash(path);
  if (isNormal(path)) return trailing && !keepTrailingSlash && path.length > 1 ? path.slice(0, -1) : path;
  const rooted = isRooted(path);
  const body = collapse(path, '/', rooted);
  if (body === '' && rooted) return '/';
  return (rooted ? '/' : '') + (body || '.') + (trailing && keepTrailingSlash ? '/' : '');
}

/** @param {string[]} paths */
function resolve(...paths) {
  let joined = '';
  for (let i = paths.length - 1; i >= -1; i--) {
    const path = i < 0 ? process.cwd() : paths[i];
    if (typeof path !== 'string') validateString(path, `paths[${i}]`);
    if (path === '') continue;
    joined = joined === '' ? path : `${path}/${joined}`;
    if (isRooted(path)) break;
  }
  return joined === '' ? '.' : clean(joined, false);
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  return path === '' ? '.' : clean(path, true);
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return isRooted(path);
}

/** @param {string[]} paths */
function join(...paths) {
  let joined = '';
  for (let i = 0; i < paths.length; i++) {
    const path = paths[i];
    validateString(path, 'path');
    if (path !== '') joined = joined === '' ? path : `${joined}/${path}`;
  }
  return joined === '' ? '.' : clean(joined, true);
}

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  if (from === to) return '';
  const origin = resolve(from);
  const target = resolve(to);
  // Where the last folder that both are in ends.
  let shared = 0;
  for (let at = 1; at <= origin.length && at <= target.length; at++) {
    const code = at < origin.length ? origin.charCodeAt(at) : SLASH;
    if (code !== (at < target.length ? target.charCodeAt(at) : SLASH)) break;
    if (code === SLASH) shared = at;
  }
  let way = target.slice(shared + 1);
  for (let at = shared; at < origin.length - 1; at++) {
    if (origin.charCodeAt(at) === SLASH) way = way === '' ? '..' : `../${way}`;
  }
  return way;
}

/** @param {string} path */
function toNamespacedPath(path) {
  return path;
}

/** @param {string} path */
function dirname(path) {
  validateString(path, 'path');
  const rooted = isRooted(path);
  const end = folderEnd(path, 0, SLASH);
  if (end === 0) return rooted ? '/' : '.';
  return rooted && end === 1 ? '//' : path.slice(0, end);
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  validateString(path, 'path');
  return baseName(path, 0, SLASH, suffix);
}

/** @param {string} path */
function extname(path) {
  validateString(path, 'path');
  return extension(path, 0, SLASH);
}

/** @param {Partial<import('internal/path/segments').Parsed>} parts */
function format(parts) {
  return assemble(parts, '/');
}

/** @param {string} path */
function parse(path) {
  validateString(path, 'path');
  return split(path, isRooted(path) ? 1 : 0, SLASH);
}

/** @type {(path: string, pattern: string) => boolean} */
function matchesGlob(path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return require('internal/fs/glob_match').matchesGlob(path, pattern, false);
}

/** @type {any} */
const noneYet = undefined;

const posix = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  matchesGlob,
  sep: '/',
  delimiter: ':',
  win32: noneYet,
  posix: noneYet,
  _makeLong: toNamespacedPath,
};
posix.posix = posix;
defineLazy(posix, 'win32', () => require('path/win32'));

module.exports = posix;
