// Blob: immutable bytes, held as pieces that slices and larger blobs share.
'use strict';

const { MAX_LENGTH } = require('internal/buffer/class');
const { bytesOf, isAnyArrayBuffer } = require('internal/buffer/fast');
const { TextDecoder, encodeUtf8 } = require('internal/encoding/text');
const {
  ERR_BUFFER_TOO_LARGE,
  ERR_INVALID_ARG_VALUE,
  ERR_INVALID_STATE_TYPE,
  ERR_INVALID_THIS,
  defineError,
} = require('internal/errors');
const { isObject } = require('internal/validators');
const { kClone } = require('internal/web/cloning');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/** @typedef {(start: number, end: number) => Promise<Uint8Array>} Read */
/** @typedef {Uint8Array | Deferred} Piece */
/** @typedef {{ pieces: Piece[], size: number, type: string }} Contents */

const ERR_NOT_CONVERTIBLE = defineError('ERR_INVALID_ARG_TYPE', TypeError, (/** @type {string} */ text) => text);

const READ_SIZE = 65536;

/** Bytes that are read when they are wanted. It slices as a typed array does. */
class Deferred {
  /**
   * @param {Read} read
   * @param {number} start
   * @param {number} length
   */
  constructor(read, start, length) {
    this.read = read;
    this.start = start;
    this.length = length;
  }

  /** @type {(start: number, end: number) => Deferred} */
  subarray(start, end) {
    return new Deferred(this.read, this.start + start, Math.min(end, this.length) - start);
  }

  load() {
    return this.read(this.start, this.start + this.length);
  }
}

/** @param {unknown} type */
function mediaType(type) {
  const text = `${type}`;
  return /[^ -~]/.test(text) ? '' : text.toLowerCase();
}

/** @type {(parts: any, options: any) => Contents} */
function gather(parts, options) {
  if (!isObject(parts) || typeof parts[Symbol.iterator] !== 'function') {
    throw ERR_NOT_CONVERTIBLE('Value cannot be converted to sequence.');
  }
  const isBytes = (/** @type {unknown} */ part) => ArrayBuffer.isView(part) || isAnyArrayBuffer(part);
  const sources = Array.from(parts, (part) => (isObject(part) && (isBlob(part) || isBytes(part)) ? part : `${part}`));
  if (options !== undefined && options !== null && !isObject(options)) {
    const received = require('internal/errors/describe').describeReceived(options);
    throw ERR_NOT_CONVERTIBLE(`The "options" argument must be a dictionary. Received ${received}`);
  }
  const { endings: givenEndings = 'transparent' } = options ?? {};
  const endings = `${givenEndings}`;
  if (endings !== 'transparent' && endings !== 'native') throw ERR_INVALID_ARG_VALUE('options.endings', endings);
  const { type = '' } = options ?? {};

  const pieces = sources.flatMap((source) => {
    if (typeof source === 'string') return encodeUtf8(endings === 'native' ? source.replace(/\r\n?/g, '\n') : source);
    return isBlob(source) ? contentsOf(source).pieces : new Uint8Array(bytesOf(source));
  });
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (size > MAX_LENGTH) throw ERR_BUFFER_TOO_LARGE(MAX_LENGTH);
  return { pieces: pieces.filter((piece) => piece.length > 0), size, type: mediaType(type) };
}

/**
 * A position in a slice: rounded to even, counted from the end if negative, and clamped.
 * @type {(given: any, size: number) => number}
 */
function position(given, size) {
  const exact = +given || 0;
  const whole = Math.abs(exact % 1) === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  return whole < 0 ? Math.max(size + whole, 0) : Math.min(whole, size);
}

/** @param {unknown} blob */
async function readAll(blob) {
  const { pieces, size } = contentsOf(blob);
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece instanceof Deferred ? await piece.load() : piece, at);
    at += piece.length;
  }
  return bytes;
}

/**
 * @param {Piece[]} pieces
 * @returns {Generator<Uint8Array | Promise<Uint8Array>, void>}
 */
