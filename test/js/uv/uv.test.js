'use strict';

const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const uv = require('nodus:uv');
const { run, tempDir, test } = require('../support.js');

function newLoop() {
  const loop = new uv.uv_loop_t();
  assert.strictEqual(uv.uv_loop_init(loop), 0);
  return loop;
}

function make(loop, kind, ...args) {
  const handle = new uv[`uv_${kind}_t`]();
  assert.strictEqual(uv[`uv_${kind}_init`](loop, handle, ...args), 0);
  return handle;
}

function close(loop) {
  uv.uv_walk(loop, (handle) => uv.uv_is_closing(handle) || uv.uv_close(handle));
  uv.uv_run(loop, uv.UV_RUN_DEFAULT);
  assert.strictEqual(uv.uv_loop_close(loop), 0);
}

const INVALID_STATE = { code: 'ERR_INVALID_STATE' };

test('a timer can stop another that is due in the same turn', () => {
  const loop = newLoop();
  const [first, second] = [make(loop, 'timer'), make(loop, 'timer')];
  assert.strictEqual(uv.uv_timer_again(first), uv.UV_EINVAL);
  uv.uv_timer_start(first, () => uv.uv_timer_stop(second), 0, 0);
  uv.uv_timer_start(second, assert.fail, 0, 0);
  assert.strictEqual(uv.uv_run(loop, uv.UV_RUN_DEFAULT), 0);
  assert.strictEqual(uv.uv_loop_close(loop), uv.UV_EBUSY);
  close(loop);
});

test('the timeout follows timers, idle handles and references', () => {
  const loop = newLoop();
  const timeouts = [uv.uv_backend_timeout(loop)];
  const note = () => timeouts.push(uv.uv_backend_timeout(loop));
  make(loop, 'async', assert.fail);
  note();
  uv.uv_timer_start(make(loop, 'timer'), assert.fail, 5000, 0);
  note();
  uv.uv_idle_start(make(loop, 'idle'), assert.fail);
  note();
  assert.deepStrictEqual(timeouts, [0, -1, 5000, 0]);
  uv.uv_walk(loop, uv.uv_unref);
  assert.strictEqual(uv.uv_loop_alive(loop), 0);
  close(loop);
});

test('poll reports a readable descriptor, and refuses a plain file', () => {
  const fifo = path.join(tempDir(), 'fifo');
  execFileSync('mkfifo', [fifo]);
  const [fd, file] = [fs.openSync(fifo, 'r+'), fs.openSync(__filename)];
  const loop = newLoop();
  assert.strictEqual(uv.uv_poll_init(loop, new uv.uv_poll_t(), file), uv.UV_EPERM);
  const poll = make(loop, 'poll', fd);
  const seen = [];
  uv.uv_poll_start(poll, uv.UV_READABLE, (handle, status, events) => seen.push([handle === poll, status, events]));
  uv.uv_run(loop, uv.UV_RUN_NOWAIT);
  fs.writeSync(fd, 'x');
  uv.uv_run(loop, uv.UV_RUN_ONCE);
  assert.deepStrictEqual(seen, [[true, 0, uv.UV_READABLE]]);
  close(loop);
});

test('a signal handle gets its signal', () => {
  const loop = newLoop();
  const signal = make(loop, 'signal');
  const { SIGKILL, SIGUSR2 } = require('node:os').constants.signals;
  assert.strictEqual(uv.uv_signal_start(signal, assert.fail, SIGKILL), uv.UV_EINVAL);
  let received;
  uv.uv_signal_start_oneshot(signal, (_, number) => (received = number), SIGUSR2);
  process.kill(process.pid, 'SIGUSR2');
  uv.uv_run(loop, uv.UV_RUN_DEFAULT);
  assert.strictEqual(received, SIGUSR2);
  close(loop);
});

test('an exception leaves uv_run, and the loop stays usable', () => {
  const loop = newLoop();
  const idle = make(loop, 'idle');
  uv.uv_idle_start(idle, () => uv.uv_run(loop, uv.UV_RUN_NOWAIT));
  assert.throws(() => uv.uv_run(loop, uv.UV_RUN_DEFAULT), { ...INVALID_STATE, message: /own callbacks/ });
  close(loop);
});

test('closed and uninitialised things throw', () => {
  const loop = newLoop();
  assert.throws(() => uv.uv_timer_stop(new uv.uv_timer_t()), INVALID_STATE);
  const timer = make(loop, 'timer');
  assert.throws(() => uv.uv_idle_stop(timer), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => uv.uv_timer_init(loop, timer), INVALID_STATE);
  uv.uv_close(timer);
  assert.deepStrictEqual([uv.uv_is_closing(timer), uv.uv_is_active(timer)], [1, 0]);
  assert.throws(() => uv.uv_timer_start(timer, assert.fail, 0, 0), INVALID_STATE);
  assert.throws(() => uv.uv_close(timer), INVALID_STATE);
  close(loop);
  assert.throws(() => uv.uv_now(loop), INVALID_STATE);
});

test('the default loop runs from the top level only', () => {
  const runIn = (schedule) =>
    run(['-e', `const uv = require('uv'); ${schedule}(() => uv.uv_run(uv.uv_default_loop(), 0))`]).stderr;
  assert.match(runIn('queueMicrotask'), /from a microtask/);
  assert.match(runIn('setTimeout'), /its own callbacks/);
});

test('an installed package named uv wins over the bare name', () => {
  const cwd = tempDir({ 'node_modules/uv/index.js': 'module.exports = "package";' });
  assert.strictEqual(
    run(['-p', 'require("uv") + typeof require("nodus:uv").uv_run'], { cwd }).stdout,
    'packagefunction\n',
  );
});

test('a worker that waits in a loop of its own can be stopped', async () => {
  const { Worker } = require('node:worker_threads');
  const source = `const uv = require('nodus:uv'), loop = new uv.uv_loop_t();
    uv.uv_loop_init(loop);
    uv.uv_async_init(loop, new uv.uv_async_t());
    require('node:worker_threads').parentPort.postMessage(0);
    uv.uv_run(loop, 0);`;
  const worker = new Worker(source, { eval: true });
  await require('node:events').once(worker, 'message');
  assert.strictEqual(await worker.terminate(), 1);
});

test('the type declarations name every function and class', () => {
  const declared = fs
    .readFileSync(path.join(__dirname, '../../../types/uv.d.ts'), 'utf8')
    .match(/(?<=function |class )uv_\w+/g);
  assert.deepStrictEqual(
    declared.sort(),
    Object.keys(uv)
      .filter((name) => name.startsWith('uv_'))
      .sort(),
  );
});

test('the examples of the manual print what it says', () => {
  const page = fs.readFileSync(path.join(__dirname, '../../../docs/event-loop.md'), 'utf8');
  const examples = [...page.matchAll(/```js\n([^`]*)```\n\n```text\n([^`]*)```/g)];
  assert.strictEqual(examples.length, page.match(/```js/g).length);
  for (const [, source, output] of examples) assert.strictEqual(run(['-e', source]).stdout, output);
});
