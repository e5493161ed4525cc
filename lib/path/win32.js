// node:path/win32: Windows paths, handled on any system.
'use strict';

const { assemble, baseName, collapse, extension, folderEnd, split } = require('internal/path/segments');
const { validateString } = require('internal/validators');

const BACKSLASH = 0x5c;

const drive = /^[a-z]:/i;
const share = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)/;
const absolute = /^(?:[a-z]:)?[\\/]/i;
const reservedPrefix = /^(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9\xb9\xb2\xb3]):/i;

/** @param {string} path */
const backslashed = (path) => path.replaceAll('/', '\\');

/** @param {string} path */
const driveLength = (path) => (drive.test(path) ? 2 : 0);

/**
 * Splits off the drive, share or device namespace.
 * @param {string} given
 * @returns {{ device: string, rest: string, rooted: boolean }}
 */
function splitDevice(given) {
  const path = backslashed(given);
  const [prefix, server, name] = share.exec(path) ?? [];
  if (server === '.' || server === '?') return { device: path.slice(0, 3), rest: path.slice(4), rooted: true };
  if (prefix) return { device: `\\\\${server}\\${name}`, rest: path.slice(prefix.length), rooted: true };
  const length = driveLength(path);
  return { device: path.slice(0, length), rest: path.slice(length), rooted: path[length] === '\\' };
}

/** @param {string} path */
function rootLength(path) {
  const length = share.exec(path)?.[0].length ?? driveLength(path);
  return path[length] === '\\' || path[length] === '/' ? length + 1 : length;
}

/** @param {string} device */
function workingFolder(device) {
  if (device === '') return process.cwd();
  const folder = process.env[`=${device}`] || process.cwd();
  const elsewhere = folder[2] === '\\' && folder.slice(0, 2).toLowerCase() !== device.toLowerCase();
  return elsewhere ? `${device}\\` : folder;
}

/** @param {string[]} paths */
function resolve(...paths) {
  let device = '';
  let tail = '';
  let rooted = false;
  for (let i = paths.length - 1; i >= -1 && !(rooted && device); i--) {
    if (i >= 0) validateString(paths[i], `paths[${i}]`);
    const part = splitDevice(i < 0 ? workingFolder(device) : paths[i]);
    if (device && part.device && part.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= part.device;
    if (rooted) continue;
    tail = `${part.rest}\\${tail}`;
    rooted = part.rooted;
  }
  return `${device}${rooted ? '\\' : ''}${collapse(tail, '\\', rooted)}` || '.';
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  let { device, rest, rooted } = splitDevice(path);
  const reserved = device.length === 3 || (device === '' && !rooted) ? reservedPrefix.exec(rest)?.[0] : undefined;
  if (reserved) {
    device = device ? `\\\\?\\${reserved}` : reserved;
    rest = rest.slice(reserved.length);
  }
  let tail = collapse(rest, '\\', rooted) || (rooted ? '' : '.');
  if (tail !== '' && /[\\/]$/.test(path)) tail += '\\';
  if (rooted) return `${device}\\${tail}`;
  // A relative path must not come out as one that Windows would take for a drive or a device.
  const passesForDevice = reserved || (device === '' && (drive.test(tail) || /:(?:[\\/]|$)/.test(path)));
  return `${passesForDevice ? '.\\' : ''}${device}${tail}`;
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return absolute.test(path);
}

/** @param {string[]} paths */
function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  const given = paths.filter(Boolean);
  let joined = given.join('\\');
  // Only a first part that names a server may make the result a share.
  if (!/^[\\/]{2}[^\\/]/.test(given[0])) joined = joined.replace(/^[\\/]{2,}/, '\\');
  return joined.split('\\').some((segment) => reservedPrefix.test(segment)) ? backslashed(joined) : normalize(joined);
}

/** @type {(a: string, b: string) => boolean} */
const sameName = (a, b) => a.toLowerCase() === b.toLowerCase();

/** @type {(from: string, to: string) => string} */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const target = resolve(to);
  const [origin, goal] = [resolve(from), target].map((path) => path.split('\\').filter(Boolean));
  if (origin.length > 0 && goal.length > 0 && !sameName(origin[0], goal[0])) return target;
  let shared = 0;
  while (shared < origin.length && shared < goal.length && sameName(origin[shared], goal[shared])) shared++;
  return new Array(origin.length - shared).fill('..').concat(goal.slice(shared)).join('\\');
}

/** @param {string} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const full = resolve(path);
  if (full.length <= 2) return path;
  if (/^\\\\[^?.]/.test(full)) return `\\\\?\\UNC${full.slice(1)}`;
  return /^[a-z]:\\/i.test(full) ? `\\\\?\\${full}` : full;
}

/** @param {string} path */
function dirname(path) {
  validateString(path, 'path');
  return path.slice(0, folderEnd(path, rootLength(path), BACKSLASH)) || '.';
}

/** @type {(path: string, suffix?: string) => string} */
function basename(path, suffix) {
  if (suffix !== undefined) validateString(suffix, 'suffix');
  validateString(path, 'path');
  return baseName(path, driveLength(path), BACKSLASH, suffix);
}

/** @param {string} path */
function extname(path) {
  validateString(path, 'path');
  return extension(path, driveLength(path), BACKSLASH);
}

/** @param {Partial<import('internal/path/segments').Parsed>} parts */
function format(parts) {
  return assemble(parts, '\\');
}

/** @param {string} path */
function parse(path) {
  validateString(path, 'path');
  return split(path, rootLength(path), BACKSLASH);
}

/** @type {(path: string, pattern: string) => boolean} */
function matchesGlob(path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return require('internal/fs/glob_match').matchesGlob(path, pattern, true);
}

/** @type {Record<string, any>} */
const win32 = { resolve, normalize, isAbsolute, join, relative, toNamespacedPath, dirname, basename, extname };
Object.assign(win32, { format, parse, matchesGlob, sep: '\\', delimiter: ';', win32, posix: require('path') });
win32._makeLong = toNamespacedPath;

module.exports = win32;
