// Servers and clients for the HTTP tests, all on loopback.
'use strict';

const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');

// Runs body with a listening server's origin and port, and then closes the server.
async function using(server, body) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const result = await body({ origin: `http://127.0.0.1:${port}`, port, server, sockets });
  server.close();
  for (const socket of sockets) socket.destroy();
  return result;
}

const withServer = (listener, body, options = {}) => using(http.createServer(options, listener), body);

// A server that calls answer with its socket and each piece of text that it reads.
function withRawServer(answer, body) {
  const accept = (socket) => socket.on('error', () => {}).on('data', (data) => answer(socket, data.toString('latin1')));
  return using(net.createServer(accept), body);
}

// Sends text, and returns all that comes back before the server closes, without its Date fields.
async function talk(port, text) {
  const socket = net.connect(port, '127.0.0.1').setEncoding('latin1');
  socket.write(text, 'latin1');
  return (await textOf(socket)).replace(/Date: .*\r\n/g, '');
}

const textOf = async (stream) => (await Array.fromAsync(stream)).join('');

module.exports = { talk, textOf, using, withRawServer, withServer };
