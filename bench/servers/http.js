// GET /users/N answers with N users as JSON, and /bytes/N with that many bytes.
const http = require('node:http');
const { listen, users } = require('../data.js');

const everyone = users(100);
const bytes = Buffer.alloc(1 << 20, 'x');

const server = http.createServer((request, response) => {
  const [, kind, count] = request.url.split('/');
  if (kind === 'bytes') return response.end(bytes.subarray(0, Number(count)));
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify(everyone.slice(0, Number(count))));
});
listen(server).then((port) => console.log(`${port}`));
