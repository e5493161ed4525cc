'use strict';

const assert = require('node:assert');
const { exec, execFileSync, fork, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const net = require('node:net');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { promisify } = require('node:util');
const { run, tempDir, test } = require('../support.js');

const script = (code) => path.join(tempDir({ 'child.js': code }), 'child.js');

test('input and output larger than a pipe pass whole', async () => {
  const input = 'é'.repeat(400_000);
  assert.strictEqual(execFileSync('cat', { input, encoding: 'utf8' }), input);
  const child = spawn('cat');
  child.stdin.end(input);
  assert.strictEqual(await text(child.stdout), input);
});

test('exec reports the status and both outputs', async () => {
  assert.deepStrictEqual(await promisify(exec)('echo $A', { env: { A: 'é' } }), { stdout: 'é\n', stderr: '' });
  await assert.rejects(promisify(exec)('echo out; echo err >&2; exit 3'), {
    code: 3,
    stdout: 'out\n',
    stderr: 'err\n',
  });
  await assert.rejects(promisify(exec)('echo long', { maxBuffer: 2 }), {
    code: 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER',
    stdout: 'lo',
  });
});

test('a listener beside the callback of exec sees the output too', async () => {
  const seen = [];
  const { promise, resolve } = Promise.withResolvers();
  exec('echo hi', (_, stdout) => resolve(stdout)).stdout.on('data', (chunk) => seen.push(chunk));
  assert.deepStrictEqual([await promise, seen], ['hi\n', ['hi\n']]);
});

test("exec's streams may first be used at any time", async () => {
  const signalled = once(process, 'SIGUSR2');
  const midway = promisify(exec)('exec 2>&-; printf "\\303"; kill -USR2 $PPID; cat');
  await signalled;
  await new Promise(setImmediate);
  midway.child.stdin.end(Buffer.from([0xa9]));
  assert.deepStrictEqual(await midway, { stdout: 'é', stderr: '' });
  const ended = promisify(exec)('echo x');
  await ended;
  assert.deepStrictEqual(
    ended.child.stdio.map((stream) => stream.destroyed),
    [true, true, true],
  );
});

test('spawn leaves maxBuffer alone', async () => {
  assert.deepStrictEqual(await once(spawn('true', { maxBuffer: [1, 2] }), 'close'), [0, null]);
});

test('a missing program and a timeout are errors', async () => {
  assert.strictEqual((await once(spawn('no such program'), 'error'))[0].code, 'ENOENT');
  const { error, signal } = spawnSync('sleep', ['100'], { timeout: 1, killSignal: 'SIGKILL' });
  assert.deepStrictEqual([error.code, signal], ['ETIMEDOUT', 'SIGKILL']);
});

test('one child reads what another writes', async () => {
  const first = spawn('echo', ['through']);
  assert.strictEqual(await text(spawn('cat', { stdio: [first.stdout, 'pipe', 'ignore'] }).stdout), 'through\n');
  first.stdout.destroy();
});

test('messages keep their types under advanced serialization', async () => {
  const child = fork(script('process.once("message", (message) => process.send(message))'), {
    serialization: 'advanced',
  });
  const message = { map: new Map([[1n, Buffer.from('x')]]) };
  child.send(message);
  assert.deepStrictEqual((await once(child, 'message'))[0], message);
});

test('a socket is handed to a child', async () => {
  const child = fork(script('process.once("message", (word, socket) => socket.end(word))'));
  const server = net.createServer({ pauseOnConnect: true }, (socket) => child.send('from the child', socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  assert.strictEqual(await text(net.connect(server.address().port, '127.0.0.1')), 'from the child');
  server.close();
});

test('a child inherits the limits of --permission', () => {
  const inner = 'String([process.permission.has("fs.read", "/a b"), process.permission.has("fs.write")])';
  const outer = `child_process.execFileSync(process.execPath, ['-p', ${JSON.stringify(inner)}], { encoding: 'utf8' }).trim()`;
  assert.strictEqual(
    run(['--permission', '--allow-child-process', '--allow-fs-read=/a b', '-p', outer]).stdout,
    'true,false\n',
  );
});

test('a cluster shares a port between its workers', () => {
  const file = script(`
    const cluster = require('cluster'), net = require('net');
    if (cluster.isWorker) net.createServer((socket) => socket.end(String(cluster.worker.id))).listen(0, '127.0.0.1');
    else {
      let listening = 0;
      cluster.fork(), cluster.fork();
      cluster.on('listening', async (_, { port }) => {
        if (++listening < 2) return;
        const ids = new Set();
        while (ids.size < 2) ids.add(await require('stream/consumers').text(net.connect(port, '127.0.0.1')));
        cluster.disconnect(() => console.log([...ids].sort().join()));
      });
    }`);
  assert.strictEqual(run([file]).stdout, '1,2\n');
});
