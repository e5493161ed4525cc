'use strict';

const assert = require('node:assert');
const crypto = require('node:crypto');
const { test } = require('../support');
const answers = require('./fixtures/node_answers.json');
const { hex, ramp } = require('./shared');

const message = ramp(40000);
const isAuthenticated = (name) => /gcm|ccm|ocb|poly/.test(name);

function start(create, name) {
  const { keyLength, ivLength = 0 } = crypto.getCipherInfo(name);
  if (!isAuthenticated(name)) return create(name, ramp(keyLength), ramp(ivLength, 9));
  return create(name, ramp(keyLength), ramp(ivLength, 9), { authTagLength: 16 }).setAAD(ramp(21), {
    plaintextLength: message.length,
  });
}

function feed(cipher, name, data) {
  const cuts = /ccm|wrap/.test(name) ? [0] : [0, 1, 16, 16, 33, 20000];
  return Buffer.concat([...cuts.map((cut, i) => cipher.update(data.subarray(cut, cuts[i + 1]))), cipher.final()]);
}

test('every cipher agrees with Node, in pieces, and refuses a forgery', () => {
  for (const [name, expected] of Object.entries(answers.ciphers)) {
    const cipher = start(crypto.createCipheriv, name);
    const encrypted = feed(cipher, name, message);
    const tag = isAuthenticated(name) ? cipher.getAuthTag() : Buffer.of();
    assert.strictEqual(crypto.hash('sha1', Buffer.concat([encrypted, tag])).slice(0, 16), expected, name);
    const decrypt = () => {
      const decipher = start(crypto.createDecipheriv, name);
      return feed(tag.length > 0 ? decipher.setAuthTag(tag) : decipher, name, encrypted);
    };
    assert.ok(decrypt().equals(message), name);
    encrypted[5] ^= 1;
    if (/gcm|ccm|ocb|poly|wrap/.test(name)) assert.throws(decrypt, /unsupported state/i, name);
  }
});

test('decryption without a tag fails', () => {
  for (const name of ['aes-128-gcm', 'aes-128-ocb', 'chacha20-poly1305']) {
    assert.throws(() => start(crypto.createDecipheriv, name).final(), /unable to authenticate/);
  }
});

test('ciphers in progress keep their own keys', () => {
  const open = (first) => crypto.createCipheriv('aes-128-gcm', ramp(16, first), ramp(12));
  const tagOf = (cipher) => hex(Buffer.concat([cipher.update('abc'), cipher.final(), cipher.getAuthTag()]));
  const alone = [0, 1, 0].map((first) => tagOf(open(first)));
  assert.deepStrictEqual([0, 1, 0].map(open).map(tagOf), alone);
  assert.notStrictEqual(alone[0], alone[1]);
});

test('text crosses the edges of blocks', () => {
  const text = '€'.repeat(11);
  const cipher = start(crypto.createCipheriv, 'aes-128-cbc');
  const encoded = cipher.update(text, 'utf8', 'base64') + cipher.final('base64');
  const decipher = start(crypto.createDecipheriv, 'aes-128-cbc');
  assert.strictEqual(decipher.update(encoded, 'base64', 'utf8') + decipher.final('utf8'), text);
});

test('bad padding and bad sizes have their codes', () => {
  const finish = (data) => () => feed(start(crypto.createDecipheriv, 'aes-128-cbc'), '', data);
  assert.throws(finish(ramp(32)), { code: 'ERR_OSSL_BAD_DECRYPT' });
  assert.throws(finish(ramp(31)), { code: 'ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH' });
  assert.throws(() => crypto.createCipheriv('aes128', ramp(15), ramp(16)), { code: 'ERR_CRYPTO_INVALID_KEYLEN' });
  assert.throws(() => crypto.createCipheriv('aes128', ramp(16), null), { code: 'ERR_CRYPTO_INVALID_IV' });
  assert.throws(() => start(crypto.createDecipheriv, 'aes-128-gcm').setAuthTag(ramp(4)), {
    code: 'ERR_CRYPTO_INVALID_AUTH_TAG',
  });
});

test("ChaCha20's counter carries into the nonce", () => {
  const iv = Buffer.from('feffffff050000000102030405060708', 'hex');
  const cipher = crypto.createCipheriv('chacha20', Buffer.alloc(32, 1), iv);
  const stream = Buffer.concat([cipher.update(Buffer.alloc(100)), cipher.update(Buffer.alloc(200))]);
  assert.strictEqual(crypto.hash('md5', stream), 'd4b810c68037d1657346cd987d4dc710');
});
