// The inputs that the workloads share.
exports.sizes = process.argv.slice(2).map(Number);

exports.users = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    name: `User ${id}`,
    email: `user${id}@example.com`,
    active: id % 3 === 0,
    tags: ['reader', `group-${(id * 7919) % 101}`],
  }));

// Runs `count` jobs, `width` at a time.
exports.inParallel = (count, width, job) => {
  let next = 0;
  const lane = async () => {
    while (next < count) await job(next++);
  };
  return Promise.all(Array.from({ length: width }, lane));
};

exports.listen = (server) =>
  new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(server.address().port)));

// A bare TCP server that answers whatever it reads with that many users.
exports.serveJSON = (count) => {
  const body = JSON.stringify(exports.users(count));
  const reply = Buffer.from(
    `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
  );
  return require('node:net').createServer((socket) =>
    socket.on('data', () => socket.write(reply)).on('error', () => {}),
  );
};

// A key of the type "ec" or "rsa" and its certificate for localhost, in one PEM text.
exports.selfSigned = (type) => {
  const key = type === 'ec' ? 'ec -pkeyopt ec_paramgen_curve:P-256' : 'rsa:2048';
  const request = `req -x509 -newkey ${key} -nodes -keyout - -subj /CN=localhost`;
  return require('node:child_process').execFileSync('openssl', request.split(' '), { stdio: 'pipe' });
};
