// Echo over TCP or TLS, with both ends in this process.
// usage: sockets.js tcp|ec|rsa CONNECTIONS ROUND_TRIPS BYTES
const { once } = require('node:events');
const { inParallel, listen, selfSigned, sizes } = require('../data.js');

const [, connections, trips, size] = sizes;
const pem = process.argv[2] === 'tcp' ? undefined : selfSigned(process.argv[2]);
const transport = require(pem ? 'node:tls' : 'node:net');
const message = Buffer.alloc(size, 'echo');
const server = transport.createServer({ key: pem, cert: pem, noDelay: true }, (socket) => socket.pipe(socket));

listen(server).then(async (port) => {
  let total = 0;
  await inParallel(connections, 16, () => {
    const socket = transport.connect({ host: '127.0.0.1', port, ca: pem, servername: 'localhost' }).setNoDelay();
    let received = 0;
    socket.write(message);
    socket.on('data', (chunk) => {
      received += chunk.length;
      total += chunk.length;
      if (received === trips * size) socket.end();
      else if (received % size === 0) socket.write(message);
    });
    return once(socket, 'close');
  });
  console.log(total);
  server.close();
});
