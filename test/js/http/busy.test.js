// A poll that finds many requests sends their responses together. That must not show.
'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { fork } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { mustCall, test } = require('../support.js');
const { textOf, withServer } = require('./peers.js');

const CLIENTS = 8;
const GET = 'GET / HTTP/1.1\r\nHost: a\r\n\r\n';

async function connectAll(port) {
  const sockets = Array.from({ length: CLIENTS }, () => net.connect(port, '127.0.0.1'));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));
  return sockets;
}

async function checkAnswers(sockets) {
  for (const socket of sockets) socket.write(GET);
  for (const text of await Promise.all(sockets.map(textOf))) assert.match(text, /\r\n\r\nanswer$/);
}

function serveAndExit() {
  let answered = 0;
  const server = http.createServer((_, response) => {
    response.end('answer');
    if (++answered === CLIENTS) process.exit();
  });
  server.listen(0, '127.0.0.1', () => process.send(server.address().port));
}

function defineTests() {
  test('a response precedes the closing of its socket', () =>
    withServer(
      ({ socket }, response) => response.end('answer') && socket.destroy(),
      async ({ port }) => checkAnswers(await connectAll(port)),
    ));

  test('a response finishes in its own context', () => {
    const storage = new AsyncLocalStorage();
    function answer(request, response) {
      const onFinish = () => {
        assert.strictEqual(storage.getStore(), request);
        request.socket.end();
      };
      storage.run(request, () => response.on('finish', mustCall(onFinish)).end('answer'));
    }
    return withServer(answer, async ({ port }) => checkAnswers(await connectAll(port)));
  });

  test('responses precede an exit', async () => {
    const [port] = await once(fork(__filename), 'message');
    await checkAnswers(await connectAll(port));
  });

  test('small writes meet backpressure, and none is lost', () => {
    let written = 0;
    let reader;
    async function flood(_, response) {
      for (let full = false; !full; written++) {
        full = !response.write('x'.repeat(4000));
        await new Promise(setImmediate);
      }
      reader.resume();
      await once(response, 'drain');
      response.end();
    }
    return withServer(flood, async ({ origin }) => {
      const [response] = await once(http.get(origin), 'response');
      let received = 0;
      reader = response.pause().on('data', (chunk) => {
        received += chunk.length;
      });
      await once(response, 'end');
      assert.strictEqual(received, written * 4000);
    });
  });
}

if (process.send) serveAndExit();
else defineTests();
