// Buffer's methods that read and write numbers.
'use strict';

const { ERR_BUFFER_OUT_OF_BOUNDS, ERR_OUT_OF_RANGE } = require('internal/errors');
const { validateNumber } = require('internal/validators');

// Floats and bigints pass through here.
const scratch = new DataView(new ArrayBuffer(8));

/** @type {(value: any, name: string) => void} */
function requireWhole(value, name) {
  validateNumber(value, name);
  if (Math.floor(value) !== value) throw ERR_OUT_OF_RANGE(name, 'an integer', value);
}

/** @type {(bytes: Uint8Array, offset: any, size: number) => void} */
function checkUnusualOffset(bytes, offset, size) {
  requireWhole(offset, 'offset');
  const last = bytes.length - size;
  if (!(last >= 0)) throw ERR_BUFFER_OUT_OF_BOUNDS();
  if (offset < 0 || offset > last) throw ERR_OUT_OF_RANGE('offset', `>= 0 and <= ${last}`, offset);
}

/** @type {(bytes: Uint8Array, offset: any, size: number) => void} */
function checkOffset(bytes, offset, size) {
  const isPlain = typeof offset === 'number' && (offset | 0) === offset && offset >= 0 && offset + size <= bytes.length;
  if (!isPlain) checkUnusualOffset(bytes, offset, size);
}

/** @param {any} size */
function checkSize(size) {
  requireWhole(size, 'byteLength');
  if (size < 1 || size > 6) throw ERR_OUT_OF_RANGE('byteLength', '>= 1 and <= 6', size);
}

