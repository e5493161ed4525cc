// node:stream/web: the WHATWG streams.
'use strict';

const { defineLazyExports } = require('internal/lazy');

const homes = {
  readable: ['ReadableStream', 'ReadableStreamTee'],
  readers: ['ReadableStreamDefaultReader', 'ReadableStreamBYOBReader'],
  controllers: ['ReadableStreamBYOBRequest', 'ReadableByteStreamController', 'ReadableStreamDefaultController'],
  transform: ['TransformStream', 'TransformStreamDefaultController'],
  writable: ['WritableStream', 'WritableStreamDefaultWriter', 'WritableStreamDefaultController'],
  strategies: ['ByteLengthQueuingStrategy', 'CountQueuingStrategy'],
  text: ['TextEncoderStream', 'TextDecoderStream'],
  compression: ['CompressionStream', 'DecompressionStream'],
};

/**
 * @typedef {'ReadableStream' | 'WritableStream' | 'TransformStream' | 'TextDecoderStream'} ClassName
 * @type {Record<ClassName, any> & Record<string, any>}
 */
const web = /** @type {any} */ ({});
for (const [file, names] of Object.entries(homes)) defineLazyExports(web, `internal/webstreams/${file}`, names);

module.exports = web;
