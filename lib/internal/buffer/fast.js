// The class behind every Buffer, whose constructor checks nothing, and the brand checks of its arguments.
'use strict';

/** @type {new (source?: any, byteOffset?: number, length?: number) => Buffer} */
const FastBuffer = /** @type {any} */ (
  class Buffer extends Uint8Array {
    /**
     * @param {any} [source]
     * @param {number} [byteOffset]
     * @param {number} [length]
     */
    // biome-ignore lint/complexity/noUselessConstructor: the implicit one spreads its arguments, which is slower
    constructor(source, byteOffset, length) {
      super(source, byteOffset, length);
    }
  }
);

const tagGetter = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get;

/** @type {(value: unknown) => string | undefined} */
const typedArrayName = Function.prototype.call.bind(tagGetter);

/** @type {(value: any) => boolean} */
const isUint8Array = (value) => typedArrayName(value) === 'Uint8Array';

/** @type {(value: any) => boolean} */
const isTypedArray = (value) => typedArrayName(value) !== undefined;

/** @type {(value: any) => boolean} */
const isAnyArrayBuffer = (value) => require('internal/util/types').isAnyArrayBuffer(value);

/**
 * The memory of a view or an ArrayBuffer, as bytes. Detached memory is empty.
 * @param {any} source
 * @returns {Uint8Array}
 */
function bytesOf(source) {
  if (isUint8Array(source)) return source;
  const isView = ArrayBuffer.isView(source);
  if ((isView ? source.buffer : source).byteLength === 0) return new FastBuffer();
  return isView ? new FastBuffer(source.buffer, source.byteOffset, source.byteLength) : new FastBuffer(source);
}

module.exports = { FastBuffer, bytesOf, isAnyArrayBuffer, isTypedArray, isUint8Array };
