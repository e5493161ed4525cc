// The modes of AES, and ChaCha20-Poly1305.
'use strict';

const { findCipher, takesIv } = require('internal/crypto/cipher_table');
const { dataError, operationError, operationFailed } = require('internal/webcrypto/errors');
const idl = require('internal/webcrypto/idl');
const { none } = require('internal/webcrypto/registry');
const { bySize } = require('internal/webcrypto/work');

/** @typedef {import('./registry').Algorithm} Algorithm */
/** @typedef {import('./idl').Converter} Converter */

/**
 * Every mode's parameters are read into this form.
 * @typedef {{ iv: Uint8Array, additionalData?: Uint8Array, tagSize?: number, counterBits?: number }} Mode
 */

const AES_LENGTHS = [128, 192, 256];
const WRAPPING = ['wrapKey', 'unwrapKey'];
const ENCRYPTING = ['encrypt', 'decrypt', ...WRAPPING];

/** @type {(read: Converter, shape: (parameters: any) => Mode) => Converter} */
const mode = (read, shape) => (value, prefix, subject) => shape(read(value, prefix, subject));

/** @type {(bytes: Uint8Array, member: string, length: number) => Uint8Array} */
function exactly(bytes, member, length) {
  if (bytes.length !== length) throw operationError(`algorithm.${member} must contain exactly ${length} bytes`);
  return bytes;
}

const cbc = mode(idl.dictionary('AesCbcParams', { iv: idl.bytes }), ({ iv }) => ({ iv: exactly(iv, 'iv', 16) }));

const ctr = mode(idl.dictionary('AesCtrParams', { counter: idl.bytes, length: idl.octet }), ({ counter, length }) => {
  const iv = exactly(counter, 'counter', 16);
  if (length < 1 || length > 128) throw operationError('AES-CTR algorithm.length must be between 1 and 128');
  return { iv, counterBits: length };
});

const aeadParameters = idl.dictionary(
  'AeadParams',
  { iv: idl.bytes },
  { additionalData: idl.bytes, tagLength: idl.octet },
);

/** @type {(name: string, tagLengths: number[]) => Converter} */
const aead = (name, tagLengths) =>
  mode(aeadParameters, ({ iv, additionalData, tagLength = 128 }) => {
    if (!tagLengths.includes(tagLength)) throw operationError(`${tagLength} is not a valid ${name} tag length`);
    return { iv: name.startsWith('AES') ? iv : exactly(iv, 'iv', 12), additionalData, tagSize: tagLength / 8 };
  });

/** @type {(cipherName: (keyBits: number) => string) => Algorithm['crypt']} */
const crypter =
  (cipherName) =>
  (parameters, { material: { secret } }, data, decrypt) => {
    const { iv, additionalData, tagSize = 0, counterBits = 128 } = parameters;
    const cipher = findCipher(cipherName(secret.length * 8));
    const fits = data.length <= 16 * 2 ** counterBits && (!decrypt || data.length >= tagSize);
    if (!fits || !(cipher.mode === 'gcm' || takesIv(cipher, iv.length))) throw operationFailed();
    const args = [cipher.index, decrypt, secret, iv, additionalData, data, tagSize, counterBits];
    return bySize(data.length + (additionalData?.length ?? 0), { op: 'cryptWhole', args });
  };

/** @type {(suffix: string, operations: Record<string, Converter>) => Algorithm} */
const aes = (suffix, operations) => ({
  name: `AES-${suffix}`,
  usages: { secret: suffix === 'KW' ? WRAPPING : ENCRYPTING },
  rawFormats: { ...(suffix !== 'OCB' && { raw: 'raw-secret' }), 'raw-secret': 'raw-secret' },
  parameters: {
    generateKey: idl.dictionary('AesKeyGenParams', { length: idl.uint16 }),
    keyLength: idl.dictionary('AesDerivedKeyParams', { length: idl.uint16 }),
    importKey: none,
    ...operations,
  },
  describe({ name }, { secret }) {
    if (!AES_LENGTHS.includes(secret.length * 8)) throw dataError('Invalid key length');
    return { name, length: secret.length * 8 };
  },
  jwkAlgorithm: ({ length }) => `A${length}${suffix}`,
  keyLength({ length }) {
    if (!AES_LENGTHS.includes(length)) throw operationError('AES key length must be 128, 192, or 256 bits');
    return length;
  },
  crypt: crypter((bits) => `aes-${bits}-${suffix === 'KW' ? 'wrap' : suffix.toLowerCase()}`),
});

/** @param {Converter} read */
const bothWays = (read) => ({ encrypt: read, decrypt: read });

const keyWrap = () => ({ iv: new Uint8Array(8).fill(0xa6) });

/** @type {Algorithm} */
const chacha = {
  name: 'ChaCha20-Poly1305',
  usages: { secret: ENCRYPTING },
  rawFormats: { 'raw-secret': 'raw-secret' },
  parameters: { generateKey: none, keyLength: none, importKey: none, ...bothWays(aead('ChaCha20-Poly1305', [128])) },
  describe({ name }, { secret }) {
    if (secret.length !== 32) throw dataError('Invalid key length');
    return { name };
  },
  jwkAlgorithm: () => 'C20P',
  keyLength: () => 256,
  crypt: crypter(() => 'chacha20-poly1305'),
};

module.exports = {
  algorithms: [
    aes('CBC', bothWays(cbc)),
    aes('CTR', bothWays(ctr)),
    aes('GCM', bothWays(aead('AES-GCM', [32, 64, 96, 104, 112, 120, 128]))),
    aes('OCB', bothWays(aead('AES-OCB', [64, 96, 128]))),
    aes('KW', { wrapKey: keyWrap, unwrapKey: keyWrap }),
    chacha,
  ],
};
