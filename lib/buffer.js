// node:buffer. It is in the start-up snapshot, so its rarely used parts load on first use.
'use strict';

const { Buffer, MAX_LENGTH } = require('internal/buffer/class');
const { FastBuffer } = require('internal/buffer/fast');
const { MAX_STRING_LENGTH, toHex } = require('internal/buffer/radix');
const { defineLazyExports } = require('internal/lazy');
const { validateNumber } = require('internal/validators');

let inspectMaxBytes = 50;

/**
 * @this {any}
 * @param {number} _depth
 * @param {any} [options]
 */
function inspect(_depth, options) {
  const shown = Math.min(Math.floor(inspectMaxBytes), this.length);
  const hidden = this.length - shown;
  let text = shown > 0 ? toHex(this, 0, shown).match(/../g).join(' ') : '';
  if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;
  const extras = options ? require('internal/buffer/extras').describeExtras(this, options) : '';
  if (extras !== '') text += this.length > 0 ? `, ${extras}` : extras;
  return `<${this.constructor?.name || 'Buffer'} ${text}>`;
}

/** @this {any} */
function toJSON() {
  const data = new Array(this.length);
  for (let i = 0; i < data.length; i++) data[i] = this[i];
  return { type: 'Buffer', data };
}

Object.assign(
  Buffer.prototype,
  require('internal/buffer/numbers'),
  require('internal/buffer/strings'),
  require('internal/buffer/ranges').methods,
  require('internal/buffer/search'),
  { inspect, toJSON, [Symbol.for('nodejs.util.inspect.custom')]: inspect },
);
for (const [alias, name] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Buffer.prototype, alias, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this[name] : undefined;
    },
  });
}

hooks.wrapBuffer = (/** @type {ArrayBuffer} */ memory) => new FastBuffer(memory);

/** @type {{ Buffer: any, [name: string]: any }} */
const api = { Buffer, kMaxLength: MAX_LENGTH, kStringMaxLength: MAX_STRING_LENGTH };
Object.defineProperties(api, {
  constants: { value: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }), enumerable: true },
  INSPECT_MAX_BYTES: {
    enumerable: true,
    configurable: true,
    get: () => inspectMaxBytes,
    set(limit) {
      validateNumber(limit, 'INSPECT_MAX_BYTES', 0);
      inspectMaxBytes = limit;
    },
  },
});
defineLazyExports(api, 'internal/buffer/analysis', ['isUtf8', 'isAscii', 'isLatin1']);
defineLazyExports(api, 'internal/buffer/transcode', ['transcode', 'atob', 'btoa']);
defineLazyExports(api, 'internal/web/blob', ['Blob']);
defineLazyExports(api, 'internal/web/file', ['File']);
defineLazyExports(api, 'internal/url/object_urls', ['resolveObjectURL']);

module.exports = api;
