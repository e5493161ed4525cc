// Reads messages that a server compressed with permessage-deflate (RFC 7692).
'use strict';

const { Buffer } = require('buffer');
const zlib = require('zlib');
const { MAX_MESSAGE_SIZE, Status, violation } = require('internal/websocket/frames');

const WINDOW_SIZE = 32 * 1024;
const OMITTED_TAIL = Uint8Array.of(0, 0, 0xff, 0xff);

class Inflater {
  /** The end of the earlier messages, which the next may refer to. */
  #window = Buffer.alloc(0);
  #remembers;

  /** @param {string} extensions as the server accepted them */
  constructor(extensions) {
    this.#remembers = !extensions.includes('server_no_context_takeover');
  }

  /** @param {Buffer} payload */
  inflate(payload) {
    let message;
    try {
      message = zlib.inflateRawSync(Buffer.concat([payload, OMITTED_TAIL]), {
        dictionary: this.#window.length > 0 ? this.#window : undefined,
        finishFlush: zlib.constants.Z_SYNC_FLUSH,
        maxOutputLength: MAX_MESSAGE_SIZE,
      });
    } catch (error) {
      throw violation(error.code === 'ERR_BUFFER_TOO_LARGE' ? Status.TOO_BIG : Status.BAD_DATA, error.message);
    }
    if (this.#remembers) {
      this.#window = Buffer.concat([this.#window, message.subarray(-WINDOW_SIZE)]).subarray(-WINDOW_SIZE);
    }
    return message;
  }
}

module.exports = { Inflater };
