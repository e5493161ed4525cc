// Servers on loopback for the tests of this folder.
'use strict';

const { once } = require('node:events');

const host = '127.0.0.1';

// Returns the options that connect to the server, which keeps nothing alive.
async function listen(server) {
  await once(server.listen(0, host).unref(), 'listening');
  return { host, port: server.address().port };
}

// Reads to the end, and leaves the writing side open.
async function readAll(socket) {
  const chunks = [];
  await once(
    socket.on('data', (chunk) => chunks.push(chunk)),
    'end',
  );
  return Buffer.concat(chunks);
}

const readText = async (socket) => `${await readAll(socket)}`;

// Bytes in which any loss, repeat or swap shows.
const counting = (size) => Buffer.from(Uint32Array.from({ length: size / 4 }, (_, i) => i).buffer);

module.exports = { counting, host, listen, readAll, readText };