/** @type {(value: number | bigint, size: number, min: number | bigint, max: number | bigint) => Error} */
function valueError(value, size, min, max) {
  if (size <= 4) return ERR_OUT_OF_RANGE('value', `>= ${min} and <= ${max}`, value);
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${size * 8 - (min < 0 ? 1 : 0)}${n}`;
  return ERR_OUT_OF_RANGE('value', `>= ${min < 0 ? `-(${power})` : `0${n}`} and < ${power}`, value);
}

/** @typedef {(bytes: Uint8Array, at: number) => number} Load */
/** @typedef {(bytes: Uint8Array, at: number, value: number) => void} Store */

/** @type {Load} */
const load8 = (bytes, at) => bytes[at];
/** @type {Load} */
const load16LE = (bytes, at) => bytes[at] | (bytes[at + 1] << 8);
/** @type {Load} */
const load16BE = (bytes, at) => (bytes[at] << 8) | bytes[at + 1];
/** @type {Load} */
const load32LE = (bytes, at) => bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
/** @type {Load} */
const load32BE = (bytes, at) => (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];

/** @type {Store} */
function store8(bytes, at, value) {
  bytes[at] = value;
}

/** @type {Store} */
function store16LE(bytes, at, value) {
  bytes[at] = value;
  bytes[at + 1] = value >> 8;
}

/** @type {Store} */
function store16BE(bytes, at, value) {
  bytes[at] = value >> 8;
  bytes[at + 1] = value;
}

/** @type {Store} */
function store32LE(bytes, at, value) {
  store16LE(bytes, at, value);
  store16LE(bytes, at + 2, value >> 16);
}

/** @type {Store} */
function store32BE(bytes, at, value) {
  store16BE(bytes, at, value >> 16);
  store16BE(bytes, at + 2, value);
}

/**
 * Returns the offset, once a number of that size fits there.
 * @type {(bytes: any, offset: any, size: number) => number}
 */
function place(bytes, offset, size) {
  checkOffset(bytes, offset, size);
  return offset;
}

/**
 * Returns the value as a number, once it is in range and fits at the offset.
 * @type {(bytes: any, value: any, offset: any, size: number, min: number, max: number) => number}
 */
function admit(bytes, value, offset, size, min, max) {
  const number = +value;
  if (number < min || number > max) throw valueError(number, size, min, max);
  checkOffset(bytes, offset, size);
  return number;
}

/**
 * Copies 4 or 8 bytes to the scratch space.
 * @type {(bytes: any, offset: any, size: number) => DataView}
 */
function staged(bytes, offset, size) {
  scratch.setInt32(0, load32LE(bytes, place(bytes, offset, size)), true);
  if (size === 8) scratch.setInt32(4, load32LE(bytes, offset + 4), true);
  return scratch;
}

/**
 * Copies 4 or 8 bytes from the scratch space, and returns the offset after them.
 * @type {(bytes: any, offset: any, size: number) => number}
 */
function unstage(bytes, offset, size) {
  store32LE(bytes, place(bytes, offset, size), scratch.getInt32(0, true));
  if (size === 8) store32LE(bytes, offset + 4, scratch.getInt32(4, true));
  return offset + size;
}

/** @type {Record<string, (this: any, ...args: any[]) => unknown>} */
const methods = {};

/** @type {(name: string, method: (this: any, ...args: any[]) => unknown) => void} */
function define(name, method) {
  Object.defineProperty(method, 'name', { value: name });
  methods[name] = method;
  methods[name.replace('UInt', 'Uint')] = method;
}

/** @type {(suffix: string, size: number, load: Load, store: Store) => void} */
function defineIntegers(suffix, size, load, store) {
  const spare = 32 - size * 8;
  const half = 2 ** (size * 8 - 1);
  define(`readUInt${suffix}`, function (offset = 0) {
    return load(this, place(this, offset, size)) >>> 0;
  });
  define(`readInt${suffix}`, function (offset = 0) {
    return (load(this, place(this, offset, size)) << spare) >> spare;
  });
  const writer = (/** @type {number} */ min, /** @type {number} */ max) =>
    function (/** @type {any} */ value, offset = 0) {
      store(this, offset, admit(this, value, offset, size, min, max));
      return offset + size;
    };
  define(`writeUInt${suffix}`, writer(0, half * 2 - 1));
  define(`writeInt${suffix}`, writer(-half, half - 1));
}

/** @type {(type: string, signed: boolean, order: string, little: boolean) => void} */
function defineWideIntegers(type, signed, order, little) {
  define(`read${type}${order}`, function (offset, size) {
    validateNumber(offset, 'offset');
    checkSize(size);
    checkOffset(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) {
      const byte = this[offset + (little ? size - 1 - i : i)];
      value = value * 256 + (signed && i === 0 ? (byte << 24) >> 24 : byte);
    }
    return value;
  });
  define(`write${type}${order}`, function (value, offset, size) {
    checkSize(size);
    const span = 2 ** (size * 8);
    const min = signed ? -span / 2 : 0;
    let rest = Math.trunc(admit(this, value, offset, size, min, min + span - 1));
    for (let i = 0; i < size; i++) {
      this[offset + (little ? i : size - 1 - i)] = rest;
      rest = Math.floor(rest / 256);
    }
    return offset + size;
  });

  const [min, max] = signed ? [-(2n ** 63n), 2n ** 63n - 1n] : [0n, 2n ** 64n - 1n];
  define(`readBig${type}64${order}`, function (offset = 0) {
    const view = staged(this, offset, 8);
    return signed ? view.getBigInt64(0, little) : view.getBigUint64(0, little);
  });
  define(`writeBig${type}64${order}`, function (value, offset = 0) {
    if (value < min || value > max) throw valueError(value, 8, min, max);
    scratch.setBigUint64(0, value & 0xffff_ffff_ffff_ffffn, little);
    return unstage(this, offset, 8);
  });
}

/** @type {(order: string, little: boolean) => void} */
function defineFloats(order, little) {
  define(`readFloat${order}`, function (offset = 0) {
    return staged(this, offset, 4).getFloat32(0, little);
  });
  define(`readDouble${order}`, function (offset = 0) {
    return staged(this, offset, 8).getFloat64(0, little);
  });
  define(`writeFloat${order}`, function (value, offset = 0) {
    scratch.setFloat32(0, value, little);
    return unstage(this, offset, 4);
  });
  define(`writeDouble${order}`, function (value, offset = 0) {
    scratch.setFloat64(0, value, little);
    return unstage(this, offset, 8);
  });
}

defineIntegers('8', 1, load8, store8);
defineIntegers('16LE', 2, load16LE, store16LE);
defineIntegers('16BE', 2, load16BE, store16BE);
defineIntegers('32LE', 4, load32LE, store32LE);
defineIntegers('32BE', 4, load32BE, store32BE);
for (const order of ['LE', 'BE']) {
  defineWideIntegers('UInt', false, order, order === 'LE');
  defineWideIntegers('Int', true, order, order === 'LE');
  defineFloats(order, order === 'LE');
}

module.exports = methods;
