// The global WebSocket against an echo server from the ws package.
const http = require('node:http');
const { WebSocketServer } = require('ws');
const { listen, sizes } = require('../data.js');

const server = http.createServer();
new WebSocketServer({ server }).on('connection', (peer) =>
  peer.on('message', (data) => peer.send(data, { binary: false })),
);

listen(server).then((port) => {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  socket.onopen = () => socket.send('0');
  socket.onmessage = ({ data }) => {
    if (Number(data) < sizes[0]) return socket.send(`${Number(data) + 1}`);
    console.log(data);
    process.exit();
  };
});
