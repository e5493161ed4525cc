'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const http2 = require('node:http2');
const net = require('node:net');
const { Duplex, duplexPair } = require('node:stream');
const tls = require('node:tls');
const { test } = require('../support.js');
const { certify } = require('./certificates.js');
const { counting, host, listen, readAll, readText } = require('./peers.js');

const root = certify('root', { isAuthority: true });
const site = certify('site', { issuer: root, hosts: ['localhost'], addresses: [[127, 0, 0, 1]] });
const ca = root.cert;
const echo = (socket) => socket.pipe(socket);
const serve = async (options, listener = echo) => ({
  ca,
  ...(await listen(tls.createServer({ ...site, ...options }, listener))),
});

async function assertEchoes(socket, size = 1 << 20) {
  const data = counting(size);
  socket.end(data);
  assert.ok((await readAll(socket)).equals(data));
}

// Gives what `ask` makes of the connected socket, or the error's code.
async function negotiate(serverOptions, clientOptions, ask) {
  const socket = tls.connect({ ...(await serve(serverOptions)), ...clientOptions });
  const outcome = await once(socket, 'secureConnect').then(
    () => ask(socket),
    (error) => error.code,
  );
  socket.end().resume();
  return outcome;
}

for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
  test(`${maxVersion} carries a large write made before the handshake`, async () => {
    await assertEchoes(tls.connect(await serve({ maxVersion })), 16 << 20);
  });

  test(`${maxVersion} resumes on any server with the same ticket keys`, async () => {
    const ticketKeys = Buffer.alloc(48, 1);
    const first = tls.connect(await serve({ maxVersion, ticketKeys }));
    const [session] = await once(first.resume(), 'session');
    first.end();
    const reused = (socket) => socket.isSessionReused() && socket.authorized;
    assert.strictEqual(await negotiate({ maxVersion, ticketKeys }, { session }, reused), true);
    assert.strictEqual(await negotiate({ maxVersion }, { session }, reused), false);
  });

  test(`${maxVersion} shows the ticket keys that it has been using`, async () => {
    const server = tls.createServer({ ...site, maxVersion }, echo);
    const first = tls.connect({ ca, ...(await listen(server)) });
    const [session] = await once(first.resume(), 'session');
    first.end();
    const ticketKeys = server.getTicketKeys();
    const reused = await negotiate({ maxVersion, ticketKeys }, { session }, (socket) => socket.isSessionReused());
    assert.strictEqual(reused, true);
  });
}

test('writes of every size and encoding arrive in order', async () => {
  const socket = tls.connect(await serve());
  await once(socket, 'secureConnect');
  const pieces = [0, 4, 16380, 4, 16384, 70000, 8, 300000, 4].map(counting);
  for (const [i, piece] of pieces.entries()) socket.write(i % 2 ? piece : piece.toString('latin1'), 'latin1');
  socket.end();
  assert.ok((await readAll(socket)).equals(Buffer.concat(pieces)));
});

test('a reader that stalls holds the writer back, and then gets everything', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const socket = tls.connect(await serve({}, resolve));
  const data = counting(32 << 20);
  socket.end(data).resume();
  const peer = await promise;
  await once(peer, 'readable');
  await new Promise((done) => setTimeout(done, 50));
  assert.ok(peer.readableLength < 1 << 20 && !socket.writableFinished);
  assert.ok((await readAll(peer)).equals(data));
});

test('a half-open connection still answers', async () => {
  const target = await serve({ allowHalfOpen: true }, async (peer) => peer.end(`got ${await readText(peer)}`));
  assert.strictEqual(await readText(tls.connect(target).end('all')), 'got all');
});

test('STARTTLS upgrades a live socket', async () => {
  const server = net.createServer((plain) => {
    plain.once('data', () => {
      plain.write('go ahead');
      echo(new tls.TLSSocket(plain, { isServer: true, ...site }));
    });
  });
  const socket = net.connect(await listen(server));
  socket.write('STARTTLS');
  assert.strictEqual(`${await once(socket, 'data')}`, 'go ahead');
  await assertEchoes(tls.connect({ socket, ca }));
});

test('a hello that was peeked at and put back still counts', async () => {
  const secure = tls.createServer(site, echo);
  const sniffer = net.createServer((plain) => {
    plain.once('data', (hello) => {
      plain.pause().unshift(hello);
      secure.emit('connection', plain);
    });
  });
  await assertEchoes(tls.connect({ ca, ...(await listen(sniffer)) }));
});

test('TLS runs over any Duplex, and over TLS', async () => {
  const [near, far] = duplexPair();
  echo(new tls.TLSSocket(far, { isServer: true, ...site }));
  await assertEchoes(tls.connect({ socket: near, ca }));

  const inner = tls.createServer(site, echo);
  const socket = tls.connect(await serve({}, (outer) => inner.emit('connection', outer)));
  await once(socket, 'secureConnect');
  await assertEchoes(tls.connect({ socket, ca }));
});

test('a slow reader gets all that a Duplex delivered before it closed', async () => {
  const [near, far] = duplexPair({ highWaterMark: 4 << 20 });
  const data = counting(200_000);
  new tls.TLSSocket(far, { isServer: true, ...site }).resume().end(data);
  const socket = tls.connect({ socket: near, ca }).end('request');
  await Promise.race([once(near, 'close'), new Promise((done) => setTimeout(done, 200))]);
  await new Promise((done) => setTimeout(done, 10));
  assert.ok((await readAll(socket)).equals(data));
});

