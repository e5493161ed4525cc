// A server and a client that is connected to it.
'use strict';

const { once } = require('node:events');
const http2 = require('node:http2');

// Runs body(client, server), and then closes both.
async function withPeers(server, body, clientOptions) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = http2.connect(
    `${clientOptions?.ca ? 'https' : 'http'}://127.0.0.1:${server.address().port}`,
    clientOptions,
  );
  await body(client, server);
  client.close();
  await new Promise((resolve) => server.close(resolve));
}

// Resolves to { headers, body, trailers, rstCode, error } once the stream has closed.
function outcome(stream) {
  const seen = { body: '' };
  for (const [event, name] of Object.entries({
    response: 'headers',
    push: 'headers',
    trailers: 'trailers',
    error: 'error',
  })) {
    stream.on(event, (value) => Object.assign(seen, { [name]: value }));
  }
  stream.setEncoding('utf8').on('data', (text) => Object.assign(seen, { body: seen.body + text }));
  return new Promise((resolve) => stream.on('close', () => resolve({ ...seen, rstCode: stream.rstCode })));
}

module.exports = { outcome, withPeers };
