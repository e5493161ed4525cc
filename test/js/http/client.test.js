'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const http = require('node:http');
const { test } = require('../support.js');
const { textOf, withRawServer, withServer } = require('./peers.js');

const responseTo = async (request) => (await once(request, 'response'))[0];
const read = async (...args) => textOf(await responseTo(http.get(...args)));
const answering = (text, body) => withRawServer((socket) => socket.end(text), body);

test('a request is written as Node writes it', () =>
  withRawServer(
    (socket, text) => socket.end(`HTTP/1.1 200 OK\r\n\r\n${text}`),
    async ({ origin, port }) => {
      const request = http.request(`${origin}/a?b#c`, { method: 'post', auth: 'u:p', headers: { 'X-A': 1 } });
      const fields = `X-A: 1\r\nHost: 127.0.0.1:${port}\r\nAuthorization: Basic dTpw\r\nConnection: keep-alive\r\n`;
      const expected = `POST /a?b HTTP/1.1\r\n${fields}Content-Length: 2\r\n\r\nhi`;
      assert.strictEqual(await textOf(await responseTo(request.end('hi'))), expected);
    },
  ));

test('a path cannot split a request', () => {
  assert.throws(() => http.request({ path: '/a\r\nb' }), { code: 'ERR_UNESCAPED_CHARACTERS' });
  assert.throws(() => http.request({ method: 'GET /' }), { code: 'ERR_INVALID_HTTP_TOKEN' });
});

test('an agent queues for its sockets and keeps them', () =>
  withServer(
    (request, response) => response.end(request.url),
    async ({ origin, sockets }) => {
      const agent = new http.Agent({ keepAlive: true, maxSockets: 2 });
      const paths = ['/a', '/b', '/c', '/d', '/e'];
      assert.deepStrictEqual(await Promise.all(paths.map((path) => read(origin + path, { agent }))), paths);
      assert.strictEqual(await read(origin, { agent }), '/');
      assert.strictEqual(sockets.size, 2);
    },
  ));

test('a reused socket carries the context of its new request', () =>
  withServer(
    (_, response) => response.end(),
    async ({ origin }) => {
      const storage = new AsyncLocalStorage();
      for (const store of [1, 2, 3]) {
        const seen = await new Promise((resolve) =>
          storage.run(store, () => http.get(origin, (r) => r.resume().on('end', () => resolve(storage.getStore())))),
        );
        assert.strictEqual(seen, store);
      }
    },
  ));

test('a large body goes both ways', () =>
  withServer(
    (request, response) => request.pipe(response),
    async ({ origin }) => {
      const body = Buffer.alloc(5 << 20, 'abcdefg');
      const response = await responseTo(http.request(origin, { method: 'PUT' }).end(body));
      assert.ok(Buffer.concat(await response.toArray()).equals(body));
    },
  ));

test('interim responses come before the last', () =>
  answering('HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.1 204 None\r\n\r\n', async ({ origin }) => {
    const request = http.get(origin);
    const [[hint], response] = await Promise.all([once(request, 'information'), responseTo(request)]);
    assert.deepStrictEqual([hint.headers.link, response.statusCode, response.statusMessage], ['</a>', 204, 'None']);
  }));

for (const [name, text, expected] of [
  ['no answer', '', { code: 'ECONNRESET', message: 'socket hang up' }],
  ['a short body', 'HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc', { code: 'ECONNRESET', message: 'aborted' }],
  ['another protocol', 'SSH-2.0\r\n', { code: 'HPE_INVALID_CONSTANT' }],
]) {
  test(`${name} is an error`, () => answering(text, ({ origin }) => assert.rejects(read(origin), expected)));
}

test('a signal ends a request, and silence times it out', () =>
  withServer(undefined, async ({ origin }) => {
    const controller = new AbortController();
    const request = http.get(origin, { signal: controller.signal, timeout: 10 });
    request.on('timeout', () => controller.abort());
    await assert.rejects(responseTo(request), { name: 'AbortError' });
  }));

test('an agent sends through its proxy', () =>
  withServer(
    (request, response) => response.end(request.url),
    async ({ origin }) => {
      const agent = new http.Agent({ proxyEnv: { HTTP_PROXY: origin } });
      assert.strictEqual(await read('http://127.0.0.1:1/a', { agent }), 'http://127.0.0.1:1/a');
    },
  ));