test('the server name chooses the certificate', async () => {
  const other = tls.createSecureContext(certify('other.test', { issuer: root }));
  const SNICallback = (name, done) => setImmediate(done, null, name === 'other.test' ? other : undefined);
  const subject = (socket) => socket.getPeerCertificate().subject.CN;
  assert.strictEqual(await negotiate({ SNICallback }, { servername: 'other.test' }, subject), 'other.test');
  assert.strictEqual(await negotiate({ SNICallback }, { servername: 'localhost' }, subject), 'site');
});

test('ALPN follows the order of the server, or its callback', async () => {
  const agree = (server, ALPNProtocols) => negotiate(server, { ALPNProtocols }, (socket) => socket.alpnProtocol);
  assert.strictEqual(await agree({ ALPNProtocols: ['b', 'a'] }, ['a', 'b']), 'b');
  assert.strictEqual(await agree({ ALPNProtocols: ['b'] }, undefined), false);
  assert.strictEqual(await agree({ ALPNCallback: ({ protocols }) => protocols.at(-1) }, ['a', 'c']), 'c');
  assert.strictEqual(
    await agree({ ALPNProtocols: ['h2'] }, ['http/1.1']),
    'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL',
  );
});

test('the list of the server decides the cipher, even when the client must say hello twice', async () => {
  const cipher = (server, client) => negotiate(server, client, (socket) => socket.getCipher().name);
  const chacha = 'TLS_CHACHA20_POLY1305_SHA256';
  assert.strictEqual(await cipher({}), 'TLS_AES_256_GCM_SHA384');
  assert.strictEqual(await cipher({ ciphers: chacha, ecdhCurve: 'P-384' }), chacha);
  assert.strictEqual(
    await cipher({ ciphers: 'ECDHE+CHACHA20:HIGH', maxVersion: 'TLSv1.2' }),
    'ECDHE-ECDSA-CHACHA20-POLY1305',
  );
  assert.match(
    await cipher({ ciphers: 'CHACHA20' }, { ciphers: 'AESGCM', maxVersion: 'TLSv1.2' }),
    /HANDSHAKE_FAILURE/,
  );
  assert.strictEqual(
    await cipher({ minVersion: 'TLSv1.3' }, { maxVersion: 'TLSv1.2' }),
    'ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION',
  );
});

test('both ends export the same keying material', async () => {
  const derive = (socket) => socket.exportKeyingMaterial(32, 'label').toString('hex');
  const socket = tls.connect(await serve({}, (peer) => peer.end(derive(peer))));
  await once(socket, 'secureConnect');
  assert.strictEqual(derive(socket), await readText(socket));
});

test('a peer that speaks no TLS, hangs up or stays silent is reported', async () => {
  const complaint = async (behave, handshakeTimeout) => {
    const server = tls.createServer({ ...site, handshakeTimeout });
    const client = net.connect(await listen(server)).resume();
    behave(client.on('error', () => {}));
    const [error] = await once(server, 'tlsClientError');
    client.destroy();
    return error.code;
  };
  assert.strictEqual(await complaint((client) => client.write('GET / HTTP/1.1\r\n\r\n')), 'ERR_SSL_HTTP_REQUEST');
  assert.strictEqual(await complaint((client) => client.end()), 'ECONNRESET');
  assert.strictEqual(await complaint(() => {}, 10), 'ERR_TLS_HANDSHAKE_TIMEOUT');

  const { port } = await listen(net.createServer((peer) => peer.resume().end('220 mail.test ready\r\n')));
  assert.strictEqual((await once(tls.connect(port, host), 'error'))[0].code, 'ERR_SSL_WRONG_VERSION_NUMBER');
});

test('a damaged record is an error, and none of it is delivered', async () => {
  const target = await serve({}, (peer) => echo(peer.on('error', () => {})));
  let damaging = false;
  const tamperer = net.createServer((client) => {
    const upstream = net.connect(target).on('error', () => {});
    client.on('error', () => {}).pipe(upstream);
    upstream.on('data', (chunk) => {
      if (damaging) chunk[chunk.length - 1] ^= 1;
      client.write(chunk);
    });
    client.on('close', () => upstream.destroy());
  });
  const socket = tls.connect({ ca, ...(await listen(tamperer)) });
  socket.write('intact');
  assert.strictEqual(`${await once(socket, 'data')}`, 'intact');
  damaging = true;
  socket.on('data', assert.fail).write('damaged');
  assert.strictEqual((await once(socket, 'error'))[0].code, 'ERR_SSL_DECRYPTION_FAILED_OR_BAD_RECORD_MAC');
  socket.destroy();
});

test("a first write through a relay leaves with the handshake's last flight", async () => {
  const { port } = await serve({}, (socket) => socket.resume());
  const wire = net.connect(port, host);
  const writes = [];
  const tap = new Duplex({
    read() {},
    write(chunk, _encoding, done) {
      writes.push(chunk.length);
      wire.write(chunk, done);
    },
  });
  wire.on('data', (chunk) => tap.push(chunk));
  const socket = tls.connect({ socket: tap, ca });
  await once(socket, 'secureConnect');
  const session = http2.connect('https://localhost', {
    createConnection: () => Duplex.from({ readable: socket, writable: socket }),
  });
  session.on('error', () => {});
  while (writes.length < 2) await new Promise(setImmediate);
  const [FINISHED, PREFACE] = [80, 24];
  assert.ok(writes[1] > FINISHED + PREFACE, `${writes}`);
  wire.destroy();
});
