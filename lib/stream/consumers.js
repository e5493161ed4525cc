// node:stream/consumers: all of a stream or async iterable as one value.
'use strict';

const { Buffer } = require('buffer');
const { isAnyArrayBuffer } = require('internal/util/types');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} stream */
async function blob(stream) {
  return new (require('buffer').Blob)(await Array.fromAsync(stream));
}

/** @param {any} chunk */
function bytesOf(chunk) {
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  return isAnyArrayBuffer(chunk) ? new Uint8Array(chunk) : Buffer.from(`${chunk}`);
}

/** @param {Source} stream */
async function bytes(stream) {
  const parts = await Array.fromAsync(stream, bytesOf);
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** @param {Source} stream */
const arrayBuffer = async (stream) => (await bytes(stream)).buffer;

/** @param {Source} stream */
const buffer = async (stream) => Buffer.from(await arrayBuffer(stream));

/** @param {Source} stream */
async function text(stream) {
  const decoder = new (require('internal/encoding/text').TextDecoder)();
  let result = '';
  for await (const chunk of stream)
    result += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return result + decoder.decode();
}

/** @param {Source} stream */
const json = async (stream) => JSON.parse(await text(stream));

module.exports = { arrayBuffer, blob, buffer, bytes, json, text };
