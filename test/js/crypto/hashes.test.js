'use strict';

const assert = require('node:assert');
const crypto = require('node:crypto');
const { Transform } = require('node:stream');
const { promisify } = require('node:util');
const { test } = require('../support');
const answers = require('./fixtures/node_answers.json');
const { hex, ramp } = require('./shared');

process.noDeprecation = true;

test('every hash function agrees with Node, and copies its state', () => {
  for (const [name, start] of Object.entries(answers.hashes)) {
    assert.strictEqual(crypto.hash(name, ramp(300)).slice(0, 24), start, name);
    const original = crypto.createHash(name).update(ramp(5000));
    const copy = original.copy().update('more');
    assert.strictEqual(original.digest('hex'), crypto.hash(name, ramp(5000)), name);
    assert.strictEqual(copy.digest('hex'), crypto.hash(name, Buffer.concat([ramp(5000), Buffer.from('more')])), name);
  }
});

test('any sequence of updates hashes the bytes of each in turn', () => {
  const pieces = ['', 'a', 'é', '\ud83d', '\ude00', 'x'.repeat(5000), ramp(3, 200), ramp(5000)];
  const sequences = pieces.flatMap((a) => pieces.flatMap((b) => pieces.map((c) => [a, b, c])));
  for (const sequence of sequences) {
    const whole = Buffer.concat(sequence.map((piece) => Buffer.from(piece)));
    const feed = (hash) => sequence.reduce((running, piece) => running.update(piece), hash).digest();
    assert.deepStrictEqual(feed(crypto.createHash('sha1')), crypto.hash('sha1', whole, 'buffer'));
    assert.deepStrictEqual(
      feed(crypto.createHmac('md5', 'é')),
      crypto.createHmac('md5', Buffer.from('é')).update(whole).digest(),
    );
  }
});

test('a buffer may change after update', () => {
  const [key, data] = [Buffer.from('Jefe'), Buffer.from('what do ya want for nothing?')];
  const hmac = crypto.createHmac('sha256', key).update(data);
  key.fill(0);
  data.fill(0);
  assert.notStrictEqual(
    crypto.createHmac('sha256', key).digest('hex'),
    crypto.createHmac('sha256', 'Jefe').digest('hex'),
  );
  // RFC 4231, case 2.
  assert.strictEqual(hmac.digest('hex'), '5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843');
});

test('a hash is a stream, and ends once', async () => {
  const hash = crypto.createHash('md5');
  assert.ok(hash instanceof Transform);
  hash.write('61', 'hex');
  hash.end('bc');
  assert.strictEqual(hex(Buffer.concat(await hash.toArray())), '900150983cd24fb0d6963f7d28e17f72');
  const ended = crypto.createHash('md5');
  ended.digest();
  assert.throws(() => ended.update('a'), { code: 'ERR_CRYPTO_HASH_FINALIZED' });
});

test('key derivation matches published vectors', async () => {
  const vectors = [
    ['pbkdf2', ['password', 'salt', 2, 20, 'sha1'], 'ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957'], // RFC 6070
    ['scrypt', ['', '', 8, { N: 16, r: 1, p: 1 }], '77d6576238657b20'], // RFC 7914
    ['hkdf', ['sha256', Buffer.alloc(22, 11), ramp(13), ramp(10, 0xf0), 8], '3cb25f25faacd57a'], // RFC 5869
    [
      'argon2',
      ['argon2id', { message: 'a', nonce: 'saltsalt', parallelism: 2, tagLength: 16, memory: 32, passes: 2 }],
      answers.argon2id,
    ],
  ];
  for (const [name, args, expected] of vectors) {
    assert.strictEqual(hex(crypto[`${name}Sync`](...args)), expected);
    assert.strictEqual(hex(await promisify(crypto[name])(...args)), expected);
  }
  assert.throws(() => crypto.scryptSync('', '', 1, { N: 2 ** 20 }), { code: 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS' });
});

test('random values do not repeat, and fill only their range', () => {
  for (const size of [16, 65, 5000]) {
    assert.strictEqual(
      new Set(Array.from({ length: 600 }, () => hex(crypto.randomBytes(size).subarray(-16)))).size,
      600,
    );
    const target = crypto.randomFillSync(Buffer.alloc(size + 2), 1, size);
    assert.deepStrictEqual([target[0], target.at(-1), target.some(Boolean)], [0, 0, true]);
  }
  const uuids = new Set(Array.from({ length: 100 }, () => crypto.randomUUID()));
  assert.strictEqual(uuids.size, 100);
  for (const uuid of uuids) assert.match(uuid, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
  assert.deepStrictEqual(new Set(Array.from({ length: 500 }, () => crypto.randomInt(-1, 2))), new Set([-1, 0, 1]));
});

test('a search for a prime that cannot exist ends', () => {
  assert.throws(() => crypto.generatePrimeSync(64, { add: 4n, rem: 2n }), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => crypto.generatePrimeSync(64, { add: 0n }), { code: 'ERR_OSSL_BN_DIV_BY_ZERO' });
});

test('primes have the form asked for', () => {
  const prime = crypto.generatePrimeSync(96, { bigint: true, safe: true, add: 24n, rem: 23n });
  assert.deepStrictEqual([prime.toString(2).length, prime % 24n], [96, 23n]);
  assert.deepStrictEqual(
    [prime, prime / 2n, 3215031751n].map((n) => crypto.checkPrimeSync(n)),
    [true, true, false],
  );
});
