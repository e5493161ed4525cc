// Messages in V8's serialisation, each after its length in four bytes, big-endian.
'use strict';

const { Buffer } = require('buffer');
const { DefaultDeserializer } = require('internal/v8/deserializer');
const { DefaultSerializer } = require('internal/v8/serializer');

const LENGTH_SIZE = 4;
const ROOM_FOR_LENGTH = new Uint8Array(new ArrayBuffer(LENGTH_SIZE));
const HOST_VIEW = 0;
const HOST_OBJECT = 1;

class MessageWriter extends DefaultSerializer {
  /** @param {object} object */
  _writeHostObject(object) {
    const isView = ArrayBuffer.isView(object);
    this.writeUint32(isView ? HOST_VIEW : HOST_OBJECT);
    return isView ? super._writeHostObject(object) : this.writeValue({ ...object });
  }
}

class MessageReader extends /** @type {new (bytes: Uint8Array) => Record<string, any>} */ (DefaultDeserializer) {
  _readHostObject() {
    return this.readUint32() === HOST_VIEW ? super._readHostObject() : this.readValue();
  }
}

class AdvancedCodec {
  /** @type {Buffer[]} */
  #chunks = [];
  #size = 0;
  /** The bytes to wait for before joining the chunks. */
  #needed = LENGTH_SIZE;

  /** @param {unknown} message */
  encode(message) {
    const writer = new MessageWriter();
    writer.writeRawBytes(ROOM_FOR_LENGTH);
    writer.writeHeader();
    writer.writeValue(message);
    const frame = writer.releaseBuffer();
    frame.writeUInt32BE(frame.length - LENGTH_SIZE);
    return frame;
  }

  /**
   * Returns the messages that the chunk completes.
   * @param {Buffer} chunk
   * @returns {unknown[]}
   */
  decode(chunk) {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    if (this.#size < this.#needed) return [];
    let rest = this.#chunks.length === 1 ? chunk : Buffer.concat(this.#chunks);
    const messages = [];
    for (;;) {
      this.#needed = LENGTH_SIZE + (rest.length < LENGTH_SIZE ? 0 : rest.readUInt32BE());
      if (rest.length < this.#needed) break;
      const reader = new MessageReader(rest.subarray(LENGTH_SIZE, this.#needed));
      reader.readHeader();
      messages.push(reader.readValue());
      rest = rest.subarray(this.#needed);
    }
    this.#chunks = rest.length === 0 ? [] : [rest];
    this.#size = rest.length;
    return messages;
  }
}

module.exports = AdvancedCodec;
