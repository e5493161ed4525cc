'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const childProcess = require('node:child_process');
const crypto = require('node:crypto');
const dgram = require('node:dgram');
const dns = require('node:dns');
const { EventEmitter, once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');
const path = require('node:path');
const stream = require('node:stream');
const timers = require('node:timers/promises');
const vm = require('node:vm');
const { MessageChannel, Worker } = require('node:worker_threads');
const zlib = require('node:zlib');
const { run, tempDir, test } = require('../support');

const storage = new AsyncLocalStorage();
const folder = tempDir();

const storeSeenBy = (store, start) =>
  new Promise((resolve) => storage.run(store, start, () => resolve(storage.getStore())));

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

const sources = {
  setTimeout: (done) => setTimeout(done, 1),
  setImmediate: (done) => setImmediate(done),
  setInterval(done) {
    let rounds = 0;
    const timer = setInterval(() => ++rounds === 2 && done(clearInterval(timer)), 1);
  },
  nextTick: (done) => process.nextTick(done),
  queueMicrotask: (done) => queueMicrotask(done),
  promise: (done) => Promise.resolve().then(done),
  rejection: (done) => Promise.reject(new Error('no')).catch(done),
  await: async (done) => done(await timers.setTimeout(1)),
  // biome-ignore lint/suspicious/noThenProperty: a thenable is the subject
  thenable: async (done) => await { then: (resolve) => setTimeout(() => resolve(done())) },
  'a promise of another context': (done) => vm.runInNewContext('Promise.resolve().then(done)', { done }),
  import: (done) => import('node:os').then(done),
  'AbortSignal.timeout': (done) => {
    const alive = setInterval(() => {}, 1000);
    AbortSignal.timeout(1).onabort = () => done(clearInterval(alive));
  },
  'fs.readFile': (done) => fs.readFile(__filename, done),
  'fs.exists': (done) => fs.exists(__filename, done),
  'a failed fs.stat': (done) => fs.stat(path.join(folder, 'missing'), done),
  'fs/promises': (done) => fs.promises.stat(__filename).then(done),
  'a file stream': (done) => fs.createReadStream(__filename).on('end', done).resume(),
  'fs.watch'(done) {
    const watcher = fs.watch(folder, () => done(watcher.close()));
    storage.exit(() => fs.writeFile(path.join(folder, 'watched'), '', () => {}));
  },
  'zlib.gzip': (done) => zlib.gzip('text', done),
  'a zlib stream': (done) => zlib.createGzip().on('data', done).end('text'),
  pbkdf2: (done) => crypto.pbkdf2('a', 'b', 1, 8, 'sha256', done),
  randomBytes: (done) => crypto.randomBytes(8, done),
  'dns.lookup': (done) => dns.lookup('localhost', done),
  'a child process': (done) => childProcess.execFile('true', done),
  pipeline: (done) => stream.pipeline(stream.Readable.from(['a']), new stream.PassThrough().resume(), done),
  datagram(done) {
    const socket = dgram.createSocket('udp4').on('message', () => done(socket.close()));
    socket.bind(0, '127.0.0.1', () => socket.send('a', socket.address().port, '127.0.0.1'));
  },
  'a port'(done) {
    const { port1, port2 } = new MessageChannel();
    port1.once('message', done);
    storage.run('sender', () => port2.postMessage(1));
  },
  "a worker's message": (done) =>
    new Worker('require("worker_threads").parentPort.postMessage(1)', { eval: true }).on('message', done),
  "a worker's exit": (done) => new Worker('', { eval: true }).on('exit', done),
};

test('every source of callbacks keeps its own store while the others run', async () => {
  const seen = await Promise.all(Object.entries(sources).map(([name, start]) => storeSeenBy(name, start)));
  assert.deepStrictEqual(seen, Object.keys(sources));
  assert.strictEqual(storage.getStore(), undefined);
});

test("a socket's events have the store that it was connected in", async () => {
  const server = net.createServer((socket) => socket.end('a'));
  const port = await listen(server);
  for (const event of ['connect', 'data', 'close']) {
    const seen = await storeSeenBy(event, (done) => net.connect(port, '127.0.0.1').on(event, done).resume());
    assert.strictEqual(seen, event);
  }
  server.close();
});

test('requests that share a connection do not share a store', async () => {
  const inherited = [];
  const server = http.createServer((request, response) => {
    inherited.push(storage.getStore());
    storage.run(request.url, () => setImmediate(() => response.end(storage.getStore())));
  });
  const port = await listen(server);
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const get = (name) =>
    new Promise((resolve) => {
      storage.run(name, () =>
        http.get({ host: '127.0.0.1', port, agent, path: `/${name}` }, (response) => {
          const atResponse = storage.getStore();
          response.on('data', (body) => resolve(`${atResponse} ${storage.getStore()} ${body}`));
        }),
      );
    });
  assert.deepStrictEqual(await Promise.all(['a', 'b', 'c'].map(get)), ['a a /a', 'b b /b', 'c c /c']);
  const viaFetch = await storage.run('d', async () => {
    const body = await (await fetch(`http://127.0.0.1:${port}/d`)).text();
    return `${storage.getStore()} ${body}`;
  });
  assert.strictEqual(viaFetch, 'd /d');
  assert.deepStrictEqual(inherited, [undefined, undefined, undefined, undefined]);
  agent.destroy();
  server.close();
});

test('enterWith in one request does not reach the next on that connection', async () => {
  const server = http.createServer((request, response) => {
    response.end(`${storage.getStore()}`);
    storage.enterWith(request.url);
  });
  const port = await listen(server);
  for (const name of ['a', 'b', 'c']) {
    assert.strictEqual(await (await fetch(`http://127.0.0.1:${port}/${name}`)).text(), 'undefined');
  }
  server.close();
});

test('enterWith ends with the callback that called it', async () => {
  for (const schedule of [setImmediate, setTimeout, process.nextTick, queueMicrotask]) {
    schedule(() => storage.enterWith('first'));
    assert.strictEqual(await new Promise((resolve) => schedule(() => resolve(storage.getStore()))), undefined);
  }
});

test('run passes arguments, returns the result and restores the store after a throw', () => {
  const add = (a, b) => storage.getStore() + a + b;
  assert.strictEqual(storage.run(1, add, 2, 3), 6);
  storage.run('outer', () => {
    assert.throws(() => storage.run('inner', assert.fail), { code: 'ERR_ASSERTION' });
    assert.strictEqual(storage.getStore(), 'outer');
    storage.exit(() => assert.strictEqual(storage.getStore(), undefined));
  });
});

test('a listener has the store of emit, unless it is bound', () => {
  const emitter = new EventEmitter();
  const seen = [];
  const note = () => seen.push(storage.getStore());
  storage.run('added', () => emitter.on('x', note).on('x', AsyncResource.bind(note)));
  storage.run('emitted', () => emitter.emit('x'));
  storage.run('captured', AsyncLocalStorage.snapshot)(note);
  assert.deepStrictEqual(seen, ['emitted', 'added', 'captured']);
});

test('a storage has a name and a default value', () => {
  const named = new AsyncLocalStorage({ name: 'user', defaultValue: 'nobody' });
  assert.deepStrictEqual([named.name, named.getStore()], ['user', 'nobody']);
  named.run(undefined, () => assert.strictEqual(named.getStore(), undefined));
  const scope = named.withScope('someone');
  assert.strictEqual(named.getStore(), 'someone');
  scope.dispose();
  assert.strictEqual(named.getStore(), 'nobody');
});

test('a disabled storage stays so when the run of another ends', () => {
  const other = new AsyncLocalStorage();
  storage.run(1, () => {
    other.run(2, () => storage.disable());
    assert.deepStrictEqual([storage.getStore(), other.getStore()], [undefined, undefined]);
  });
});

test('the handlers of uncaught errors have the store of the code that failed', () => {
  const { stdout } = run([
    '-e',
    `const storage = new (require('async_hooks').AsyncLocalStorage)();
     for (const event of ['uncaughtException', 'unhandledRejection']) process.on(event, () => console.log(storage.getStore()));
     storage.run('rejected', () => Promise.reject(new Error()));
     storage.run('thrown', () => setImmediate(() => { throw new Error(); }));
     setImmediate(() => console.log(storage.getStore()));`,
  ]);
  assert.strictEqual(stdout, 'rejected\nthrown\nundefined\n');
});
