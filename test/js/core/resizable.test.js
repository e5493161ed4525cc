// A resizable buffer that shrinks while it is lent takes its pages with it.
'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const http2 = require('node:http2');
const { buffer } = require('node:stream/consumers');
const tls = require('node:tls');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { certify } = require('../net/certificates.js');
const { tempDir, test } = require('../support.js');

const SIZE = 8 << 20;
const resizable = (size) => new Uint8Array(new ArrayBuffer(size, { maxByteLength: size })).fill(7);

function sendAndShrink(stream) {
  const data = resizable(SIZE);
  stream.end(data);
  data.buffer.resize(0);
}

test('zlib survives the shrinking of its input', async () => {
  const data = resizable(SIZE);
  const packed = promisify(zlib.brotliCompress)(data, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } });
  data.buffer.resize(0);
  assert.ok(zlib.brotliDecompressSync(await packed).equals(Buffer.alloc(SIZE, 7)));
});

test('a TLS socket sends what it was given', async () => {
  const server = tls.createServer(certify('server', {})).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = tls.connect({ host: '127.0.0.1', port: server.address().port, rejectUnauthorized: false });
  const [accepted] = await once(server, 'secureConnection');
  sendAndShrink(client.resume());
  assert.ok((await buffer(accepted)).equals(Buffer.alloc(SIZE, 7)));
  server.close();
});

test('an HTTP/2 stream sends what it was given', async () => {
  const server = http2.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = http2.connect(`http://127.0.0.1:${server.address().port}`);
  const request = client.request({ ':method': 'POST' });
  const [accepted] = await once(server, 'stream');
  sendAndShrink(request);
  assert.ok((await buffer(accepted)).equals(Buffer.alloc(SIZE, 7)));
  client.destroy();
  server.close();
});

test('a read on the pool fills a resizable buffer, and only where it was told to', async () => {
  const file = await fs.promises.open(`${tempDir({ file: 'a'.repeat(SIZE) })}/file`);
  const data = resizable(SIZE);
  const reading = file.read(data, 1, SIZE - 1, 0);
  data[0] = 1;
  await reading;
  assert.deepStrictEqual([data[0], data[1], data[SIZE - 1]], [1, 97, 97]);
  await file.close();
});
