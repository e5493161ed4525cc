// The views that the default serializer writes by itself, in the order that numbers them in its format.
'use strict';

const { Buffer } = require('buffer');

/** @type {any[]} */
const VIEW_TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  DataView,
  Buffer,
  BigInt64Array,
  BigUint64Array,
  Float16Array,
];

module.exports = { VIEW_TYPES };
