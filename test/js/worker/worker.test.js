'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { text } = require('node:stream/consumers');
const { postMessageToThread, SHARE_ENV, setEnvironmentData, Worker } = require('node:worker_threads');
const { run, test } = require('../support.js');

const start = (body, options) =>
  new Worker(`const threads = require('node:worker_threads'), { parentPort, workerData } = threads; ${body}`, {
    eval: true,
    ...options,
  });
const reply = async (worker) => (await once(worker, 'message'))[0];
const exit = (worker) => new Promise((resolve) => worker.on('exit', resolve));

test('a worker gets its data, arguments and environment', async () => {
  setEnvironmentData('key', 'value');
  const options = { workerData: [1n], argv: [2], env: { ONLY: 3 }, name: 'helper' };
  const body = `parentPort.postMessage([workerData, process.argv[2], { ...process.env }, threads.threadName,
    threads.getEnvironmentData('key'), threads.isMainThread])`;
  assert.deepStrictEqual(await reply(start(body, options)), [[1n], '2', { ONLY: '3' }, 'helper', 'value', false]);
});

test('the environment is a copy unless it is shared', async () => {
  await exit(start('process.env.COPIED = 1'));
  await exit(start('process.env.SHARED = 1', { env: SHARE_ENV }));
  assert.deepStrictEqual([process.env.COPIED, process.env.SHARED], [undefined, '1']);
});

test('an uncaught error reaches the parent whole, and ends only the worker', async () => {
  const worker = start(
    'throw Object.assign(new TypeError("bad", { cause: new Error("root") }), { code: "E", fn() {} })',
  );
  const [[error], status] = await Promise.all([once(worker, 'error'), exit(worker)]);
  assert.ok(error instanceof TypeError);
  assert.deepStrictEqual([error.message, error.code, error.cause.message, status], ['bad', 'E', 'root', 1]);
  assert.strictEqual(await exit(start('process.exit(5)')), 5);
});

test('a busy or waiting worker can be stopped, with the workers under it', async () => {
  const waits = [
    'for (;;);',
    'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)',
    'new threads.Worker("for (;;);", { eval: true })',
  ];
  for (const wait of waits) {
    const worker = start(`parentPort.postMessage(0); ${wait}`);
    await reply(worker);
    assert.strictEqual(await worker.terminate(), 1);
  }
});

test('running out of heap ends only the worker', async () => {
  const worker = start('for (const all = []; ; ) all.push({ all })', {
    resourceLimits: { maxOldGenerationSizeMb: 16 },
  });
  assert.strictEqual((await once(worker, 'error'))[0].code, 'ERR_WORKER_OUT_OF_MEMORY');
});

test('standard streams carry everything, even at an early exit', async () => {
  const worker = start('process.stdin.pipe(process.stdout)', { stdin: true, stdout: true });
  const sent = 'é'.repeat(300_000);
  worker.stdin.end(sent);
  assert.strictEqual(await text(worker.stdout), sent);
  const source = 'for (let i = 0; i < 2e4; i++) console.log(123456789); process.exit()';
  assert.strictEqual(
    run(['-e', `new worker_threads.Worker(${JSON.stringify(source)}, { eval: true })`]).stdout.length,
    2e5,
  );
});

test("a worker's output is written before its exit is reported", () => {
  // The parent is kept busy, so that the output and the exit reach it together.
  const source = `new worker_threads.Worker('console.log(1)', { eval: true }).on('exit', process.exit);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);`;
  assert.strictEqual(run(['-e', source]).stdout, '1\n');
});

test('a worker closes the files that it left open', async () => {
  const worker = start('parentPort.postMessage(require("fs").openSync(workerData))', { workerData: __filename });
  const [fd] = await Promise.all([reply(worker), exit(worker)]);
  assert.throws(() => fs.fstatSync(fd), { code: 'EBADF' });
});

test('any thread can be messaged by its id, and measured', async () => {
  const worker = start(`process.on('workerMessage', (...args) => parentPort.postMessage(args));
    parentPort.once('message', () => {}).postMessage('ready');`);
  await reply(worker);
  const [heard] = await Promise.all([reply(worker), postMessageToThread(worker.threadId, 'hello')]);
  assert.deepStrictEqual(heard, ['hello', 0]);
  await assert.rejects(postMessageToThread(9999, 0), { code: 'ERR_WORKER_MESSAGING_FAILED' });
  assert.ok((await worker.getHeapStatistics()).used_heap_size > 0);
  await worker.terminate();
  await assert.rejects(worker.cpuUsage(), { code: 'ERR_WORKER_NOT_RUNNING' });
});

test('bad arguments start nothing', () => {
  assert.throws(() => new Worker('file.js'), { code: 'ERR_WORKER_PATH' });
  assert.throws(() => start('', { execArgv: ['--title=x'] }), { code: 'ERR_WORKER_INVALID_EXEC_ARGV' });
  assert.throws(() => start('', { workerData: test }), { name: 'DataCloneError' });
});

test('each of a series of workers gets its own options', async () => {
  const source = `const { parentPort } = require('worker_threads');
    parentPort.postMessage([process.env.N, process.execArgv, require('v8').getHeapStatistics().heap_size_limit < 2 ** 29, globalThis.seen]);
    globalThis.seen = true;`;
  for (let i = 0; i < 6; i++) {
    const execArgv = i % 2 === 0 ? ['--no-warnings'] : [];
    const resourceLimits =
      i === 4 ? { maxOldGenerationSizeMb: 64, maxYoungGenerationSizeMb: 8 } : { maxOldGenerationSizeMb: 1024 };
    const worker = new Worker(source, { eval: true, env: { N: i }, execArgv, resourceLimits });
    const [[message]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    assert.deepStrictEqual(message, [`${i}`, execArgv, i === 4, undefined]);
  }
});

test('a worker with no heap runs out of it', async () => {
  const worker = new Worker('setInterval(() => {}, 1)', { eval: true, resourceLimits: { maxOldGenerationSizeMb: 0 } });
  assert.strictEqual((await once(worker, 'error'))[0].code, 'ERR_WORKER_OUT_OF_MEMORY');
});
