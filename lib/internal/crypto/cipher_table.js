// The ciphers, and the sizes that each takes.
'use strict';

const { ERR_INVALID_ARG_TYPE } = require('internal/errors');
const { validateInt32, validateObject } = require('internal/validators');

/**
 * @typedef {object} CipherInfo
 * @property {number} index
 * @property {string[]} names
 * @property {string} mode
 * @property {number} nid
 * @property {number} keyLength
 * @property {number} ivLength
 * @property {number} blockSize
 * @property {Authentication} [authentication]
 *
 * @typedef {object} Authentication
 * @property {(length: number) => boolean} takesIv
 * @property {(length: number) => boolean} takesTag
 * @property {number} [usualTag]
 */

/** @type {(low: number, high: number) => (length: number) => boolean} */
const between = (low, high) => (length) => length >= low && length <= high;

/** @type {Record<string, Authentication>} */
const AUTHENTICATED = {
  gcm: { takesIv: between(1, 128), takesTag: (length) => [4, 8, 12, 13, 14, 15, 16].includes(length), usualTag: 16 },
  ccm: { takesIv: between(7, 13), takesTag: (length) => between(4, 16)(length) && length % 2 === 0 },
  ocb: { takesIv: between(1, 15), takesTag: between(1, 16) },
  'chacha20-poly1305': { takesIv: between(12, 12), takesTag: between(1, 16), usualTag: 16 },
};

/** @type {Map<string | number, CipherInfo> | undefined} */
let table;

function ciphers() {
  if (table === undefined) {
    table = new Map();
    for (const [index, info] of binding('crypto').ciphers().entries()) {
      const cipher = { ...info, index, authentication: AUTHENTICATED[info.mode] ?? AUTHENTICATED[info.names[0]] };
      for (const key of [info.nid, ...info.names]) table.set(key, cipher);
    }
  }
  return table;
}

/** @param {string | number} name or OpenSSL's number */
const findCipher = (name) =>
  ciphers().get(name) ?? (typeof name === 'string' ? table.get(name.toLowerCase()) : undefined);

/** @type {(cipher: CipherInfo, length: number) => boolean} */
const takesIv = (cipher, length) => cipher.authentication?.takesIv(length) ?? length === cipher.ivLength;

const getCiphers = () => [...ciphers().keys()].filter((key) => typeof key === 'string').sort();

/** @type {(nameOrNid: any, options?: any) => object | undefined} */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === 'number') validateInt32(nameOrNid, 'nameOrNid');
  else if (typeof nameOrNid !== 'string') throw ERR_INVALID_ARG_TYPE('nameOrNid', ['string', 'number'], nameOrNid);
  validateObject(options, 'options');
  const cipher = findCipher(nameOrNid);
  const { keyLength = cipher?.keyLength ?? 0, ivLength = cipher?.ivLength ?? 0 } = options;
  validateInt32(keyLength, 'options.keyLength');
  validateInt32(ivLength, 'options.ivLength');
  if (keyLength !== cipher?.keyLength || !takesIv(cipher, ivLength)) return undefined;
  const { mode, names, nid, blockSize } = cipher;
  return {
    __proto__: null,
    mode,
    name: names[0],
    nid,
    keyLength,
    ...(blockSize && { blockSize }),
    ...(ivLength && { ivLength }),
  };
}

module.exports = { findCipher, getCipherInfo, getCiphers, takesIv };
