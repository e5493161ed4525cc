'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { tempDir, test } = require('../support.js');
const { counting, host, listen, readAll, readText } = require('./peers.js');

const echoServer = () => net.createServer((socket) => socket.pipe(socket));
const errorOf = async (emitter) => (await once(emitter, 'error'))[0];

test('a large write comes back whole, and is counted', async () => {
  const data = counting(16 << 20);
  const socket = net.connect(await listen(echoServer())).end(data);
  assert.ok((await readAll(socket)).equals(data));
  assert.deepStrictEqual([socket.bytesWritten, socket.bytesRead], [data.length, data.length]);
});

test('corked writes keep their encodings', async () => {
  const socket = net.connect(await listen(echoServer()));
  await once(socket, 'connect');
  socket.cork();
  for (const args of [['é'], ['é', 'latin1'], ['ff', 'hex'], [new Uint8Array([1])]]) socket.write(...args);
  assert.strictEqual((await readAll(socket.end())).toString('hex'), 'c3a9e9ff01');
});

test('a half-open connection still answers', async () => {
  const server = net.createServer({ allowHalfOpen: true }, async (peer) => peer.end(`got ${await readText(peer)}`));
  assert.strictEqual(await readText(net.connect(await listen(server)).end('all')), 'got all');
});

test('a reader that stalls holds the writer back', async () => {
  const server = net.createServer();
  const socket = net.connect(await listen(server)).resume();
  const [peer] = await once(server, 'connection');
  assert.strictEqual(socket.write(Buffer.alloc(32 << 20)), false);
  await new Promise((done) => setTimeout(done, 50));
  assert.ok(peer.readableLength < 1 << 20);
  peer.resume();
  await once(socket, 'drain');
  socket.end();
});

test('a Unix socket serves, and its file goes when it closes', async () => {
  const file = path.join(tempDir(), 'é.sock');
  const server = echoServer().listen(file);
  assert.strictEqual(await readText(net.connect(file).end('local')), 'local');
  await once(server.close(), 'close');
  assert.strictEqual(fs.existsSync(file), false);
  assert.strictEqual((await errorOf(net.connect(file))).code, 'ENOENT');
});

test('failures name the call and the address', async () => {
  const server = net.createServer((peer) => peer.once('data', () => peer.resetAndDestroy()));
  const { port } = await listen(server);
  const taken = await errorOf(net.createServer().listen(port, host));
  assert.strictEqual(taken.message, `listen EADDRINUSE: address already in use ${host}:${port}`);
  const socket = net.connect(port, host);
  socket.write('x');
  assert.strictEqual((await errorOf(socket)).message, 'read ECONNRESET');
  server.close();
  assert.strictEqual((await errorOf(net.connect(port, host))).message, `connect ECONNREFUSED ${host}:${port}`);
});

test('the addresses of a name are tried in turn', async () => {
  const { port } = await listen(echoServer());
  const lookup = (_name, _options, done) =>
    done(
      null,
      ['127.0.0.2', host].map((address) => ({ address, family: 4 })),
    );
  const socket = net.connect({ host: 'two.test', port, lookup }).end('second');
  assert.strictEqual(await readText(socket), 'second');
  assert.deepStrictEqual(socket.autoSelectFamilyAttemptedAddresses, [`127.0.0.2:${port}`, `${host}:${port}`]);
});

test('a quiet socket times out and stays open', async () => {
  const socket = net.connect({ ...(await listen(echoServer())), timeout: 5 });
  await once(socket, 'timeout');
  assert.strictEqual(await readText(socket.end('late')), 'late');
});

test('a server drops connections past its limit', async () => {
  const server = Object.assign(echoServer(), { maxConnections: 1 });
  const target = await listen(server);
  const first = net.connect(target).resume();
  await once(server, 'connection');
  assert.strictEqual(await readText(net.connect(target)), '');
  first.end();
});

test('a block list matches addresses, ranges and subnets, and stops a connection', async () => {
  const blockList = new net.BlockList();
  blockList.addAddress(host);
  blockList.addRange('10.0.0.5', '10.0.1.5');
  blockList.addSubnet('fd00::', 8, 'ipv6');
  const blocked = (address) => blockList.check(address, `ipv${net.isIP(address)}`);
  assert.deepStrictEqual(['10.0.0.255', '::ffff:127.0.0.1', 'fdff::1'].map(blocked), [true, true, true]);
  assert.deepStrictEqual(['10.0.0.4', '10.0.1.6', 'fe00::'].map(blocked), [false, false, false]);
  assert.strictEqual(
    (await errorOf(net.connect({ ...(await listen(echoServer())), blockList }))).code,
    'ERR_IP_BLOCKED',
  );
});

test('isIP takes only whole addresses', () => {
  const texts = ['1.2.3.4', '01.2.3.4', '1.2.3', '256.0.0.0', '::', 'fe80::1%lo', '::ffff:1.2.3.4', '1::2::3', ''];
  assert.deepStrictEqual(texts.map(net.isIP), [4, 0, 0, 0, 6, 6, 6, 0, 0]);
});
