// CompressionStream and DecompressionStream.
'use strict';

const { defineError, ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { Transform } = require('internal/streams/transform');
const { isSharedArrayBuffer } = require('internal/util/types');
const { defineCodecStream } = require('internal/webstreams/codec_stream');
const { asAbortIfCutShort, readableToWeb, writableToWeb } = require('internal/webstreams/to_web');

const FORMATS = new Map([
  ['brotli', ['createBrotliCompress', 'createBrotliDecompress']],
  ['deflate', ['createDeflate', 'createInflate']],
  ['deflate-raw', ['createDeflateRaw', 'createInflateRaw']],
  ['gzip', ['createGzip', 'createGunzip']],
]);

const unknownFormat = defineError(
  'ERR_INVALID_ARG_VALUE',
  TypeError,
  (type, format) =>
    `Failed to construct '${type}': 1st argument '${format}' is not a valid enum value of type CompressionFormat.`,
);

/** @type {(format: unknown, type: string) => string[]} */
function factoriesOf(format, type) {
  const name = `${format}`;
  if (!FORMATS.has(name)) throw unknownFormat(type, name);
  return FORMATS.get(name);
}

/** @param {any} chunk */
function refuseShared(chunk) {
  if (isSharedArrayBuffer(ArrayBuffer.isView(chunk) ? chunk.buffer : chunk)) {
    throw ERR_INVALID_ARG_TYPE('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
  }
}

/** @param {any} error the standard reports bad data as a TypeError */
function translate(error) {
  if (typeof error.errno !== 'number' || error.syscall !== undefined) return asAbortIfCutShort(error);
  return Object.assign(new TypeError(error.message, { cause: error }), { code: error.code });
}

/** @param {unknown} codec */
const pairOf = (codec) => ({
  readable: readableToWeb(codec, undefined, translate),
  writable: writableToWeb(codec, translate, refuseShared),
});

class CompressionStream {
  /** @param {unknown} format */
  constructor(format) {
    const [factory] = factoriesOf(format, 'CompressionStream');
    initCompression(this, pairOf(require('zlib')[factory]()));
  }
}

class DecompressionStream {
  /** @param {unknown} format */
  constructor(format) {
    const [, factory] = factoriesOf(format, 'DecompressionStream');
    const codec = require('zlib')[factory]({ rejectGarbageAfterEnd: true });
    // Closing waits for the last step, which is the one to find that the data was cut short.
    codec._final = Transform.prototype._final;
    initDecompression(this, pairOf(codec));
  }
}

const initCompression = defineCodecStream(CompressionStream);
const initDecompression = defineCodecStream(DecompressionStream);

module.exports = { CompressionStream, DecompressionStream };
