// What POSIX and Windows paths have in common. `alternate` is the code of the second separator: a backslash on
// Windows, and the slash again elsewhere.
'use strict';

const { validateObject } = require('internal/validators');

const SLASH = 0x2f;
const DOT = 0x2e;

/** @typedef {{ root: string, dir: string, base: string, ext: string, name: string }} Parsed */

/**
 * Drops empty and "." segments, and lets each ".." cancel the one before it.
 * @param {string} path
 * @param {string} separator
 * @param {boolean} rooted whether a ".." with nothing to cancel is dropped
 */
function collapse(path, separator, rooted) {
  const kept = [];
  let ups = 0;
  for (let start = 0, end = 0; start < path.length; start = end + 1) {
    end = path.indexOf(separator, start);
    if (end < 0) end = path.length;
    const size = end - start;
    const dotted = size > 0 && size <= 2 && path.charCodeAt(start) === DOT && path.charCodeAt(end - 1) === DOT;
    if (size > 0 && !dotted) kept.push(path.slice(start, end));
    else if (size === 2 && kept.pop() === undefined && !rooted) ups++;
  }
  let result = '';
  for (let i = -ups; i < kept.length; i++) {
    const segment = i < 0 ? '..' : kept[i];
    result = result === '' ? segment : result + separator + segment;
  }
  return result;
}

/**
 * Where the last segment ends, leaving out the separators after it.
 * @type {(path: string, floor: number, alternate: number) => number}
 */
function lastSegmentEnd(path, floor, alternate) {
  let end = path.length;
  while (end > floor && (path.charCodeAt(end - 1) === SLASH || path.charCodeAt(end - 1) === alternate)) end--;
  return end;
}

/** @type {(path: string, floor: number, end: number, alternate: number) => number} */
function segmentStart(path, floor, end, alternate) {
  let start = end;
  for (; start > floor; start--) {
    const code = path.charCodeAt(start - 1);
    if (code === SLASH || code === alternate) break;
  }
  return start;
}

/**
 * The last segment, without the suffix unless that is all of it.
 * @type {(path: string, floor: number, alternate: number, suffix?: string) => string}
 */
function baseName(path, floor, alternate, suffix) {
  if (suffix === path) return '';
  const end = lastSegmentEnd(path, floor, alternate);
  const base = path.slice(segmentStart(path, floor, end, alternate), end);
  return suffix && base.length > suffix.length && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

/**
 * The last segment from its last dot on. A leading dot, as in ".profile", begins no extension.
 * @type {(path: string, floor: number, alternate: number) => string}
 */
function extension(path, floor, alternate) {
  const end = lastSegmentEnd(path, floor, alternate);
  const start = segmentStart(path, floor, end, alternate);
  let dot = end - 1;
  while (dot > start && path.charCodeAt(dot) !== DOT) dot--;
  if (dot <= start || (end - start === 2 && path.charCodeAt(start) === DOT)) return '';
  return path.slice(dot, end);
}

/**
 * Where the folder part ends: at the separator before the last segment, or with the root.
 * @type {(path: string, rootEnd: number, alternate: number) => number}
 */
function folderEnd(path, rootEnd, alternate) {
  return Math.max(rootEnd, segmentStart(path, rootEnd, lastSegmentEnd(path, rootEnd, alternate), alternate) - 1);
}

/** @type {(path: string, rootEnd: number, alternate: number) => Parsed} */
function split(path, rootEnd, alternate) {
  const base = baseName(path, rootEnd, alternate);
  const ext = extension(base, 0, alternate);
  const dir = path.slice(0, folderEnd(path, rootEnd, alternate));
  return { root: path.slice(0, rootEnd), dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

/** @type {(parts: Partial<Parsed>, separator: string) => string} */
function assemble(parts, separator) {
  validateObject(parts, 'pathObject');
  const { root, dir, ext } = parts;
  const file = parts.base || `${parts.name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  if (!dir || dir === root) return root ? `${root}${file}` : file;
  return `${dir}${separator}${file}`;
}

module.exports = { assemble, baseName, collapse, extension, folderEnd, split };
