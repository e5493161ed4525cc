// Fetches JSON from a bare TCP server, so that nearly all of the work is the client's.
const { inParallel, listen, serveJSON, sizes } = require('../data.js');

const [requests, usersEach] = sizes;

listen(serveJSON(usersEach)).then(async (port) => {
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
