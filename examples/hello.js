// Starts an HTTP server, asks it for a greeting, and stops it.
const http = require('node:http');

const server = http.createServer((_request, response) => {
  response.end(`Hello from nodus ${process.versions.nodus}`);
});

server.listen(0, '127.0.0.1', async () => {
  const response = await fetch(`http://127.0.0.1:${server.address().port}`);
  console.log(await response.text());
  server.close();
});
