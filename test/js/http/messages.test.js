'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { test } = require('../support.js');
const { talk, using, withServer } = require('./peers.js');

const LAST = 'Host: a\r\nConnection: close\r\n\r\n';
const bodyOf = (response) => response.split('\r\n\r\n')[1];

test('requests with the same lines share nothing', async () => {
  const listener = ({ headers }, response) => {
    response.end(JSON.stringify(headers));
    headers.host = 'changed';
    headers['set-cookie']?.push('added');
  };
  await withServer(listener, async ({ port }) => {
    for (const [lines, expected] of [
      ['A: 1\r\na: 2\r\n', { a: '1, 2' }],
      ['A: 3\r\na: 4\r\n', { a: '3, 4' }],
      ['Set-Cookie: x\r\n', { 'set-cookie': ['x'] }],
    ]) {
      for (let i = 0; i < 4; i++) {
        const seen = JSON.parse(bodyOf(await talk(port, `GET / HTTP/1.1\r\n${lines}${LAST}`)));
        assert.deepStrictEqual(seen, { ...expected, host: 'a', connection: 'close' });
      }
    }
  });
});

for (const [encoding, expected] of [
  [undefined, Buffer.from('abcd')],
  ['utf8', 'abcd'],
  ['hex', '61626364'],
]) {
  test(`a short body is read as ${encoding ?? 'bytes'}`, async () => {
    let chunk;
    const listener = async (request, response) => {
      if (encoding) request.setEncoding(encoding);
      [chunk] = await once(request, 'data');
      response.end();
    };
    await withServer(listener, ({ port }) => talk(port, `PUT / HTTP/1.1\r\nContent-Length: 4\r\n${LAST}abcd`));
    assert.deepStrictEqual(chunk, expected);
    if (!encoding) assert.strictEqual(chunk.buffer.byteLength, 4);
  });
}

test('a value that one server lets through is still refused by a strict one', () => {
  const relaxed = http.request({ createConnection() {}, httpValidation: 'relaxed' });
  relaxed.setHeader('X-Odd', '\x01').end();
  assert.throws(() => new http.OutgoingMessage().setHeader('X-Odd', '\x01'), { code: 'ERR_INVALID_CHAR' });
});

test('the date moves on', async () => {
  const dateOf = async (origin) => (await once(http.get(origin), 'response'))[0].resume().headers.date;
  await withServer(
    (_, response) => response.end(),
    async ({ origin }) => {
      const first = await dateOf(origin);
      while ((await dateOf(origin)) === first) await sleep(100);
      assert.ok(Date.parse(await dateOf(origin)) > Date.parse(first));
    },
  );
});

function appWith(members = {}) {
  const app = (request, response) => app.handle(request, response);
  app.request = Object.create(http.IncomingMessage.prototype, { app: { value: app }, ...members });
  app.response = Object.create(http.ServerResponse.prototype, { app: { value: app } });
  app.handle = (request, response) => {
    Object.setPrototypeOf(request, app.request);
    Object.setPrototypeOf(response, app.response).end(`${request.url} ${request.app === app}`);
  };
  return app;
}

test("only an app sees its prototypes on messages, and they may have a field's name", async () => {
  for (const app of [appWith(), appWith({ url: { get: () => 'shadowed' } })]) {
    await using(http.createServer(app), async ({ port, server }) => {
      const seen = [];
      const get = async (lines = '') => bodyOf(await talk(port, `GET /x HTTP/1.1\r\n${lines}${LAST}`));
      assert.strictEqual(await get(), '/x true');
      server.on('upgrade', (request, socket) => seen.push(request.app) && socket.end());
      await get('Connection: upgrade\r\nUpgrade: x\r\n');
      server.prependListener('request', (request, response) => seen.push(request.app, response.app));
      assert.strictEqual(await get(), '/x true');
      assert.deepStrictEqual(seen, [undefined, undefined, undefined]);
    });
  }
});

test('pipelined responses finish in order, and none follows one that closes', async () => {
  const finished = [];
  const listener = ({ url }, response) => {
    if (url === '/4') response.setHeader('Connection', 'close');
    response.on('finish', () => finished.push(url));
    if (url === '/2') setImmediate(() => response.end(url));
    else response.end(url);
  };
  const requests = [0, 1, 2, 3, 4, 5].map((n) => `GET /${n} HTTP/1.1\r\nHost: a\r\n\r\n`);
  const answer = await withServer(listener, ({ port }) => talk(port, requests.join('')));
  const expected = ['/0', '/1', '/2', '/3', '/4'];
  assert.deepStrictEqual(answer.match(/(?<=\n)\/\d/g), expected);
  assert.deepStrictEqual(finished, expected);
});

test('a long list of headers is edited like a short one', () => {
  const message = new http.OutgoingMessage();
  for (let i = 0; i < 200; i++) message.setHeader(`X-${i}`, i);
  message.removeHeader('x-7');
  message.setHeader('x-150', 'new').appendHeader('X-199', ['a', 'b']).setHeader('x-7', 'back');
  const values = [6, 7, 8, 150, 199, 200].map((i) => message.getHeader(`x-${i}`));
  assert.deepStrictEqual(values, [6, 'back', 8, 'new', [199, 'a', 'b'], undefined]);
  assert.strictEqual(message.getHeaderNames().length, 200);
});
