// The JavaScript half of op.Poolable.
'use strict';

const { Buffer } = require('buffer');
const { codecs } = require('internal/buffer/codecs');
const { fromText } = require('internal/buffer/pool');

/** @type {(result: Buffer | string) => Buffer} */
const fromPoolable = (result) =>
  typeof result === 'string' ? fromText(result, codecs.latin1, Buffer.poolSize) : result;

module.exports = { fromPoolable };
