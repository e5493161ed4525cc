'use strict';

const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support.js');

test('the exit code comes from exitCode, exit() or an error', () => {
  const programs = [
    'process.exitCode = 3',
    'process.exit("4")',
    'throw 1',
    'process.on("exit", () => { process.exitCode = 5; })',
  ];
  assert.deepStrictEqual(
    programs.map((code) => run(['-e', code]).status),
    [3, 4, 1, 5],
  );
});

test('the environment holds strings, and children see changes', () => {
  process.env.NUMBER = 1;
  assert.deepStrictEqual([process.env.NUMBER, run(['-p', 'process.env.NUMBER']).stdout], ['1', '1\n']);
  delete process.env.NUMBER;
  assert.strictEqual('NUMBER' in process.env, false);
});

test('a signal is caught while it has a listener, and fatal after', async () => {
  const code = 'process.once("SIGTERM", () => console.log("caught")); console.log("ready"); setInterval(() => {}, 1e6)';
  const child = spawn(process.execPath, ['-e', code]);
  const lines = [];
  child.stdout.on('data', (line) => lines.push(String(line)) && child.kill());
  assert.deepStrictEqual(await once(child, 'close'), [null, 'SIGTERM']);
  assert.deepStrictEqual(lines, ['ready\n', 'caught\n']);
});

test('a signal that the process sends itself arrives before it ends', () => {
  const code = 'process.on("SIGHUP", console.log); process.kill(process.pid, "SIGHUP"); setImmediate(() => {})';
  assert.strictEqual(run(['-e', code]).stdout, 'SIGHUP 1\n');
});

test('a warning is printed once, with its code', () => {
  assert.match(run(['-e', 'process.emitWarning("w", "Kind", "CODE")']).stderr, /^\(node:\d+\) \[CODE\] Kind: w\n/);
});

test('a report names the C library and the error', () => {
  const { header, javascriptStack, sharedObjects } = process.report.getReport(new RangeError('r'));
  assert.match(header.glibcVersionRuntime, /^2\.\d+$/);
  assert.strictEqual(javascriptStack.message, 'RangeError: r');
  assert.ok(sharedObjects.some((library) => library.includes('libc.so')));
});

test('--report-uncaught-exception writes a file', () => {
  const folder = tempDir();
  run(['--report-uncaught-exception', '--report-exclude-env', `--report-dir=${folder}`, '-e', 'throw new Error("e")']);
  const report = JSON.parse(fs.readFileSync(path.join(folder, fs.readdirSync(folder)[0])));
  assert.deepStrictEqual([report.header.trigger, 'environmentVariables' in report], ['Exception', false]);
});
