'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { Duplex, PassThrough, Readable, Writable } = require('node:stream');
const { buffer, text } = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
const { setImmediate: turn } = require('node:timers/promises');
const zlib = require('node:zlib');
const { test } = require('../support.js');

test('data crosses in both directions', async () => {
  const { readable, writable } = Duplex.toWeb(new PassThrough({ highWaterMark: 1 }));
  const written = pipeline(Readable.from(['ab', 'cd']), Writable.fromWeb(writable));
  assert.strictEqual(await text(Readable.fromWeb(readable)), 'abcd');
  await written;
});

test('an unread web stream stops its Node source', async () => {
  let reads = 0;
  const source = new Readable({ highWaterMark: 10, read: () => reads++ < 1000 && source.push('x'.repeat(10)) });
  const web = Readable.toWeb(source);
  await turn();
  assert.ok(reads < 5, `${reads} reads`);
  await web.cancel();
  assert.ok(source.destroyed);
});

test('errors cross in both directions', async () => {
  const error = new Error('broken');
  const node = new PassThrough();
  const { readable, writable } = Duplex.toWeb(node);
  node.destroy(error);
  await assert.rejects(readable.getReader().read(), error);
  await assert.rejects(writable.getWriter().closed, error);
  const failing = Writable.fromWeb(new WritableStream({ write: () => Promise.reject(error) }));
  failing.write('x');
  assert.deepStrictEqual(await once(failing, 'error'), [error]);
});

test('a byte stream ends a pending read into a view', async () => {
  const reader = Readable.toWeb(Readable.from([Buffer.alloc(3, 'abc')]), { type: 'bytes' }).getReader({ mode: 'byob' });
  assert.deepStrictEqual((await reader.read(new Uint8Array(8))).value, Uint8Array.of(97, 98, 99));
  assert.strictEqual((await reader.read(new Uint8Array(8))).done, true);
});

test('each format of compression makes a round trip', async () => {
  const data = Buffer.from('web streams '.repeat(30_000));
  for (const format of ['gzip', 'deflate', 'deflate-raw', 'brotli']) {
    const packed = ReadableStream.from([data]).pipeThrough(new CompressionStream(format));
    assert.ok(data.equals(await buffer(packed.pipeThrough(new DecompressionStream(format)))), format);
  }
});

test('damaged, short and padded data are TypeErrors', async () => {
  const whole = zlib.gzipSync('hello');
  for (const bad of [Buffer.from('not gzip'), whole.subarray(0, -4), Buffer.concat([whole, Buffer.of(1)])]) {
    await assert.rejects(buffer(ReadableStream.from([bad]).pipeThrough(new DecompressionStream('gzip'))), TypeError);
  }
});
