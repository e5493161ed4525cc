// Lists of application protocols: arrays, or the wire's form, in which each name follows a byte for its length.
'use strict';

const { Buffer } = require('buffer');
const { ERR_OUT_OF_RANGE } = require('internal/errors');

const MAX_NAME = 255;

/** @type {(name: string, index: number) => Buffer} */
function encodeName(name, index) {
  const length = Buffer.byteLength(name);
  if (length > MAX_NAME) {
    const subject = `The byte length of the protocol at index ${index} exceeds the maximum length.`;
    throw Object.assign(ERR_OUT_OF_RANGE('', '', length), {
      message: `${subject} It must be <= ${MAX_NAME}. Received ${length}`,
    });
  }
  const entry = Buffer.allocUnsafe(1 + length);
  entry[0] = length;
  entry.set(Buffer.from(name), 1);
  return entry;
}

/**
 * Stores the wire's form in `out.ALPNProtocols`.
 * @param {any} protocols
 * @param {{ ALPNProtocols?: Buffer }} out
 */
function convertALPNProtocols(protocols, out) {
  if (Array.isArray(protocols)) {
    out.ALPNProtocols = Buffer.concat(protocols.map(encodeName));
  } else if (ArrayBuffer.isView(protocols)) {
    out.ALPNProtocols = Buffer.from(new Uint8Array(protocols.buffer, protocols.byteOffset, protocols.byteLength));
  }
}

/** @param {Buffer | undefined} encoded */
function splitProtocols(encoded) {
  const names = [];
  for (let at = 0; at < encoded?.length; at += 1 + encoded[at]) {
    names.push(encoded.subarray(at + 1, at + 1 + encoded[at]));
  }
  return names;
}

module.exports = { convertALPNProtocols, splitProtocols };
