'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const http2 = require('node:http2');
const { certify } = require('../net/certificates.js');
const { mustCall, test } = require('../support.js');
const { outcome, withPeers } = require('./peers.js');

test('a request and its response look like those of http', () => {
  const server = http2.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    response.setHeader('A', 'one');
    response.on('finish', mustCall()).on('close', mustCall());
    response.appendHeader('a', 'two');
    response
      .writeHead(201, { b: 2 })
      .end(`${request.method} ${request.url} ${request.httpVersion} ${body}`, mustCall());
    assert.throws(() => response.setHeader('c', 3), { code: 'ERR_HTTP2_HEADERS_SENT' });
    assert.throws(() => request.socket.write('raw'), { code: 'ERR_HTTP2_NO_SOCKET_MANIPULATION' });
    assert.strictEqual(request.socket.remoteAddress, '127.0.0.1');
  });
  return withPeers(server, async (client) => {
    const { headers, body } = await outcome(client.request({ ':method': 'PUT', ':path': '/x?y' }).end('data'));
    assert.deepStrictEqual(
      [headers[':status'], headers.a, headers.b, body],
      [201, 'one, two', '2', 'PUT /x?y 2.0 data'],
    );
  });
});

test('a trailer may be set until the data has left', () => {
  const server = http2.createServer((_request, response) => response.end('body').setTrailer('late', 'yes'));
  return withPeers(server, async (client) =>
    assert.strictEqual((await outcome(client.request())).trailers.late, 'yes'),
  );
});

test('a response to HEAD has no body, and finishes', () => {
  const server = http2.createServer((_request, response) => {
    response.writeHead(200, { 'content-length': 4 });
    setImmediate(() => response.on('finish', mustCall()).end('body', mustCall()));
  });
  return withPeers(server, async (client) => {
    const { headers, body } = await outcome(client.request({ ':method': 'HEAD' }));
    assert.deepStrictEqual([headers['content-length'], body], ['4', '']);
  });
});

test('expectations are met or refused', () =>
  withPeers(
    http2.createServer((_request, response) => response.end()),
    async (client) => {
      const met = await outcome(client.request({ expect: '100-continue' }).on('continue', mustCall()));
      const refused = await outcome(client.request({ expect: 'magic' }));
      assert.deepStrictEqual([met.headers[':status'], refused.headers[':status']], [200, 417]);
    },
  ));

test('a cancelled request is aborted', () =>
  withPeers(http2.createServer(), async (client, server) => {
    const stream = client.request();
    const [request] = await once(server, 'request');
    stream.close(http2.constants.NGHTTP2_CANCEL);
    await once(request.on('aborted', mustCall()), 'close');
    assert.strictEqual(request.aborted, true);
  }));

test('a secure server can speak both versions', () => {
  const { key, cert } = certify('server', { addresses: [[127, 0, 0, 1]] });
  const server = http2.createSecureServer({ key, cert, allowHTTP1: true }, (request, response) =>
    response.end(request.httpVersion),
  );
  const talk = async (client) => {
    assert.deepStrictEqual([(await outcome(client.request())).body, client.alpnProtocol], ['2.0', 'h2']);
    const [response] = await once(
      require('node:https').get({ host: '127.0.0.1', port: server.address().port, ca: cert }),
      'response',
    );
    assert.strictEqual(String(await response.toArray()), '1.1');
  };
  return withPeers(server, talk, { ca: cert });
});
