'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const http2 = require('node:http2');
const { join } = require('node:path');
const { duplexPair } = require('node:stream');
const { promisify } = require('node:util');
const { mustCall, tempDir, test } = require('../support.js');
const { outcome, withPeers } = require('./peers.js');

const serving = (listener, options) => http2.createServer(options).on('stream', listener);

test('repeated headers are joined by their kind', () => {
  const server = serving((stream, headers) => {
    stream.respond({ 'Set-Cookie': ['a', 'b'], list: [1, 2], secret: 's', [http2.sensitiveHeaders]: ['Secret'] });
    stream.end(headers.cookie);
  });
  return withPeers(server, async (client) => {
    const { headers, body } = await outcome(client.request({ cookie: ['x=1', 'y=2'] }));
    assert.deepStrictEqual(
      [headers[':status'], headers['set-cookie'], headers.list, body],
      [200, ['a', 'b'], '1, 2', 'x=1; y=2'],
    );
    assert.deepStrictEqual(headers[http2.sensitiveHeaders], ['secret']);
    assert.throws(() => client.request({ etag: ['a', 'b'] }), { code: 'ERR_HTTP2_HEADER_SINGLE_VALUE' });
    assert.throws(() => client.request({ upgrade: 'a' }), { code: 'ERR_HTTP2_INVALID_CONNECTION_HEADERS' });
  });
});

test('a header value cannot pass for another header', () =>
  withPeers(serving(mustCall(undefined, 0)), async (client) => {
    for (const zero of ['\0', '\u0100']) {
      const { rstCode } = await outcome(client.request({ name: `a${zero}admin${zero}yes` }));
      assert.strictEqual(rstCode, http2.constants.NGHTTP2_PROTOCOL_ERROR);
    }
  }));

test('informational headers, pushes and trailers arrive', () => {
  const server = serving((stream) => {
    stream.additionalHeaders({ ':status': 103 });
    stream.pushStream({ ':path': '/extra' }, (_error, pushed) => pushed.end('pushed'));
    stream.respond({}, { waitForTrailers: true });
    stream.on('wantTrailers', () => stream.sendTrailers({ sum: 7 })).end('main');
  });
  return withPeers(server, async (client) => {
    const pushed = new Promise((resolve) => client.on('stream', (stream) => resolve(outcome(stream))));
    const { body, trailers } = await outcome(client.request().on('headers', mustCall()));
    assert.deepStrictEqual([body, trailers.sum, (await pushed).body], ['main', '7', 'pushed']);
  });
});

test('a stream that is destroyed does not look complete', () => {
  const server = serving((stream) =>
    stream.on('error', mustCall()).write('part', () => stream.destroy(new Error('broke'))),
  );
  return withPeers(server, async (client) => {
    const { body, error } = await outcome(client.request().on('end', mustCall(undefined, 0)));
    assert.deepStrictEqual([body, error.message], ['part', 'Stream closed with error code NGHTTP2_INTERNAL_ERROR']);
  });
});

test('an abort signal cancels a request', () =>
  withPeers(http2.createServer(), async (client, server) => {
    const controller = new AbortController();
    const request = outcome(client.request({}, { signal: controller.signal }));
    const [stream] = await once(server, 'stream');
    controller.abort();
    assert.strictEqual((await outcome(stream)).rstCode, http2.constants.NGHTTP2_CANCEL);
    assert.strictEqual((await request).error.name, 'AbortError');
  }));

test('a reader that waits holds the writer back', () =>
  withPeers(http2.createServer(), async (client, server) => {
    const request = client.request();
    const [stream] = await once(server, 'stream');
    stream.end(Buffer.alloc(4e6));
    await once(request, 'response');
    for (let i = 0; i < 20; i++) await promisify(client.ping).call(client);
    assert.ok(request.readableLength < 200_000 && !stream.writableFinished);
    assert.strictEqual((await outcome(request)).body.length, 4e6);
  }));

test('a request that nobody reads is stopped once it is answered', () =>
  withPeers(
    serving((stream) => stream.end('no')),
    async (client) => {
      const request = client.request({ ':method': 'POST' });
      request.write('endless');
      const { body, rstCode } = await outcome(request);
      assert.deepStrictEqual([body, rstCode, request.aborted], ['no', 0, true]);
    },
  ));

test('files are sent whole or in part', () => {
  const text = 'abcdefghij'.repeat(30_000);
  const folder = tempDir({ 'a é.txt': text });
  const server = serving((stream, { offset, length, ':path': path }) => {
    const onError = (error) => stream.respond({ ':status': 404, code: error.code }, { endStream: true });
    const range = offset && { offset: Number(offset), length: Number(length) };
    stream.respondWithFile(path === '/' ? join(folder, 'a é.txt') : folder, {}, { onError, ...range });
  });
  return withPeers(server, async (client) => {
    const whole = await outcome(client.request());
    assert.deepStrictEqual([whole.headers['content-length'], whole.body], ['300000', text]);
    assert.strictEqual((await outcome(client.request({ offset: 299_997, length: 9 }))).body, 'hij');
    assert.strictEqual((await outcome(client.request({ ':path': '/folder' }))).headers.code, 'ERR_HTTP2_SEND_FILE');
  });
});

test('a closing session finishes its streams and takes no more', () =>
  withPeers(http2.createServer(), async (client, server) => {
    const request = outcome(client.request());
    const [stream] = await once(server, 'stream');
    stream.session.close();
    await once(client, 'goaway');
    assert.strictEqual((await outcome(client.request())).error.code, 'ERR_HTTP2_GOAWAY_SESSION');
    stream.end('late');
    assert.strictEqual((await request).body, 'late');
  }));

test('settings reach the peer and survive packing', () =>
  withPeers(http2.createServer({ settings: { maxConcurrentStreams: 3 } }), async (client) => {
    assert.strictEqual((await once(client, 'remoteSettings'))[0].maxConcurrentStreams, 3);
    const settings = { enablePush: false, maxFrameSize: 20_000, customSettings: { 99: 1 } };
    assert.strictEqual((await promisify(client.settings).call(client, settings)).maxFrameSize, 20_000);
    assert.deepStrictEqual(http2.getUnpackedSettings(http2.getPackedSettings(settings)), settings);
    assert.throws(() => client.settings({ maxFrameSize: 1 }), { code: 'ERR_HTTP2_INVALID_SETTING_VALUE' });
  }));

test('events keep the context of their request', () =>
  withPeers(
    serving((stream) => stream.end('done')),
    async (client) => {
      const storage = new AsyncLocalStorage();
      const seen = (id) =>
        new Promise((resolve) =>
          storage
            .run(id, () => client.request())
            .on('response', () => resolve(storage.getStore()))
            .resume(),
        );
      assert.deepStrictEqual(await Promise.all([1, 2].map(seen)), [1, 2]);
    },
  ));

test('any Duplex can carry a session', async () => {
  const [near, far] = duplexPair();
  http2.performServerHandshake(far).on('stream', (stream) => stream.pipe(stream));
  const client = http2.connect('http://localhost', { createConnection: () => near });
  const text = 'é'.repeat(200_000);
  assert.strictEqual((await outcome(client.request({ ':method': 'PUT' }).end(text))).body, text);
  await promisify(client.close).call(client);
});

test('a client that speaks something else is dropped', () =>
  withPeers(http2.createServer(), async (_client, server) => {
    const socket = require('node:net').connect(server.address().port, '127.0.0.1');
    socket
      .on('error', () => {})
      .resume()
      .write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n');
    assert.strictEqual((await once(server, 'sessionError'))[0].message, 'Received bad client magic byte string');
  }));
