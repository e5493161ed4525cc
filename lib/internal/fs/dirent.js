// fs.Dirent, and the listings that entries are read from.
'use strict';

const { bytesOf, decodeName, pathText } = require('internal/fs/arguments');
const constants = require('internal/fs/constants');

const kType = Symbol('type');
const ZERO = 48;
const SLASH = 47;

class Dirent {
  /**
   * @param {any} name
   * @param {number} type
   * @param {any} parentPath
   */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this[kType] = type;
  }
  isDirectory() {
    return this[kType] === constants.UV_DIRENT_DIR;
  }
  isFile() {
    return this[kType] === constants.UV_DIRENT_FILE;
  }
  isBlockDevice() {
    return this[kType] === constants.UV_DIRENT_BLOCK;
  }
  isCharacterDevice() {
    return this[kType] === constants.UV_DIRENT_CHAR;
  }
  isSymbolicLink() {
    return this[kType] === constants.UV_DIRENT_LINK;
  }
  isFIFO() {
    return this[kType] === constants.UV_DIRENT_FIFO;
  }
  isSocket() {
    return this[kType] === constants.UV_DIRENT_SOCKET;
  }
}

/**
 * Splits an op's listing at the NUL that ends each record.
 * @type {(listing: string | Buffer) => any[]}
 */
function records(listing) {
  if (typeof listing === 'string') {
    const parts = listing.split('\0');
    parts.pop();
    return parts;
  }
  const parts = [];
  for (let start = 0, end = 0; start < listing.length; start = end + 1) {
    end = listing.indexOf(0, start);
    parts.push(listing.subarray(start, end));
  }
  return parts;
}

/** @type {(listing: string | Buffer, encoding: string) => any[]} */
function namesFrom(listing, encoding) {
  const names = records(listing);
  return typeof listing === 'string' ? names : names.map((name) => decodeName(name, encoding));
}

/**
 * Joins two paths, as bytes if the folder is.
 * @type {(folder: string | Uint8Array, name: string | Uint8Array) => string | Buffer}
 */
function joinPaths(folder, name) {
  if (typeof folder === 'string') return require('path').join(folder, pathText(name));
  const { Buffer } = require('buffer');
  return Buffer.concat([bytesOf(folder), Buffer.from(folder.at(-1) === SLASH ? '' : '/'), Buffer.from(name)]);
}

/** @type {(listing: string | Buffer, place: { path: any, encoding?: string, recursive?: boolean }) => Dirent[]} */
function direntsFrom(listing, { path, encoding, recursive }) {
  const isText = typeof listing === 'string';
  let lastFolder = '';
  let parentPath = path;
  return records(listing).map((record) => {
    const slash = recursive ? record.lastIndexOf('/') : 0;
    if (slash > 0) {
      const folder = record.slice(1, slash);
      if (folder !== lastFolder) parentPath = joinPaths(path, folder);
      lastFolder = folder;
    }
    const name = decodeName(record.slice(Math.max(slash, 0) + 1), encoding);
    return new Dirent(name, (isText ? record.charCodeAt(0) : record[0]) - ZERO, parentPath);
  });
}

module.exports = { Dirent, direntsFrom, joinPaths, namesFrom };