function* chunksOf(pieces) {
  for (const piece of pieces) {
    if (!(piece instanceof Deferred)) yield piece.slice();
    else
      for (let at = 0; at === 0 || at < piece.length; at += READ_SIZE) yield piece.subarray(at, at + READ_SIZE).load();
  }
}

/** @param {unknown} blob */
function streamOf(blob) {
  const chunks = chunksOf(contentsOf(blob).pieces);
  /** @param {any} controller */
  function pull(controller) {
    const chunk = chunks.next().value;
    if (chunk instanceof Promise)
      return chunk.then((bytes) => (bytes.length > 0 ? controller.enqueue(bytes) : pull(controller)));
    if (chunk) return controller.enqueue(chunk);
    controller.close();
    return controller.byobRequest?.respond(0);
  }
  return new (require('stream/web').ReadableStream)({ type: 'bytes', pull });
}

/** @type {(value: unknown) => boolean} */
let isBlob;
/** @type {(blob: unknown) => Contents} */
let contentsOf;
/** @type {<T extends Blob>(blob: T, contents: Contents) => T} */
let withContents;

class Blob {
  #contents;

  static {
    isBlob = (/** @type {any} */ value) => typeof value === 'object' && value !== null && #contents in value;
    contentsOf = (/** @type {any} */ blob) => {
      if (!isBlob(blob)) throw ERR_INVALID_THIS('Blob');
      return blob.#contents;
    };
    withContents = (blob, contents) => {
      blob.#contents = contents;
      return blob;
    };
  }

  /**
   * @param {any} [parts]
   * @param {any} [options]
   */
  constructor(parts = [], options = undefined) {
    this.#contents = gather(parts, options);
  }

  get type() {
    return contentsOf(this).type;
  }

  get size() {
    return contentsOf(this).size;
  }

  /** @type {(start?: any, end?: any, type?: unknown) => Blob} */
  slice(start = 0, end = Infinity, type = '') {
    const whole = contentsOf(this);
    let from = position(start, whole.size);
    let to = Math.max(from, position(end, whole.size));
    const size = to - from;
    const pieces = [];
    for (const piece of size > 0 ? whole.pieces : []) {
      if (to <= 0) break;
      if (from < piece.length) pieces.push(piece.subarray(Math.max(from, 0), to));
      from -= piece.length;
      to -= piece.length;
    }
    return reviveBlob({ pieces, size, type: mediaType(type) });
  }

  async arrayBuffer() {
    return (await readAll(this)).buffer;
  }

  async text() {
    const { pieces } = contentsOf(this);
    return new TextDecoder().decode(
      pieces.length === 1 && ArrayBuffer.isView(pieces[0]) ? pieces[0] : await readAll(this),
    );
  }

  bytes() {
    return readAll(this);
  }

  stream() {
    return streamOf(this);
  }

  textStream() {
    return streamOf(this).pipeThrough(new (require('stream/web').TextDecoderStream)());
  }

  /** @type {(depth: number, options: any) => unknown} */
  [kInspect](depth, options) {
    return depth < 0 ? '[Blob]' : inspectAs('Blob', { size: this.size, type: this.type }, depth, options);
  }

  /** @returns {import('internal/web/cloning').Packed} */
  [kClone]() {
    const { pieces, size, type } = contentsOf(this);
    const copies = pieces.map((piece) => {
      if (piece instanceof Deferred) throw ERR_INVALID_STATE_TYPE('File-backed Blobs are not cloneable');
      // A view is cloned with all of its buffer.
      return piece.length < piece.buffer.byteLength ? piece.slice() : piece;
    });
    return { module: 'internal/web/blob', revive: 'reviveBlob', data: { pieces: copies, size, type } };
  }
}

defineInterface(Blob);

/** @param {Contents} contents */
const reviveBlob = (contents) => withContents(new Blob(), contents);

/**
 * A Blob that reads its bytes on demand.
 * @type {(size: number, read: Read, type: string) => Blob}
 */
const blobFromSource = (size, read, type) => reviveBlob({ pieces: [new Deferred(read, 0, size)], size, type });

module.exports = { Blob, blobFromSource, isBlob, reviveBlob, withContents };
