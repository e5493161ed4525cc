// Tests of what a value is that hold across realms and whatever its prototype says.
'use strict';

/** @typedef {(value: any) => boolean} Test */

const engine = native('types');
const { isView } = ArrayBuffer;
const tagOfView = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), Symbol.toStringTag).get;

/**
 * The name of a typed array's built-in class, and undefined for any other value.
 * @type {(value: unknown) => string | undefined}
 */
const typedArrayName = Function.prototype.call.bind(tagOfView);

/**
 * The crypto module puts its tests here as it loads. Until then no key exists.
 * @type {{ isKeyObject: Test, isCryptoKey: Test }}
 */
const keyTests = { isKeyObject: () => false, isCryptoKey: () => false };

/** @satisfies {Record<string, Test>} */
const types = {
  isAnyArrayBuffer: engine.isAnyArrayBuffer,
  isArgumentsObject: engine.isArgumentsObject,
  isArrayBuffer: engine.isArrayBuffer,
  isArrayBufferView: /** @type {Test} */ (isView),
  isAsyncFunction: engine.isAsyncFunction,
  isBigInt64Array: (value) => typedArrayName(value) === 'BigInt64Array',
  isBigIntObject: engine.isBigIntObject,
  isBigUint64Array: (value) => typedArrayName(value) === 'BigUint64Array',
  isBooleanObject: engine.isBooleanObject,
  isBoxedPrimitive: engine.isBoxedPrimitive,
  isCryptoKey: (value) => keyTests.isCryptoKey(value),
  isDataView: (value) => isView(value) && typedArrayName(value) === undefined,
  isDate: engine.isDate,
  isExternal: engine.isExternal,
  isFloat16Array: (value) => typedArrayName(value) === 'Float16Array',
  isFloat32Array: (value) => typedArrayName(value) === 'Float32Array',
  isFloat64Array: (value) => typedArrayName(value) === 'Float64Array',
  isGeneratorFunction: engine.isGeneratorFunction,
  isGeneratorObject: engine.isGeneratorObject,
  isInt16Array: (value) => typedArrayName(value) === 'Int16Array',
  isInt32Array: (value) => typedArrayName(value) === 'Int32Array',
  isInt8Array: (value) => typedArrayName(value) === 'Int8Array',
  isKeyObject: (value) => keyTests.isKeyObject(value),
  isMap: engine.isMap,
  isMapIterator: engine.isMapIterator,
  isModuleNamespaceObject: engine.isModuleNamespaceObject,
  isNativeError: engine.isNativeError,
  isNumberObject: engine.isNumberObject,
  isPromise: engine.isPromise,
  isProxy: engine.isProxy,
  isRegExp: engine.isRegExp,
  isSet: engine.isSet,
  isSetIterator: engine.isSetIterator,
  isSharedArrayBuffer: engine.isSharedArrayBuffer,
  isStringObject: engine.isStringObject,
  isSymbolObject: engine.isSymbolObject,
  isTypedArray: (value) => typedArrayName(value) !== undefined,
  isUint16Array: (value) => typedArrayName(value) === 'Uint16Array',
  isUint32Array: (value) => typedArrayName(value) === 'Uint32Array',
  isUint8Array: (value) => typedArrayName(value) === 'Uint8Array',
  isUint8ClampedArray: (value) => typedArrayName(value) === 'Uint8ClampedArray',
  isWeakMap: engine.isWeakMap,
  isWeakSet: engine.isWeakSet,
};

module.exports = { ...types, keyTests, publicTypes: types, typedArrayName };
