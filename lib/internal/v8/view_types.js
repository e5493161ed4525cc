// The views that the default serializer writes by itself, in the order that numbers them in its format.
'use strict';

const { Buffer } = require('buffer');

/** @param {string} elements */
const arraysOf = (elements) => elements.split(' ').map((element) => globalThis[`${element}Array`]);

const VIEW_TYPES = [
  ...arraysOf('Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64'),
  DataView,
  Buffer,
  ...arraysOf('BigInt64 BigUint64 Float16'),
];

module.exports = { VIEW_TYPES };
