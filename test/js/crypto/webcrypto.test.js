'use strict';

const assert = require('node:assert');
const { KeyObject, createCipheriv, hash, verify } = require('node:crypto');
const { test } = require('../support');
const { hex, ramp } = require('./shared');

const { subtle } = crypto;
const SIGNING = ['sign', 'verify'];
const ENCRYPTING = ['encrypt', 'decrypt'];
const RSA = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };

process.removeAllListeners('warning');

test('a digest is of the bytes as they were at the call', async () => {
  for (const size of [3, 100000]) {
    const data = ramp(size);
    const pending = subtle.digest('sha-256', data);
    data.fill(0);
    assert.strictEqual(hex(await pending), hash('sha256', ramp(size)));
  }
});

test('awaiting short jobs lets timers run', async () => {
  let fired = false;
  setTimeout(() => {
    fired = true;
  });
  while (!fired) assert.strictEqual((await subtle.digest('SHA-1', ramp(1))).byteLength, 20);
});

test('secret keys encrypt, and refuse a forgery', async () => {
  for (const name of ['AES-GCM', 'AES-OCB', 'ChaCha20-Poly1305']) {
    const key = await subtle.generateKey({ name, length: 256 }, false, ENCRYPTING);
    const algorithm = { name, iv: ramp(12), additionalData: ramp(5) };
    const sealed = await subtle.encrypt(algorithm, key, ramp(50000));
    assert.strictEqual(hex(await subtle.decrypt(algorithm, structuredClone(key), sealed)), hex(ramp(50000)));
    await assert.rejects(subtle.decrypt({ name, iv: ramp(12) }, key, sealed), { name: 'OperationError' });
    await assert.rejects(subtle.exportKey('jwk', key), { name: 'InvalidAccessError' });
  }
});

test("AES-CTR's counter wraps within its length", async () => {
  const key = await subtle.importKey('raw', ramp(16), 'AES-CTR', false, ENCRYPTING);
  const counter = Buffer.alloc(16, 0xff);
  const stream = await subtle.encrypt({ name: 'AES-CTR', counter, length: 4 }, key, new Uint8Array(32));
  const counters = Buffer.alloc(32, 0xff).fill(0xf0, 31);
  assert.strictEqual(hex(stream), hex(createCipheriv('aes-128-ecb', ramp(16), null).update(counters)));
  await assert.rejects(subtle.encrypt({ name: 'AES-CTR', counter, length: 1 }, key, ramp(33)), {
    name: 'OperationError',
  });
});

test('AES-KW and KMAC match published vectors', async () => {
  // RFC 3394, 4.1.
  const wrapper = await subtle.importKey('raw', ramp(16), 'AES-KW', false, ['wrapKey']);
  const key = await subtle.importKey(
    'raw',
    Buffer.from('00112233445566778899aabbccddeeff', 'hex'),
    'AES-CBC',
    true,
    ENCRYPTING,
  );
  assert.strictEqual(
    hex(await subtle.wrapKey('raw', key, wrapper, 'AES-KW')),
    '1fa68b0a8112b447aef34bd8fb5a7b829d3e862371d2cfe5',
  );
  // NIST's first KMAC sample.
  const macKey = await subtle.importKey('raw-secret', ramp(32, 0x40), 'KMAC128', false, SIGNING);
  const mac = await subtle.sign({ name: 'KMAC128', outputLength: 256 }, macKey, ramp(4));
  assert.strictEqual(hex(mac), 'e5780b0d3ea6f7d3a429c5706aa43a00fadbd7d49628839e3187243f456ee14e');
});

test('key pairs sign after export and import', async () => {
  const algorithms = [
    { name: 'RSASSA-PKCS1-v1_5', ...RSA },
    { name: 'RSA-PSS', ...RSA, saltLength: 0 },
    { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-384' },
    { name: 'Ed25519' },
    { name: 'ML-DSA-44', context: ramp(2) },
  ];
  for (const algorithm of algorithms) {
    const pair = await subtle.generateKey(algorithm, true, SIGNING);
    const through = async (format, key) =>
      subtle.importKey(format, await subtle.exportKey(format, key), algorithm, true, key.usages);
    for (const [privateFormat, publicFormat] of [
      ['pkcs8', 'jwk'],
      ['jwk', 'spki'],
    ]) {
      const signature = await subtle.sign(algorithm, await through(privateFormat, pair.privateKey), ramp(9));
      const publicKey = await through(publicFormat, pair.publicKey);
      assert.strictEqual(await subtle.verify(algorithm, publicKey, signature, ramp(9)), true);
      assert.strictEqual(await subtle.verify(algorithm, publicKey, signature, ramp(8)), false);
      if (algorithm.name === 'Ed25519')
        assert.ok(verify(null, ramp(9), KeyObject.from(publicKey), Buffer.from(signature)));
    }
  }
});

test('an agreed secret derives a key', async () => {
  const [a, b] = await Promise.all([0, 1].map(() => subtle.generateKey('X25519', false, ['deriveKey'])));
  const derive = async (own, peer) => {
    const base = await subtle.deriveKey({ name: 'X25519', public: peer.publicKey }, own.privateKey, 'HKDF', false, [
      'deriveBits',
    ]);
    return hex(await subtle.deriveBits({ name: 'HKDF', hash: 'SHA-256', salt: ramp(1), info: ramp(1) }, base, 128));
  };
  assert.strictEqual(await derive(a, b), await derive(b, a));
});

test("changing a key's usages grants nothing", async () => {
  const key = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, true, ['verify']);
  key.usages.push('sign');
  await assert.rejects(subtle.sign('HMAC', key, ramp(1)), { name: 'InvalidAccessError' });
  assert.strictEqual(await subtle.verify('HMAC', key, new Uint8Array(0), ramp(1)), false);
  const jwk = await subtle.exportKey('jwk', key);
  await assert.rejects(subtle.importKey('jwk', jwk, key.algorithm, true, SIGNING), { name: 'DataError' });
  assert.deepStrictEqual(
    [SubtleCrypto.supports('sign', 'HMAC'), SubtleCrypto.supports('digest', 'MD5')],
    [true, false],
  );
});
