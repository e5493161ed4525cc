// Gets JSON with node:http from a bare TCP server, so that nearly all of the work is the client's.
const http = require('node:http');
const { inParallel, listen, serveJSON, sizes } = require('../data.js');

const [requests, usersEach] = sizes;

const get = (url) =>
  new Promise((resolve, reject) => {
    http
      .get(url, { headers: { accept: 'application/json' } }, (response) => {
        const chunks = [];
        response.on('data', (chunk) => chunks.push(chunk)).on('end', () => resolve(JSON.parse(Buffer.concat(chunks))));
      })
      .on('error', reject);
  });

listen(serveJSON(usersEach)).then(async (port) => {
  let total = 0;
  await inParallel(requests, 16, async (i) => {
    const page = await get(`http://127.0.0.1:${port}/users?page=${i}`);
    total += page.length;
  });
  console.log(total);
  process.exit();
});
