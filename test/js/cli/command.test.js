'use strict';

const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { createInterface } = require('node:readline');
const { run, tempDir, test } = require('../support.js');

test('-p prints a value, and the arguments follow it', () => {
  assert.strictEqual(run(['-p', 'process.argv.slice(1).join()', 'a', '--b']).stdout, 'a,--b\n');
});

test('standard input is a script', () => {
  assert.strictEqual(run([], { input: 'console.log(6 * 7)' }).stdout, '42\n');
});

test('an unknown flag is named', () => {
  const { status, stderr } = run(['--no-such-flag']);
  assert.strictEqual(status, 9);
  assert.match(stderr, /bad option: --no-such-flag/);
});

test('NODE_OPTIONS gives flags, but not a program', () => {
  assert.strictEqual(run(['-p', 'process.title'], { env: { NODE_OPTIONS: '--title="a b"' } }).stdout, 'a b\n');
  assert.match(run(['x.js'], { env: { NODE_OPTIONS: '-e 1' } }).stderr, /-e is not allowed in NODE_OPTIONS/);
});

test('--env-file: a later file wins, and the environment wins over all', () => {
  const cwd = tempDir({ 'é 1.env': 'A=1\r\nB=1\r\nC=1\r\nNODE_OPTIONS=--title=t\r\n', two: 'B=2\n' });
  const flags = ['--env-file=é 1.env', '--env-file-if-exists=two', '--env-file-if-exists=none'];
  const { stdout, stderr } = run([...flags, '-p', 'const { A, B, C } = process.env; A + B + C + process.title'], {
    cwd,
    env: { C: '3' },
  });
  assert.strictEqual(stdout, '123t\n');
  assert.match(stderr, /none not found/);
  assert.strictEqual(run(['--env-file=none', '-e', '0'], { cwd }).status, 9);
});

test('--run finds the script, its tools, and passes arguments as text', () => {
  const cwd = tempDir({
    'package.json': '{ "scripts": { "go": "tool" } }',
    'node_modules/.bin/tool': '#!/bin/sh\necho "$NODE_RUN_SCRIPT_NAME:$1"; exit 3',
    'src/empty': '',
  });
  fs.chmodSync(path.join(cwd, 'node_modules/.bin/tool'), 0o755);
  const { stdout, status } = run(['--run', 'go', '--', "it's $HOME"], { cwd: path.join(cwd, 'src') });
  assert.deepStrictEqual([stdout, status !== 0], ["go:it's $HOME\n", true]);
  assert.match(run(['--run', 'stay'], { cwd }).stderr, /Missing script: "stay"/);
});

test('--watch restarts when a dependency or the env file changes', async () => {
  const cwd = tempDir({
    'main.mjs': 'import value from "./lib/value.cjs"; console.log("value", value, process.env.WORD)',
    'lib/value.cjs': 'module.exports = 1',
    '.env': 'WORD=a',
  });
  const watcher = spawn(process.execPath, ['--watch', '--env-file=.env', 'main.mjs'], { cwd });
  const edits = [
    ['lib/value.cjs', 'module.exports = 2'],
    ['.env', 'WORD=b'],
  ];
  const seen = [];
  for await (const line of createInterface({ input: watcher.stdout })) {
    if (line.startsWith('value')) seen.push(line);
    if (!line.startsWith('Completed')) continue;
    if (edits.length === 0) break;
    const [name, content] = edits.shift();
    fs.writeFileSync(path.join(cwd, name), content);
  }
  watcher.kill();
  await once(watcher, 'exit');
  assert.deepStrictEqual(seen, ['value 1 a', 'value 2 a', 'value 2 b']);
});
