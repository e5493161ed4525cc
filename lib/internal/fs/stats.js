// fs.Stats and its kin, made from the numbers that the stat ops store.
'use strict';

const { ERR_NOT_SUPPORTED } = require('internal/errors');
const { S_IFBLK, S_IFCHR, S_IFDIR, S_IFIFO, S_IFLNK, S_IFMT, S_IFREG, S_IFSOCK } = require('internal/fs/constants');

/** @typedef {{ bytes: Uint8Array, halves: Int32Array, bigint: boolean }} Slate where an op stores a status */

const FIELD_COUNT = 18;
const COUNTS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
// Whole cache lines, since one thread fills a slate while another reads the one before.
const SLATE_SIZE = 192;
const SLATES_AT_ONCE = 32;
const MAX_SPARE_SLATES = 1024;

/** @type {Slate[]} */
const spareSlates = [];

let slateMemory = new ArrayBuffer(0);
let slateMemoryUsed = 0;

/** @returns {Slate} */
function newSlate() {
  if (slateMemoryUsed === slateMemory.byteLength) {
    slateMemory = new ArrayBuffer(SLATE_SIZE * SLATES_AT_ONCE);
    slateMemoryUsed = 0;
  }
  const start = slateMemoryUsed;
  slateMemoryUsed += SLATE_SIZE;
  const halves = new Int32Array(slateMemory, start, 2 * FIELD_COUNT);
  return { bytes: new Uint8Array(slateMemory, start, SLATE_SIZE), halves, bigint: false };
}

/** @type {(bigint: unknown) => Slate} */
function takeSlate(bigint) {
  const slate = spareSlates.pop() ?? newSlate();
  slate.bigint = bigint === true;
  return slate;
}

class StatsBase {
  /** @param {number} type */
  _checkModeProperty(type) {
    return (Number(/** @type {any} */ (this).mode) & S_IFMT) === type;
  }
  isDirectory() {
    return this._checkModeProperty(S_IFDIR);
  }
  isFile() {
    return this._checkModeProperty(S_IFREG);
  }
  isBlockDevice() {
    return this._checkModeProperty(S_IFBLK);
  }
  isCharacterDevice() {
    return this._checkModeProperty(S_IFCHR);
  }
  isSymbolicLink() {
    return this._checkModeProperty(S_IFLNK);
  }
  isFIFO() {
    return this._checkModeProperty(S_IFIFO);
  }
  isSocket() {
    return this._checkModeProperty(S_IFSOCK);
  }
}

// Programs copy a status with for-in, and expect its methods to come along.
for (const name of Object.getOwnPropertyNames(StatsBase.prototype)) {
  if (name !== 'constructor') Object.defineProperty(StatsBase.prototype, name, { enumerable: true });
}

for (const time of TIMES) {
  const milliseconds = `${time}Ms`;
  Object.defineProperty(StatsBase.prototype, time, {
    enumerable: true,
    configurable: true,
    get() {
      const date = new Date(Math.round(Number(this[milliseconds])));
      if (milliseconds in this) this[time] = date;
      return date;
    },
    set(value) {
      Reflect.defineProperty(this, time, { value, enumerable: true, writable: true, configurable: true });
    },
  });
  Object.defineProperty(StatsBase.prototype, `${time}Instant`, {
    configurable: true,
    get() {
      throw ERR_NOT_SUPPORTED('Temporal');
    },
  });
}

/** @param {number[]} values in the order of the properties */
function Stats(...values) {
  require('internal/util/deprecate').warnDeprecated('fs.Stats constructor is deprecated.', 'DEP0180');
  if (this === undefined) return;
  for (const [i, name] of [...COUNTS, ...TIMES.map((time) => `${time}Ms`)].entries()) this[name] = values[i];
}
Object.setPrototypeOf(Stats.prototype, StatsBase.prototype);

class BigIntStats extends StatsBase {
  /** @param {BigInt64Array} fields */
  constructor(fields) {
    super();
    for (const [i, name] of COUNTS.entries()) this[name] = BigInt.asUintN(64, fields[i]);
    const nanoseconds = TIMES.map((_, i) => fields[10 + 2 * i] * 1_000_000_000n + fields[11 + 2 * i]);
    for (const [i, time] of TIMES.entries()) this[`${time}Ms`] = nanoseconds[i] / 1_000_000n;
    for (const [i, time] of TIMES.entries()) this[`${time}Ns`] = nanoseconds[i];
  }
}

/**
 * Reads a field by halves, which makes no bigint.
 * @type {(halves: Int32Array, field: number) => number}
 */
function count(halves, field) {
  const low = halves[2 * field] >>> 0;
  const high = halves[2 * field + 1];
  return high === 0 ? low : (high >>> 0) * 2 ** 32 + low;
}

/** @type {(halves: Int32Array, field: number) => number} */
function instant(halves, field) {
  const seconds = halves[2 * field + 1] * 2 ** 32 + (halves[2 * field] >>> 0);
  return seconds * 1e3 + halves[2 * field + 2] / 1e6;
}

/**
 * Makes a Stats from an op's numbers.
 * @param {Int32Array} halves
 */
function ReadStats(halves) {
  this.dev = count(halves, 0);
  this.mode = count(halves, 1);
  this.nlink = count(halves, 2);
  this.uid = count(halves, 3);
  this.gid = count(halves, 4);
  this.rdev = count(halves, 5);
  this.blksize = count(halves, 6);
  this.ino = count(halves, 7);
  this.size = count(halves, 8);
  this.blocks = count(halves, 9);
  this.atimeMs = instant(halves, 10);
  this.mtimeMs = instant(halves, 12);
  this.ctimeMs = instant(halves, 14);
  this.birthtimeMs = instant(halves, 16);
}
ReadStats.prototype = Stats.prototype;

/**
 * Reads a slate and gives it back.
 * @type {(found: boolean, slate: Slate) => any}
 */
function statsFrom(found, slate) {
  if (spareSlates.length < MAX_SPARE_SLATES) spareSlates.push(slate);
  if (!found) return undefined;
  const { halves } = slate;
  if (slate.bigint) return new BigIntStats(new BigInt64Array(halves.buffer, halves.byteOffset, FIELD_COUNT));
  return new ReadStats(halves);
}

/**
 * The status of a file that is not there.
 * @param {boolean} bigint
 */
function emptyStats(bigint) {
  const slate = takeSlate(bigint);
  slate.halves.fill(0);
  return statsFrom(true, slate);
}

class StatFs {
  /**
   * @param {BigInt64Array} fields
   * @param {boolean} bigint
   */
  constructor(fields, bigint) {
    for (const [i, name] of ['type', 'bsize', 'frsize', 'blocks', 'bfree', 'bavail', 'files', 'ffree'].entries()) {
      const value = BigInt.asUintN(64, fields[i]);
      this[name] = bigint ? value : Number(value);
    }
  }
}

module.exports = { StatFs, Stats, emptyStats, statsFrom, takeSlate };
