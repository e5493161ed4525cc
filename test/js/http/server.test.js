'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { mustCall, test } = require('../support.js');
const { talk, textOf, withServer } = require('./peers.js');

const LAST = 'Host: a\r\nConnection: close\r\n\r\n';
const GET = `GET / HTTP/1.1\r\n${LAST}`;
const OK = 'HTTP/1.1 200 OK\r\n';
const KEPT = 'Connection: keep-alive\r\nKeep-Alive: timeout=5\r\n';
const CLOSED = 'Connection: close\r\n';

const answerTo = (text, listener, options) => withServer(listener, ({ port }) => talk(port, text), options);
const echo = async (request, response) => response.end(await textOf(request).catch(() => ''));

for (const [name, text, listener, expected] of [
  ['a whole body has a length in bytes', GET, (_, r) => r.end('é'), `${OK}${CLOSED}Content-Length: 2\r\n\r\n\xc3\xa9`],
  [
    'a body in parts is chunked, with trailers',
    GET,
    (_, r) => {
      r.addTrailers({ Sum: 3 });
      r.write('ab', () => r.write('63', 'hex', () => r.end(Buffer.from('d'))));
    },
    `${OK}${CLOSED}Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n1\r\nd\r\n0\r\nSum: 3\r\n\r\n`,
  ],
  ['HEAD has no body', `HEAD / HTTP/1.1\r\n${LAST}`, (_, r) => r.end('x'), `${OK}${CLOSED}\r\n`],
  ['204 has no body', GET, (_, r) => r.writeHead(204).end('x'), `HTTP/1.1 204 No Content\r\n${CLOSED}\r\n`],
  ['HTTP/1.0 ends with the connection', 'GET / HTTP/1.0\r\n\r\n', (_, r) => r.end('x'), `${OK}${CLOSED}\r\nx`],
  [
    'headers keep their spelling and order',
    GET,
    (_, r) => r.setHeader('x-a', 1).setHeader('X-B', ['p', 'q']).writeHead(201, 'Made', { 'X-A': 2 }).end(),
    `HTTP/1.1 201 Made\r\nX-A: 2\r\nX-B: p\r\nX-B: q\r\n${CLOSED}Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n`,
  ],
  [
    'pipelined responses leave in order',
    `GET /1 HTTP/1.1\r\nHost: a\r\n\r\nGET /2 HTTP/1.1\r\n${LAST}`,
    ({ url }, r) => (url === '/1' ? setImmediate(() => r.end(url)) : r.end(url)),
    `${OK}${KEPT}Content-Length: 2\r\n\r\n/1${OK}${CLOSED}Content-Length: 2\r\n\r\n/2`,
  ],
  [
    'a client that expects is told to continue',
    `PUT / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n${LAST}x`,
    echo,
    `HTTP/1.1 100 Continue\r\n\r\n${OK}${CLOSED}Content-Length: 1\r\n\r\nx`,
  ],
]) {
  test(name, async () => assert.strictEqual(await answerTo(text, listener), expected));
}

for (const [name, fields, status] of [
  ['two lengths', 'Content-Length: 1\r\nContent-Length: 2\r\n', 400],
  ['a length and a coding', 'Content-Length: 1\r\nTransfer-Encoding: chunked\r\n', 400],
  ['a signed length', 'Content-Length: +1\r\n', 400],
  ['a space before the colon', 'Content-Length : 1\r\n', 400],
  ['a bare line feed', 'A: b\nContent-Length: 1\r\n', 400],
  ['a head of too many fields', 'A:\r\n'.repeat(999), 431],
  ['an oversized head', `A: ${'b'.repeat(17_000)}\r\n`, 431],
]) {
  test(`${name} gets ${status}`, async () => {
    const answer = await answerTo(`POST / HTTP/1.1\r\n${fields}${LAST}`, mustCall(undefined, 0));
    assert.strictEqual(answer, `HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\n${CLOSED}\r\n`);
  });
}

