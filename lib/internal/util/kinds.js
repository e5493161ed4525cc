// The kinds of object that V8 tells apart, in the order of native_types.cc.
'use strict';

const Kind = Object.freeze({
  Ordinary: 0,
  Array: 1,
  Function: 2,
  Proxy: 3,
  Error: 4,
  Map: 5,
  Set: 6,
  Date: 7,
  RegExp: 8,
  TypedArray: 9,
  DataView: 10,
  ArrayBuffer: 11,
  SharedArrayBuffer: 12,
  Promise: 13,
  WeakMap: 14,
  WeakSet: 15,
  MapIterator: 16,
  SetIterator: 17,
  Arguments: 18,
  Namespace: 19,
  Boxed: 20,
  External: 21,
});

/** @type {(value: unknown) => number} */
const kindOf = native('types').kindOf;

module.exports = { Kind, kindOf };
