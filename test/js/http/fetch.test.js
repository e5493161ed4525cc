'use strict';

const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const zlib = require('node:zlib');
const { test } = require('../support.js');
const { textOf, withRawServer, withServer } = require('./peers.js');

async function route(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://a');
  if (pathname === '/echo')
    return request.pipe(response.setHeader('content-type', request.headers['content-type'] ?? ''));
  if (pathname === '/stall') return response.write('first');
  if (pathname === '/loop') return response.writeHead(302, { location: '/loop' }).end();
  if (pathname === '/go')
    return response.writeHead(+searchParams.get('status'), { location: searchParams.get('to') }).end();
  response.setHeader('set-cookie', ['a=1', 'b=2']);
  response.end(JSON.stringify({ method: request.method, headers: request.headers, body: await textOf(request) }));
}

const served = (name, body) => test(name, () => withServer(route, body));
const json = async (...args) => (await fetch(...args)).json();

served('a request has the default headers', async ({ origin, port }) => {
  assert.deepStrictEqual((await json(origin, { headers: { 'X-A': ' b ' } })).headers, {
    host: `127.0.0.1:${port}`,
    connection: 'keep-alive',
    'x-a': 'b',
    accept: '*/*',
    'accept-language': '*',
    'sec-fetch-mode': 'cors',
    'user-agent': 'node',
    'accept-encoding': 'gzip, deflate',
  });
});

served('a response describes itself, and is read once', async ({ origin }) => {
  const response = await fetch(`${origin}/a?b#c`);
  const { url, status, statusText, ok, type, redirected, headers } = response;
  assert.deepStrictEqual(
    [url, status, statusText, ok, type, redirected],
    [`${origin}/a?b`, 200, 'OK', true, 'basic', false],
  );
  assert.deepStrictEqual(headers.getSetCookie(), ['a=1', 'b=2']);
  assert.throws(() => headers.set('a', 'b'), TypeError);
  const copy = response.clone();
  assert.strictEqual(await response.text(), await copy.text());
  assert.strictEqual(response.bodyUsed, true);
  await assert.rejects(response.text(), TypeError);
});

served('connections are kept', async ({ origin, sockets }) => {
  for (let i = 0; i < 10; i++) await json(origin);
  assert.ok(sockets.size <= 2);
});

served('each kind of body arrives', async ({ origin }) => {
  const bytes = new TextEncoder().encode('a=é');
  for (const body of ['a=é', bytes, bytes.buffer, new Blob([bytes]), ReadableStream.from([bytes])]) {
    assert.strictEqual((await json(origin, { method: 'PUT', body, duplex: 'half' })).body, 'a=é');
  }
});

served('a form comes back whole', async ({ origin }) => {
  const body = new FormData();
  body.append('a"b', 'line\nline');
  body.append('file', new File([Uint8Array.of(0, 255)], 'é.bin', { type: 'x/y' }));
  const form = await (await fetch(`${origin}/echo`, { method: 'POST', body })).formData();
  const file = form.get('file');
  assert.strictEqual(form.get('a"b'), 'line\r\nline');
  assert.deepStrictEqual([file.name, file.type, await file.bytes()], ['é.bin', 'x/y', Uint8Array.of(0, 255)]);
});

served('a large body streams', async ({ origin }) => {
  const body = Buffer.alloc(5 << 20, 'abcdefg');
  const response = await fetch(`${origin}/echo`, { method: 'POST', body });
  assert.ok(Buffer.concat(await Array.fromAsync(response.body)).equals(body));
});

served('redirects keep or drop the body by status', async ({ origin }) => {
  for (const [status, ...expected] of [
    [302, 'GET', ''],
    [303, 'GET', ''],
    [307, 'POST', 'x'],
  ]) {
    const { method, body } = await json(`${origin}/go?status=${status}&to=/`, { method: 'POST', body: 'x' });
    assert.deepStrictEqual([method, body], expected);
  }
  assert.strictEqual((await fetch(`${origin}/loop`, { redirect: 'manual' })).status, 302);
  await assert.rejects(fetch(`${origin}/loop`), (error) => error.cause.message === 'redirect count exceeded');
});

served('credentials stay with their origin', ({ origin }) =>
  withServer(route, async (other) => {
    const init = { headers: { authorization: 'a', cookie: 'b' } };
    const { headers } = await json(`${origin}/go?status=302&to=${other.origin}`, init);
    assert.deepStrictEqual([headers.authorization, headers.cookie], [undefined, undefined]);
  }),
);

served('a signal ends a body that is under way', async ({ origin }) => {
  const controller = new AbortController();
  const text = (await fetch(`${origin}/stall`, { signal: controller.signal })).text();
  controller.abort();
  await assert.rejects(text, { name: 'AbortError' });
  await assert.rejects(fetch(origin, { signal: AbortSignal.abort(7) }), (reason) => reason === 7);
});

for (const use of ['response', 'response.body', 'response.body.getReader().read()']) {
  served(`an abandoned ${use} frees its connection`, async ({ origin, server }) => {
    const script = `fetch('${origin}/stall').then((response) => ${use}).then(() => setInterval(gc, 5).unref())`;
    const child = spawn(process.execPath, ['--expose-gc', '-e', script], { stdio: 'inherit' });
    const [, response] = await once(server, 'request');
    await Promise.all([once(response, 'close'), once(child, 'exit')]);
  });
}

