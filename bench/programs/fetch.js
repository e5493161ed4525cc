// Fetches JSON from a bare TCP server, so that nearly all of the work is the client's.
const net = require('node:net');
const { inParallel, listen, sizes, users } = require('../data.js');

const [requests, usersEach] = sizes;
const body = JSON.stringify(users(usersEach));
const reply = Buffer.from(
  `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
);
const server = net.createServer((socket) => socket.on('data', () => socket.write(reply)).on('error', () => {}));

listen(server).then(async (port) => {
  let total = 0;
  await inParallel(requests, 16, async (i) => {
    const response = await fetch(`http://127.0.0.1:${port}/users?page=${i}`, {
      headers: { accept: 'application/json' },
    });
    const page = await response.json();
    total += page.length;
  });
  console.log(total);
  process.exit();
});
