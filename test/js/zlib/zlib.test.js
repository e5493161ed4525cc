'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { Readable } = require('node:stream');
const { buffer } = require('node:stream/consumers');
const { setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { test } = require('../support.js');

const PAIRS = [
  ['Gzip', 'Gunzip'],
  ['Gzip', 'Unzip'],
  ['Deflate', 'Inflate'],
  ['DeflateRaw', 'InflateRaw'],
  ['BrotliCompress', 'BrotliDecompress'],
  ['ZstdCompress', 'ZstdDecompress'],
];
const verb = (name) => name[0].toLowerCase() + name.slice(1);

function sample(size) {
  let seed = 1;
  return Buffer.from(
    Uint8Array.from({ length: size }, () => {
      seed = (seed * 48271) % 2147483647;
      return 97 + (seed % 7);
    }),
  );
}

function* slices(data, size) {
  for (let at = 0; at < data.length; at += size) yield data.subarray(at, at + size);
}

test('every form undoes every other, on the loop and off it', async () => {
  for (const data of [0, 1, 3000, 40_000].map(sample)) {
    for (const [pack, unpack] of PAIRS) {
      const streamed = await buffer(Readable.from(slices(data, 9000)).pipe(zlib[`create${pack}`]()));
      assert.deepStrictEqual(zlib[`${verb(unpack)}Sync`](streamed), data, pack);
      const whole = await promisify(zlib[verb(pack)])(data);
      assert.deepStrictEqual(
        await buffer(Readable.from(slices(whole, 501)).pipe(zlib[`create${unpack}`]())),
        data,
        pack,
      );
      assert.deepStrictEqual(await promisify(zlib[verb(unpack)])(zlib[`${verb(pack)}Sync`](data)), data, pack);
    }
  }
});

test('known data and checksums', () => {
  assert.strictEqual(`${zlib.inflateSync(Buffer.from('789ccb48cdc9c90700062c0215', 'hex'))}`, 'hello');
  assert.strictEqual(zlib.crc32('lo', zlib.crc32('hel')), 0x3610a686);
});

test('gzip members join, and padding is ignored', () => {
  const members = Buffer.concat([zlib.gzipSync('ab'), zlib.gzipSync('cd'), Buffer.alloc(3)]);
  assert.strictEqual(`${zlib.gunzipSync(members)}`, 'abcd');
});

test('bad data has a code, and does not spoil the next call', () => {
  const good = zlib.gzipSync(sample(100));
  assert.throws(() => zlib.gunzipSync(good.subarray(0, -1)), {
    code: 'Z_BUF_ERROR',
    message: 'unexpected end of file',
  });
  assert.throws(() => zlib.gunzipSync(Buffer.from('plain')), {
    code: 'Z_DATA_ERROR',
    message: 'incorrect header check',
  });
  assert.throws(() => zlib.gunzipSync(good.with(-5, ~good.at(-5))), {
    code: 'Z_DATA_ERROR',
    message: 'incorrect data check',
  });
  assert.throws(() => zlib.gunzipSync(good, { maxOutputLength: 99 }), { code: 'ERR_BUFFER_TOO_LARGE' });
  assert.deepStrictEqual(zlib.gunzipSync(good, { maxOutputLength: 100 }), sample(100));
});

test('a dictionary is needed on both sides', () => {
  const dictionary = sample(200);
  const packed = zlib.deflateSync(dictionary, { dictionary });
  assert.throws(() => zlib.inflateSync(packed), { code: 'Z_NEED_DICT' });
  assert.deepStrictEqual(zlib.inflateSync(packed, { dictionary }), dictionary);
});

test('flush() makes all the input so far readable', async () => {
  const [gzip, gunzip] = [zlib.createGzip(), zlib.createGunzip()];
  gzip.pipe(gunzip);
  gzip.write('so far');
  gzip.flush();
  assert.strictEqual(`${await once(gunzip, 'data')}`, 'so far');
});

test('an unread stream stops expanding its input', async () => {
  const gunzip = zlib.createGunzip().end(zlib.gzipSync(Buffer.alloc(32 << 20)));
  await once(gunzip, 'readable');
  await sleep(20);
  assert.ok(gunzip.readableLength < 1 << 20, `${gunzip.readableLength} bytes`);
  gunzip.destroy();
});

test('every byte survives, at the sizes where results are pooled and where input is split', async () => {
  for (const size of [0, 1, 8192, 8193, 65535, 65536, 524289]) {
    const data = Buffer.from(Uint8Array.from({ length: size }, (_, i) => (i * i) >> 7));
    const packed = zlib.gzipSync(data);
    assert.deepStrictEqual(await promisify(zlib.gzip)(data), packed);
    assert.deepStrictEqual(zlib.gunzipSync(packed), data);
    assert.deepStrictEqual(await promisify(zlib.gunzip)(packed), data);
    assert.strictEqual(zlib.deflateSync(data).readUInt16BE(0), 0x789c);
  }
});