for (const [coding, encode] of Object.entries({
  gzip: zlib.gzipSync,
  deflate: zlib.deflateRawSync,
  zstd: zlib.zstdCompressSync,
  'gzip, br': (text) => zlib.brotliCompressSync(zlib.gzipSync(text)),
})) {
  const text = 'héllo '.repeat(50_000);
  test(`${coding} is decoded`, () =>
    withServer(
      (_, response) => response.setHeader('content-encoding', coding).end(encode(text)),
      async ({ origin }) => assert.strictEqual(await (await fetch(origin)).text(), text),
    ));
}

test('a body that is cut short is an error', () =>
  withRawServer(
    (socket) => socket.end('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc'),
    async ({ origin }) => assert.rejects((await fetch(origin)).text(), { name: 'TypeError', message: 'terminated' }),
  ));

test('a refused connection is the cause', async () => {
  const origin = await withServer(route, (peer) => peer.origin);
  await assert.rejects(
    fetch(origin),
    (error) => error.message === 'fetch failed' && error.cause.code === 'ECONNREFUSED',
  );
});

test('a data URL needs no server', async () => {
  const response = await fetch('data:text/x;base64,w6k=');
  assert.deepStrictEqual([response.headers.get('content-type'), await response.text()], ['text/x', 'é']);
});

test('Headers joins, sorts and checks', () => {
  const headers = new Headers([
    ['B', '1'],
    ['a', '2'],
    ['b', '3'],
  ]);
  assert.deepStrictEqual(
    [...headers],
    [
      ['a', '2'],
      ['b', '1, 3'],
    ],
  );
  for (const pair of [
    ['a b', 'c'],
    ['a', 'b\r\nc'],
    ['a', '\u0100'],
  ])
    assert.throws(() => headers.set(...pair), TypeError);
});

test('a Request takes over the body of another', async () => {
  const first = new Request('http://a/', { method: 'post', body: new URLSearchParams({ a: 'b c' }) });
  const second = new Request(first);
  assert.deepStrictEqual([first.bodyUsed, second.method, (await second.formData()).get('a')], [true, 'POST', 'b c']);
  assert.throws(() => new Request('http://a/', { body: 'x' }), TypeError);
});

test('a Response can be made by hand', async () => {
  assert.deepStrictEqual(await Response.json({ a: 1 }).json(), { a: 1 });
  assert.strictEqual(await textOf(new Response('\ufeffé').textStream()), 'é');
  assert.throws(() => new Response('x', { status: 204 }), TypeError);
});

const large = Buffer.from(Uint32Array.from({ length: 300_000 }, (_, i) => i).buffer);

test('a large body of known length is read whole, however late, and its connection serves again', async () => {
  const sockets = new Set();
  const respond = (request, response) => {
    sockets.add(request.socket);
    response.end(large);
  };
  await withServer(respond, async ({ origin }) => {
    for (const turns of [0, 1, 2, 20]) {
      const response = await fetch(origin);
      for (let i = 0; i < turns; i++) await new Promise(setImmediate);
      assert.ok(large.equals(await response.bytes()), `after ${turns} turns`);
    }
  });
  assert.strictEqual(sockets.size, 1);
});

test('a large body that is cut short or aborted fails', () => {
  const respond = (request, response) => {
    response.setHeader('content-length', large.length + 1);
    response.write(large, () => request.url === '/cut' && response.destroy());
  };
  return withServer(respond, async ({ origin }) => {
    await assert.rejects((await fetch(`${origin}/cut`)).bytes(), { message: 'terminated' });
    const controller = new AbortController();
    const reading = (await fetch(origin, { signal: controller.signal })).bytes();
    setImmediate(() => controller.abort());
    await assert.rejects(reading, { name: 'AbortError' });
  });
});

served('default headers follow each request in turn', async ({ origin }) => {
  const cases = [
    [{}, '*/*', undefined],
    [{ headers: { accept: 'a/b' } }, 'a/b', undefined],
    [{ headers: { 'if-match': 'x' } }, '*/*', 'no-cache'],
    [{ cache: 'no-cache' }, '*/*', 'max-age=0'],
    [{}, '*/*', undefined],
  ];
  for (const [init, ...expected] of cases) {
    const { headers } = await json(origin, init);
    assert.deepStrictEqual([headers.accept, headers['cache-control']], expected);
  }
});

test('a long list of headers is changed like a short one', () => {
  for (const count of [3, 40]) {
    const headers = new Headers(Array.from({ length: count }, (_, i) => [`h${i}`, `${i}`]));
    headers.append('H0', 'more');
    headers.delete('h1');
    headers.set('h2', 'new');
    headers.append('h1', 'back');
    assert.deepStrictEqual(
      ['h0', 'h1', 'h2', 'hx'].map((name) => headers.get(name)),
      ['0, more', 'back', 'new', null],
    );
    assert.strictEqual([...headers].length, count);
  }
});

test('long headers keep their contents through deletions', () => {
  const names = Array.from({ length: 40 }, (_, i) => `h${i + 10}`);
  const headers = new Headers(names.map((name) => [name, name]));
  for (const name of names.slice(0, 20)) headers.delete(name);
  headers.set('z', '1');
  assert.deepStrictEqual([...new Headers(headers).keys()], [...names.slice(20), 'z']);
  for (const name of names) headers.delete(name);
  headers.append('z', '2');
  assert.deepStrictEqual([[...headers], headers.has('h49')], [[['z', '1, 2']], false]);
});
