// Writes an asymmetric key in the encoding that some options ask for.
'use strict';

const { isData, toBytes } = require('internal/crypto/bytes');
const { ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS, ERR_CRYPTO_UNKNOWN_CIPHER } = require('internal/crypto/errors');
const { PRIVATE_STRUCTURES, PUBLIC_STRUCTURES } = require('internal/crypto/key_input');
const { ERR_INVALID_ARG_VALUE } = require('internal/errors');
const { isGiven } = require('internal/validators');

const ops = binding('crypto');

/** @typedef {(material: import('./material').Material) => any} Exporter */

/** @param {string} encoding */
const unencryptable = (encoding) => ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS(`${encoding} does not support encryption.`);

/** @type {(options: any, isPrivate: boolean, path: string) => Exporter} */
function partsExporter({ format, type, cipher, passphrase }, isPrivate, path) {
  const { toJwk, toRaw } = require('internal/crypto/key_parts');
  if (isPrivate && (cipher ?? passphrase) !== undefined) throw unencryptable(format);
  if (format === 'jwk') return toJwk;
  if (isPrivate) return (material) => toRaw(material, format);
  if (![undefined, 'compressed', 'uncompressed'].includes(type)) throw ERR_INVALID_ARG_VALUE(`${path}.type`, type);
  return (material) => toRaw(material, format, type);
}

/**
 * Checks the options at once, so that a mistake does not wait for a key to be generated.
 * @param {any} options
 * @param {string} kind
 * @param {boolean} isPrivate
 * @param {string} path the options' name in errors
 * @returns {Exporter}
 */
function exporterFor(options, kind, isPrivate, path) {
  const { format, type, encoding } = options;
  if (['jwk', ...(isPrivate ? ['raw-private', 'raw-seed'] : ['raw-public'])].includes(format)) {
    return partsExporter(options, isPrivate, path);
  }
  if (format !== 'pem' && format !== 'der') throw ERR_INVALID_ARG_VALUE(`${path}.format`, format);
  if (!(isPrivate ? PRIVATE_STRUCTURES : PUBLIC_STRUCTURES).includes(type))
    throw ERR_INVALID_ARG_VALUE(`${path}.type`, type);
  if (type === 'pkcs1' && kind !== 'rsa')
    throw ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS('pkcs1 can only be used for RSA keys.');
  if (type === 'sec1' && kind !== 'ec') throw ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS('sec1 can only be used for EC keys.');

  const { cipher, passphrase } = isPrivate ? options : /** @type {any} */ ({});
  const isEncrypted = isGiven(cipher) || passphrase !== undefined;
  if (isEncrypted) {
    if (typeof cipher !== 'string') throw ERR_INVALID_ARG_VALUE(`${path}.cipher`, cipher);
    if (format === 'der' && type !== 'pkcs8') throw unencryptable(type);
    if (!isData(passphrase)) throw ERR_INVALID_ARG_VALUE(`${path}.passphrase`, passphrase);
    if (!require('internal/crypto/cipher_table').findCipher(cipher)) throw ERR_CRYPTO_UNKNOWN_CIPHER();
  }
  const secret = isEncrypted ? toBytes(passphrase, 'passphrase', encoding) : null;
  return ({ handle }) => {
    const encoded = ops.keyEncode(handle.id, isPrivate, type, format === 'pem', cipher ?? '', secret);
    return format === 'pem' ? encoded.toString() : encoded;
  };
}

module.exports = { exporterFor };