test('no text can split a response', () =>
  answerTo(GET, (_, response) => {
    const evil = 'a\r\nSet-Cookie: b';
    const invalid = { code: 'ERR_INVALID_CHAR' };
    response.setHeader('A', 'fine');
    assert.throws(() => response.setHeader('A', evil), invalid);
    assert.throws(() => response.setHeader('A', ['fine', '\u010a']), invalid);
    assert.throws(() => response.setHeader(evil, 'a'), { code: 'ERR_INVALID_HTTP_TOKEN' });
    assert.throws(() => response.addTrailers({ A: evil }), invalid);
    assert.throws(() => response.writeHead(200, evil), invalid);
    response.writeHead(200, 'OK').end();
  }));

test('repeated fields are joined, listed or dropped by name', () => {
  const fields =
    'A: 1\r\na:2 \r\nCookie: x\r\nCookie: y\r\nSet-Cookie: z\r\nETag: 1\r\nETag: 2\r\n__proto__: p\r\nE:\r\n';
  return answerTo(`GET / HTTP/1.1\r\n${fields}${LAST}`, (request, response) => {
    const expected = {
      a: '1, 2',
      cookie: 'x; y',
      'set-cookie': ['z'],
      etag: '1',
      e: '',
      host: 'a',
      connection: 'close',
    };
    assert.deepStrictEqual(Object.entries(request.headers), Object.entries(expected));
    assert.deepStrictEqual(request.rawHeaders.slice(0, 4), ['A', '1', 'a', '2']);
    assert.deepStrictEqual(request.headersDistinct.etag, ['1', '2']);
    response.end();
  });
});

test('a chunked request has its trailers', () =>
  answerTo(
    `POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n${LAST}2;x=y\r\nab\r\n0\r\nSum: 2\r\n\r\n`,
    async (q, r) => {
      assert.deepStrictEqual([await textOf(q), { ...q.trailers }], ['ab', { sum: '2' }]);
      r.end();
    },
  ));

test('an exchange has its events in order', async () => {
  const events = [];
  await answerTo(GET, (request, response) => {
    for (const event of ['end', 'close']) request.on(event, () => events.push(`request ${event}`));
    for (const event of ['prefinish', 'finish', 'close']) response.on(event, () => events.push(event));
    response.end(() => events.push('callback'));
    events.push('returned');
  });
  assert.deepStrictEqual(events, 'prefinish,returned,callback,finish,request end,close,request close'.split(','));
});

test('a client that leaves aborts its request', () =>
  withServer(undefined, async ({ port, server }) => {
    const socket = net.connect(port, '127.0.0.1').on('error', () => {});
    socket.write(`POST / HTTP/1.1\r\nContent-Length: 9\r\n${LAST}abc`);
    const [request, response] = await once(server, 'request');
    socket.destroy();
    await Promise.all([assert.rejects(textOf(request), { code: 'ECONNRESET' }), once(response, 'close')]);
    assert.strictEqual(response.writableFinished, false);
  }));

test('an upgrade gets the bytes that follow its head', () =>
  withServer(undefined, async ({ port, server }) => {
    server.on('upgrade', (request, socket, head) => socket.end(`${request.headers.upgrade} ${head}`));
    const answer = await talk(port, 'GET / HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nrest');
    assert.strictEqual(answer, 'x rest');
  }));

test('an idle connection is closed', async () => {
  const options = { keepAliveTimeout: 10, keepAliveTimeoutBuffer: 10 };
  assert.match(await answerTo('GET / HTTP/1.1\r\nHost: a\r\n\r\n', echo, options), /^HTTP\/1.1 200/);
});

test('a head that never ends gets 408', async () => {
  const options = { headersTimeout: 20, connectionsCheckingInterval: 10 };
  assert.match(await answerTo('GET / HTTP/1.1\r\nHo', echo, options), /^HTTP\/1.1 408/);
});

test('a buffer may be reused once its response has finished', async () => {
  const body = Buffer.alloc(4 << 20, 'a');
  const answer = await answerTo(GET, (_, response) => response.end(body, () => body.fill('b')));
  assert.ok(answer.endsWith(`\r\n\r\n${'a'.repeat(body.length)}`));
});
