// TextEncoderStream and TextDecoderStream.
'use strict';

const { TextDecoder, TextEncoder } = require('internal/encoding/text');
const { defineCodecStream } = require('internal/webstreams/codec_stream');
const { TransformStream } = require('internal/webstreams/transform');
const { ERR_INVALID_ARG_TYPE } = require('internal/errors');

const MORE_TO_COME = Object.freeze({ stream: true });

/** @type {(controller: any, output: { length: number }) => void} */
function emit(controller, output) {
  if (output.length > 0) controller.enqueue(output);
}

class TextEncoderStream {
  constructor() {
    const encoder = new TextEncoder();
    // The first half of a surrogate pair waits for the next chunk.
    let carried = '';
    const pair = new TransformStream({
      /** @param {unknown} chunk @param {unknown} controller */
      transform(chunk, controller) {
        const text = `${carried}${chunk}`;
        carried = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.slice(-1) : '';
        emit(controller, encoder.encode(carried ? text.slice(0, -1) : text));
      },
      flush: (/** @type {unknown} */ controller) => emit(controller, encoder.encode(carried)),
    });
    initEncoder(this, pair, encoder);
  }
}

class TextDecoderStream {
  /** @param {string} [encoding] @param {any} [options] */
  constructor(encoding = 'utf-8', options = undefined) {
    const decoder = new TextDecoder(encoding, options);
    const pair = new TransformStream({
      /** @param {any} chunk @param {unknown} controller */
      transform(chunk, controller) {
        if (chunk === undefined) throw ERR_INVALID_ARG_TYPE('chunk', ['ArrayBuffer', 'ArrayBufferView'], chunk);
        emit(controller, decoder.decode(chunk, MORE_TO_COME));
      },
      flush: (/** @type {unknown} */ controller) => emit(controller, decoder.decode()),
    });
    initDecoder(this, pair, decoder);
  }
}

const initEncoder = defineCodecStream(TextEncoderStream, ['encoding']);
const initDecoder = defineCodecStream(TextDecoderStream, ['encoding', 'fatal', 'ignoreBOM']);

module.exports = { TextDecoderStream, TextEncoderStream };
