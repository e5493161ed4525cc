// HTTPS requests over a few kept-alive connections, with both ends in this process.
const https = require('node:https');
const { inParallel, listen, selfSigned, sizes, users } = require('../data.js');

const pem = selfSigned('ec');
const body = JSON.stringify(users(20));
const agent = new https.Agent({ keepAlive: true, ca: pem, servername: 'localhost' });

listen(https.createServer({ key: pem, cert: pem }, (_request, response) => response.end(body))).then(async (port) => {
  let total = 0;
  await inParallel(sizes[0], 8, async () => {
    const response = await new Promise((resolve) => https.get({ host: '127.0.0.1', port, agent }, resolve));
    for await (const chunk of response) total += chunk.length;
  });
  console.log(total);
  process.exit();
});
