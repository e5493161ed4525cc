// Many streams over one HTTP/2 connection, with both ends in this process.
const http2 = require('node:http2');
const { inParallel, listen, sizes, users } = require('../data.js');

const body = JSON.stringify(users(20));

listen(http2.createServer((_request, response) => response.end(body))).then(async (port) => {
  const session = http2.connect(`http://127.0.0.1:${port}`);
  let total = 0;
  await inParallel(sizes[0], 32, async (i) => {
    for await (const chunk of session.request({ ':path': `/users/${i}` })) total += chunk.length;
  });
  console.log(total);
  process.exit();
});
