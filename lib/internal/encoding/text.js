// TextEncoder and TextDecoder.
'use strict';

const { utf8 } = require('internal/buffer/codecs');
const { bytesOf, isAnyArrayBuffer, isUint8Array } = require('internal/buffer/fast');
const { decoderFor, encodingName } = require('internal/encoding/decoders');
const { ERR_INVALID_ARG_TYPE, ERR_INVALID_THIS, defineError } = require('internal/errors');
const { validateString } = require('internal/validators');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

const { allocate } = native('bytes');

const ERR_ENCODING_NOT_SUPPORTED = defineError(
  'ERR_ENCODING_NOT_SUPPORTED',
  RangeError,
  (label) => `The "${label}" encoding is not supported`,
);
const ERR_NOT_BYTES = defineError(
  'ERR_INVALID_ARG_TYPE',
  TypeError,
  'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.',
);

// V8 keeps typed arrays up to this size on its own heap, where they cost far less to make.
const ON_HEAP_SIZE = 64;
const NO_BYTES = new Uint8Array(0);
const scratch = new Uint8Array(3 * ON_HEAP_SIZE);

/** @param {any} options */
function checkOptions(options) {
  if (typeof options !== 'object' && typeof options !== 'function') {
    throw ERR_INVALID_ARG_TYPE('options', 'Object', options);
  }
}

/** @param {string} text */
function encodeUtf8(text) {
  // Short text is written before it is measured, which saves a call.
  const size = text.length <= ON_HEAP_SIZE ? utf8.encode(scratch, 0, scratch.length, text) : utf8.size(text);
  if (size > ON_HEAP_SIZE) {
    const bytes = new Uint8Array(allocate(size));
    utf8.encode(bytes, 0, size, text);
    return bytes;
  }
  const bytes = new Uint8Array(size);
  for (let i = 0; i < size; i++) bytes[i] = scratch[i];
  return bytes;
}

class TextEncoder {
  #name() {
    return 'utf-8';
  }

  get encoding() {
    return this.#name();
  }

  /** @param {unknown} [input] */
  encode(input = '') {
    this.#name();
    return encodeUtf8(`${input}`);
  }

  /** @type {(src: string, dest: Uint8Array) => { read: number, written: number }} */
  encodeInto(src, dest) {
    this.#name();
    validateString(src, 'src');
    if (!isUint8Array(dest)) throw ERR_INVALID_ARG_TYPE('dest', 'Uint8Array', dest);
    const written = utf8.encode(dest, 0, dest.length, src);
    // A character takes at most four bytes, so that much room to spare means that all of them fit.
    const whole = written + 4 <= dest.length || written === utf8.size(src);
    return { read: whole ? src.length : binding('encoding').utf16Length(dest.subarray(0, written)), written };
  }

  /** @type {(depth: number, options: any) => unknown} */
  [kInspect](depth, options) {
    const encoding = this.#name();
    return depth < 0 ? this : require('internal/util/inspect').inspect({ encoding }, options);
  }
}

class TextDecoder {
  #name;
  #fatal;
  #ignoreBOM;
  #decode;

  /**
   * @param {unknown} [label]
   * @param {any} [options]
   */
  constructor(label = 'utf-8', options = null) {
    const text = `${label}`;
    checkOptions(options);
    this.#name = encodingName(text);
    if (this.#name === '') throw ERR_ENCODING_NOT_SUPPORTED(text);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
    this.#decode = decoderFor(this.#name, this.#fatal, this.#ignoreBOM);
  }

  /** @type {(value: any) => TextDecoder} */
  static #checked(value) {
    if (typeof value !== 'object' || value === null || !(#name in value)) throw ERR_INVALID_THIS('TextDecoder');
    return value;
  }

  /** @type {(input?: any, options?: any) => string} */
  decode(input = NO_BYTES, options = null) {
    TextDecoder.#checked(this);
    checkOptions(options);
    if (!ArrayBuffer.isView(input) && !isAnyArrayBuffer(input)) throw ERR_NOT_BYTES();
    const last = !options?.stream;
    return this.#decode(bytesOf(input), last);
  }

  get encoding() {
    return TextDecoder.#checked(this).#name;
  }

  get fatal() {
    return TextDecoder.#checked(this).#fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#checked(this).#ignoreBOM;
  }

  /** @type {(depth: number, options: any) => unknown} */
  [kInspect](depth, options) {
    const { encoding, fatal, ignoreBOM } = TextDecoder.#checked(this);
    return depth < 0
      ? '[TextDecoder]'
      : inspectAs(this.constructor.name, { encoding, fatal, ignoreBOM }, depth, options);
  }
}

defineInterface(TextEncoder);
defineInterface(TextDecoder);

module.exports = { TextDecoder, TextEncoder, encodeUtf8 };
