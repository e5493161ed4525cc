// A server with one slow route, and a client for it. Try: nodus --trace-loop=loop.html examples/slow_server.js
const fs = require('node:fs/promises');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');

function countPrimes(limit) {
  let count = 0;
  for (let n = 2; n < limit; n++) {
    let divisor = 2;
    while (divisor * divisor <= n && n % divisor !== 0) divisor++;
    if (divisor * divisor > n) count++;
  }
  return count;
}

const server = http.createServer(async (request, response) => {
  if (request.url === '/primes') setImmediate(() => response.end(`${countPrimes(300_000)}`));
  else response.end(await fs.readFile(__filename));
});

server.listen(0, '127.0.0.1', async () => {
  for (let i = 1; i <= 12; i++) {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/${i % 4 === 0 ? 'primes' : 'source'}`);
    await response.text();
    await sleep(10);
  }
  server.close();
});
