'use strict';

const assert = require('node:assert');
const dgram = require('node:dgram');
const { on, once } = require('node:events');
const { test } = require('../support.js');
const { host } = require('./peers.js');

async function bound() {
  const socket = dgram.createSocket('udp4').bind(0, host);
  await once(socket, 'listening');
  return socket;
}

test('datagrams keep their bounds, and say who sent them', async () => {
  await using receiver = await bound();
  await using sender = await bound();
  const { port } = receiver.address();
  const messages = on(receiver, 'message');
  sender.send(['jo', Buffer.from('ined')], port, host);
  sender.send('', port, host);
  sender.send(Buffer.from('a slice'), 2, 5, port, host);
  for (const text of ['joined', '', 'slice']) {
    const [data, from] = (await messages.next()).value;
    assert.deepStrictEqual([`${data}`, from], [text, { ...sender.address(), size: text.length }]);
  }
});

test('a connected socket has one peer until it disconnects', async () => {
  await using receiver = await bound();
  await using sender = dgram.createSocket('udp4');
  sender.connect(receiver.address().port, host);
  await once(sender, 'connect');
  assert.deepStrictEqual(sender.remoteAddress(), receiver.address());
  sender.send('direct');
  assert.strictEqual(`${(await once(receiver, 'message'))[0]}`, 'direct');
  sender.disconnect();
  assert.throws(() => sender.remoteAddress(), { code: 'ERR_SOCKET_DGRAM_NOT_CONNECTED' });
});

test('the largest datagram arrives, and a larger one is an error', async () => {
  await using socket = await bound();
  const send = (size) => new Promise((done) => socket.send(Buffer.alloc(size), socket.address().port, host, done));
  assert.strictEqual((await send(65508)).code, 'EMSGSIZE');
  send(65507);
  assert.strictEqual((await once(socket, 'message'))[0].length, 65507);
});

test('a port in use is an error, and a closed socket throws', async () => {
  await using first = await bound();
  const second = dgram.createSocket('udp4').bind(first.address().port, host);
  assert.strictEqual((await once(second, 'error'))[0].code, 'EADDRINUSE');
  second.close();
  assert.throws(() => second.address(), { code: 'ERR_SOCKET_DGRAM_NOT_RUNNING' });
});
