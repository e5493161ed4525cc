'use strict';

const assert = require('node:assert');
const { createHash } = require('node:crypto');
const { once } = require('node:events');
const { websocketMask, websocketUnmask } = require('node:http');
const zlib = require('node:zlib');
const { test } = require('../support.js');
const { withServer } = require('./peers.js');

const frame = (first, payload = '') =>
  Buffer.concat([Buffer.of(first, Buffer.byteLength(payload)), Buffer.from(payload)]);
const CLOSE = frame(0x88, Buffer.of(3, 232, 0x6f, 0x6b));

// Returns a client's frames to it, unmasked, until it closes.
function echo(socket) {
  let held = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    for (held = Buffer.concat([held, chunk]); held.length >= 6; ) {
      const short = held[1] & 127;
      const start = { 126: 8, 127: 14 }[short] ?? 6;
      const end = start + (short < 126 ? short : held.readUIntBE(short === 126 ? 2 : 4, short === 126 ? 2 : 6));
      if (end > held.length) return;
      const payload = held.subarray(start, end).map((byte, i) => byte ^ held[start - 4 + (i % 4)]);
      socket.write(Buffer.concat([Buffer.of(held[0], short), held.subarray(2, start - 4), payload]));
      if (held[0] === 0x88) socket.end();
      held = held.subarray(end);
    }
  });
}

// Returns a client's events, in brief, up to 'close'.
function converse(serve, { fields = '', protocols = [], onOpen } = {}) {
  return withServer(undefined, async ({ origin, server }) => {
    server.on('upgrade', ({ headers }, socket) => {
      const accept = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
      const head = `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept.digest('base64')}`;
      socket.on('error', () => {}).write(`HTTP/1.1 101 OK\r\n${head}\r\n${fields}\r\n`);
      serve(socket);
    });
    const client = Object.assign(new WebSocket(origin, protocols), { binaryType: 'arraybuffer' });
    const events = [];
    client.onopen = () => onOpen?.(client, events);
    client.onmessage = ({ data }) => events.push(typeof data === 'string' ? data : Buffer.from(data));
    client.onerror = () => events.push('error');
    const [{ code, reason, wasClean }] = await once(client, 'close');
    return [...events, [code, reason, wasClean]];
  });
}

const sending =
  (...frames) =>
  (socket) =>
    socket.once('data', () => socket.end()).write(Buffer.concat(frames));

test('messages of each kind and size come back in order', async () => {
  const sent = ['', 'é', 'x'.repeat(126), Buffer.alloc(70_000, 'abc'), Buffer.of(1, 2)];
  function onOpen(client, events) {
    for (const data of sent) client.send(data.length === 70_000 ? new Blob([data]) : data);
    client.addEventListener('message', () => events.length === sent.length && client.close(4000, 'done'));
  }
  assert.deepStrictEqual(await converse(echo, { onOpen }), [...sent, [4000, 'done', true]]);
});

test('fragments are joined around a control frame', async () => {
  const frames = [frame(0x01, Buffer.of(0xc3)), frame(0x8a), frame(0x80, Buffer.of(0xa9)), CLOSE];
  assert.deepStrictEqual(await converse(sending(...frames)), ['é', [1000, 'ok', true]]);
});

test('a ping is answered with its payload', async () => {
  let answer;
  await converse((socket) => {
    socket.write(frame(0x89, 'hi'));
    socket.once('data', (data) => {
      answer = [data[0], String.fromCharCode(data[6] ^ data[2], data[7] ^ data[3])];
      socket.destroy();
    });
  });
  assert.deepStrictEqual(answer, [0x8a, 'hi']);
});

test('a compressed message may refer to the one before', async () => {
  const text = 'some text to repeat';
  const pack = (options) =>
    zlib.deflateRawSync(text, { ...options, finishFlush: zlib.constants.Z_SYNC_FLUSH }).subarray(0, -4);
  const frames = [frame(0xc1, pack()), frame(0xc1, pack({ dictionary: Buffer.from(text) })), CLOSE];
  const fields = 'Sec-WebSocket-Extensions: permessage-deflate\r\n';
  assert.deepStrictEqual(await converse(sending(...frames), { fields }), [text, text, [1000, 'ok', true]]);
});

for (const [name, serve, options] of [
  ['invalid UTF-8', sending(frame(0x81, Buffer.of(0xff)))],
  ['a reserved opcode', sending(frame(0x83))],
  ['a stray continuation', sending(frame(0x80, 'a'))],
  ['compression that was not agreed', sending(frame(0xc1, 'a'))],
  ['a length past the limit', sending(Buffer.of(0x82, 127, 0, 0, 1, 0, 0, 0, 0, 0))],
  ['a protocol that was not offered', echo, { protocols: ['a'], fields: 'Sec-WebSocket-Protocol: b\r\n' }],
  ['an end with no closing frame', (socket) => socket.end()],
]) {
  test(`${name} fails the connection`, async () =>
    assert.deepStrictEqual(await converse(serve, options), ['error', [1006, '', false]]));
}

test('misuse throws', async () => {
  assert.throws(() => new WebSocket('ftp://127.0.0.1'), { name: 'SyntaxError' });
  assert.throws(() => new WebSocket('ws://127.0.0.1', ['a', 'A']), { name: 'SyntaxError' });
  await withServer(undefined, ({ origin }) => {
    const client = new WebSocket(origin);
    const closed = once(client, 'close');
    assert.throws(() => client.send('early'), { name: 'InvalidStateError' });
    assert.throws(() => client.close(1001), { name: 'InvalidAccessError' });
    client.close();
    return closed;
  });
});

test('masking undoes itself at any length', () => {
  const mask = Buffer.of(1, 2, 4, 128);
  for (const size of [5, 1001]) {
    const [source, output] = [Buffer.alloc(size, 'abc'), Buffer.alloc(size + 1)];
    websocketMask(source, mask, output, 1, size);
    assert.deepStrictEqual(
      output.subarray(1),
      source.map((byte, i) => byte ^ mask[i % 4]),
    );
    websocketUnmask(output.subarray(1), mask);
    assert.deepStrictEqual(output.subarray(1), source);
  }
});
