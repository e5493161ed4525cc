// v8.Serializer and v8.serialize.
'use strict';

const { Buffer } = require('buffer');
const { ERR_CONSTRUCT_CALL_REQUIRED, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { VIEW_TYPES } = require('internal/v8/view_types');

const natives = native('serializer');
const kWriter = Symbol('writer');

function Serializer() {
  if (!new.target) throw ERR_CONSTRUCT_CALL_REQUIRED('Serializer');
  Object.defineProperty(this, kWriter, { value: natives.create() });
}

Object.assign(Serializer.prototype, {
  _getDataCloneError: Error,

  writeHeader() {
    natives.header(this[kWriter]);
  },

  /** @param {unknown} value */
  writeValue(value) {
    return natives.value(this[kWriter], this, value);
  },

  releaseBuffer() {
    return natives.release(this[kWriter]);
  },

  /** @type {(id: number, arrayBuffer: ArrayBuffer) => void} */
  transferArrayBuffer(id, arrayBuffer) {
    natives.transfer(this[kWriter], id >>> 0, arrayBuffer);
  },

  /** @param {number} value */
  writeUint32(value) {
    natives.integer(this[kWriter], 0, value >>> 0);
  },

  /** @type {(high: number, low: number) => void} */
  writeUint64(high, low) {
    natives.integer(this[kWriter], high >>> 0, low >>> 0);
  },

  /** @param {number} value */
  writeDouble(value) {
    natives.float64(this[kWriter], +value);
  },

  /** @param {ArrayBufferView} source */
  writeRawBytes(source) {
    if (!ArrayBuffer.isView(source)) throw ERR_INVALID_ARG_TYPE('source', ['TypedArray', 'DataView'], source);
    natives.bytes(this[kWriter], source);
  },

  /** @param {boolean} asHosts */
  _setTreatArrayBufferViewsAsHostObjects(asHosts) {
    natives.viewsAsHosts(this[kWriter], Boolean(asHosts));
  },
});

/** Writes only the bytes that a view shows, and keeps a Buffer a Buffer. */
class DefaultSerializer extends /** @type {any} */ (Serializer) {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {any} view */
  _writeHostObject(view) {
    const name = view.constructor === Buffer ? 'Buffer' : view[Symbol.toStringTag];
    const type = ArrayBuffer.isView(view) ? VIEW_TYPES.findIndex((each) => each.name === name) : -1;
    if (type < 0) {
      throw this._getDataCloneError(`Unserializable host object: ${require('internal/util/inspect').inspect(view)}`);
    }
    this.writeUint32(type);
    this.writeUint32(view.byteLength);
    this.writeRawBytes(view);
  }
}

/** @param {unknown} value */
function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

module.exports = { DefaultSerializer, Serializer, serialize };
