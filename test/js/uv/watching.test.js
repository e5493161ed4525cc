'use strict';

const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support.js');

function project(source) {
  const cwd = tempDir({ 'app.js': source });
  const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
  return { cwd, read, events: () => JSON.parse(read('trace.json')).traceEvents.filter((event) => event.ph === 'X') };
}

// Sends SIGINT once the chosen stream has shown a pattern.
async function interrupt(args, cwd, stream = 'stdout', pattern = /./) {
  const child = spawn(process.execPath, args, { cwd });
  const output = { stdout: '', stderr: '' };
  for (const name in output) child[name].on('data', (chunk) => (output[name] += chunk));
  while (!pattern.test(output[stream])) await once(child[stream], 'data');
  child.kill('SIGINT');
  const [, signal] = await once(child, 'close');
  return { signal, ...output };
}

test('a trace has phases, sleep, and each callback with the line that scheduled it', () => {
  const { cwd, events } = project(`setTimeout(() => {
    process.nextTick(() => {});
    Promise.resolve().then(() => {});
    require('fs').stat('.', () => setImmediate(() => {}));
  }, 200);`);
  assert.strictEqual(run(['--trace-loop=trace.json', 'app.js'], { cwd }).status, 0);
  const callbacks = events().filter(({ args }) => args.scheduledAt);
  assert.deepStrictEqual(
    callbacks.map(({ cat, name, args }) => `${cat} ${name} ${/app\.js:(\d+)/.exec(args.scheduledAt)[1]}`),
    [
      'callback Timeout 1',
      'tick TickObject 2',
      'microtask PROMISE 3',
      'callback FSREQCALLBACK 4',
      'callback Immediate 4',
    ],
  );
  const during = ({ ts }) =>
    events().find((phase) => phase.cat === 'phase' && phase.ts <= ts && ts <= phase.ts + phase.dur).name;
  assert.deepStrictEqual(callbacks.map(during), ['timers', 'timers', 'timers', 'poll', 'check']);
});

test('a trace is written after an error, and on SIGINT in a callback that never returns', async () => {
  const failing = project('setImmediate(() => { throw new Error("x"); });');
  assert.strictEqual(run(['--trace-loop=trace.json', 'app.js'], failing).status, 1);
  assert.ok(failing.events().some(({ name }) => name === 'Immediate'));

  const stuck = project('setTimeout(() => { console.log("in"); for (;;); });');
  assert.strictEqual((await interrupt(['--trace-loop=trace.json', 'app.js'], stuck.cwd)).signal, 'SIGINT');
  assert.ok(stuck.events().some(({ name }) => name === 'Timeout'));
});

test('names from the program stay text in the page', () => {
  const { cwd, read } = project(`const named = { '</script><img src=x>{{viewer}}'() { setImmediate(() => {}); } };
    Object.values(named)[0]();`);
  run(['--trace-loop=trace.html', 'app.js'], { cwd });
  const page = read('trace.html');
  assert.ok(!page.includes('<img'));
  const { labels } = JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(page)[1]);
  assert.ok(labels.some((label) => label.startsWith('</script><img src=x>{{viewer}} (')));
});

test('a bad value is refused before the program runs', () => {
  for (const flag of ['--trace-loop=trace.txt', '--warn-blocked=soon', '--trace-loop=/missing/trace.json']) {
    const { status, stdout } = run([flag, '-p', '"ran"']);
    assert.deepStrictEqual([status > 0, stdout], [true, '']);
  }
});

test('--warn-blocked shows a callback that is still running', async () => {
  const { cwd } = project('setTimeout(function spin() { for (;;); });');
  const { stderr } = await interrupt(['--warn-blocked=50', 'app.js'], cwd, 'stderr', /at spin/);
  assert.match(stderr, /blocked for \d+ ms\n {4}at spin \(.*app\.js:1:/);
});

test('--why-alive lists what is referenced, and where it was made', async () => {
  const { cwd } = project(`setInterval(() => {}, 1e6);
    setTimeout(() => {}, 1e6).unref();
    require('fs').watch(__filename);
    require('net').createServer().listen(0, '127.0.0.1', () => console.log('up'));`);
  const { signal, stderr } = await interrupt(['--why-alive', 'app.js'], cwd);
  assert.strictEqual(signal, 'SIGINT');
  const listed = [...stderr.matchAll(/^ {2}(.*) made at .*app\.js:(\d+)/gm)].map(([, what, line]) => `${what} ${line}`);
  assert.deepStrictEqual(listed, ['Timeout 1', 'file watcher 3', 'TCP server 4']);
});
