// v8.Deserializer and v8.deserialize.
'use strict';

const { Buffer } = require('buffer');
const { ERR_CONSTRUCT_CALL_REQUIRED, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { VIEW_TYPES } = require('internal/v8/view_types');

const natives = native('deserializer');
const kReader = Symbol('reader');

/**
 * @template T
 * @param {T | undefined} result
 * @param {string} step
 */
function orFail(result, step) {
  if (result === undefined) throw new Error(`${step}() failed`);
  return result;
}

/** @param {ArrayBufferView} buffer */
function Deserializer(buffer) {
  if (!new.target) throw ERR_CONSTRUCT_CALL_REQUIRED('Deserializer');
  if (!ArrayBuffer.isView(buffer)) throw ERR_INVALID_ARG_TYPE('buffer', ['TypedArray', 'DataView'], buffer);
  Object.defineProperty(this, kReader, { value: natives.create(buffer) });
  this.buffer = buffer;
}

Object.assign(Deserializer.prototype, {
  readHeader() {
    return natives.header(this[kReader]);
  },

  getWireFormatVersion() {
    return natives.version(this[kReader]);
  },

  readValue() {
    return natives.value(this[kReader], this);
  },

  /** @type {(id: number, arrayBuffer: ArrayBufferLike) => void} */
  transferArrayBuffer(id, arrayBuffer) {
    natives.transfer(this[kReader], id >>> 0, arrayBuffer);
  },

  readUint32() {
    return orFail(natives.integer(this[kReader]), 'ReadUint32')[1];
  },

  readUint64() {
    return orFail(natives.integer(this[kReader]), 'ReadUint64');
  },

  readDouble() {
    return orFail(natives.float64(this[kReader]), 'ReadDouble');
  },

  /**
   * @this {any}
   * @param {number} length
   */
  readRawBytes(length) {
    const offset = orFail(natives.skip(this[kReader], +length), 'ReadRawBytes');
    return Buffer.from(this.buffer.buffer, this.buffer.byteOffset + offset, length);
  },
});

class DefaultDeserializer extends /** @type {any} */ (Deserializer) {
  _readHostObject() {
    const View = orFail(VIEW_TYPES[this.readUint32()], 'ReadHostObject');
    const bytes = this.readRawBytes(this.readUint32());
    if (View === Buffer) return bytes;
    const width = View.BYTES_PER_ELEMENT ?? 1;
    const aligned = bytes.byteOffset % width === 0 ? bytes : new Uint8Array(bytes);
    return new View(aligned.buffer, aligned.byteOffset, aligned.length / width);
  }
}

/** @param {ArrayBufferView} buffer */
function deserialize(buffer) {
  const deserializer = new /** @type {any} */ (DefaultDeserializer)(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = { DefaultDeserializer, Deserializer, deserialize };
