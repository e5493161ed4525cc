'use strict';

const assert = require('node:assert');
const crypto = require('node:crypto');
const { promisify } = require('node:util');
const { test } = require('../support');
const answers = require('./fixtures/node_answers.json');
const { fixture, hex, ramp } = require('./shared');

const { createPrivateKey, createPublicKey, generateKeyPairSync } = crypto;
const message = Buffer.from('message');

test("Node's signatures verify, and altered ones do not", () => {
  for (const { key, hash, options, signature } of answers.signatures) {
    const publicKey = { key: Buffer.from(key, 'base64'), format: 'der', type: 'spki', ...options };
    const bytes = Buffer.from(signature, 'base64');
    assert.strictEqual(crypto.verify(hash, message, publicKey, bytes), true);
    assert.strictEqual(crypto.verify(hash, Buffer.from('other'), publicKey, bytes), false);
    assert.strictEqual(crypto.verify(hash, message, publicKey, Buffer.concat([bytes, Buffer.of(0)])), false);
  }
});

test('each type of key survives its formats, and signs', async () => {
  const specs = [
    ['rsa', { modulusLength: 1024, publicExponent: 3 }],
    ['rsa-pss', { modulusLength: 1025, hashAlgorithm: 'sha256', mgf1HashAlgorithm: 'sha1', saltLength: 0 }],
    ['dsa', { modulusLength: 1024 }],
    ['ec', { namedCurve: 'P-384' }],
    ['ec', { namedCurve: 'secp256k1' }],
    ['ed25519'],
    ['ed448'],
    ['ml-dsa-44'],
    ['slh-dsa-sha2-128f'],
  ];
  for (const [type, options] of specs) {
    const { publicKey, privateKey } = await promisify(crypto.generateKeyPair)(type, options);
    const encodings = [
      { format: 'der', type: 'pkcs8' },
      { format: 'pem', type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'é' },
    ];
    if (type !== 'dsa' && type !== 'rsa-pss') encodings.push({ format: 'jwk' });
    for (const encoding of encodings) {
      const input = { ...encoding, key: privateKey.export(encoding) };
      assert.ok(createPrivateKey(input).equals(privateKey), type);
      assert.ok(createPublicKey(input).equals(publicKey), type);
    }
    const signature = await promisify(crypto.sign)(null, message, structuredClone(privateKey));
    assert.ok(crypto.verify(null, message, publicKey.export({ format: 'pem', type: 'spki' }), signature), type);
  }
});

test('a public key derived from a private one gives nothing away', () => {
  const publicKey = createPublicKey(fixture('ec.pem'));
  assert.deepStrictEqual(Object.keys(structuredClone(publicKey).export({ format: 'jwk' })), ['kty', 'x', 'y', 'crv']);
  assert.throws(() => crypto.sign(null, message, publicKey), { code: 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE' });
  assert.strictEqual(createPrivateKey(fixture('ec.pem')).type, 'private');
});

test('encrypted keys need their passphrase', () => {
  for (const name of ['ec_encrypted.pem', 'ec_pkcs8_encrypted.pem']) {
    const key = fixture(name);
    assert.ok(createPrivateKey({ key, passphrase: 'secret' }).equals(createPrivateKey(fixture('ec.pem'))));
    assert.throws(() => createPrivateKey({ key, passphrase: 'wrong' }), { code: 'ERR_OSSL_BAD_DECRYPT' });
    assert.throws(() => createPrivateKey(key), { code: 'ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED' });
  }
});

test('PEM may have a byte order mark and CRLF', () => {
  const saved = `\ufeff${fixture('rsa.pem').toString().replaceAll('\n', '\r\n')}`;
  assert.ok(createPrivateKey(saved).equals(createPrivateKey(fixture('rsa.pem'))));
});

test('RSA encrypts with each padding, and hides bad PKCS #1 padding', () => {
  const key = fixture('rsa.pem');
  for (const [padding, data] of [
    [1, message],
    [3, ramp(128)],
    [4, message],
  ]) {
    assert.deepStrictEqual(crypto.privateDecrypt({ key, padding }, crypto.publicEncrypt({ key, padding }, data)), data);
  }
  assert.deepStrictEqual(crypto.publicDecrypt(key, crypto.privateEncrypt(key, message)), message);
  assert.strictEqual(hex(crypto.privateDecrypt({ key, padding: 1 }, Buffer.alloc(128, 1))), answers.substitute);
});

test('both sides agree on a secret', () => {
  for (const spec of [['x25519'], ['x448'], ['ec', { namedCurve: 'secp224r1' }], ['dh', { group: 'modp5' }]]) {
    const [a, b] = [generateKeyPairSync(...spec), generateKeyPairSync(...spec)];
    assert.deepStrictEqual(
      crypto.diffieHellman({ ...a, publicKey: b.publicKey }),
      crypto.diffieHellman({ ...b, publicKey: a.publicKey }),
    );
  }
  for (const [a, b] of [
    [0, 1].map(() => crypto.createECDH('secp256k1')),
    [0, 1].map(() => crypto.getDiffieHellman('modp2')),
  ]) {
    const [first, second] = [a.generateKeys(), b.generateKeys(undefined, 'compressed')];
    assert.deepStrictEqual(a.computeSecret(second), b.computeSecret(first));
    assert.throws(() => a.computeSecret(Buffer.of(1)), /not valid|too small/);
  }
  for (const type of ['ml-kem-768', 'x25519']) {
    const { publicKey, privateKey } = generateKeyPairSync(type);
    const { sharedKey, ciphertext } = crypto.encapsulate(publicKey);
    assert.deepStrictEqual(crypto.decapsulate(privateKey, ciphertext), sharedKey);
  }
  assert.strictEqual(crypto.hash('sha256', crypto.getDiffieHellman('modp14').getPrime()), answers.modp14);
});
