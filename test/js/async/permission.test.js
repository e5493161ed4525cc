'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support');

const folder = tempDir({
  'open/a.txt': 'a',
  'opened/b.txt': 'b',
  'secret.txt': 'secret',
  'main.js': 'console.log("ran")',
  'open/node_modules/dual/package.json': '{ "exports": { "node-addons": "./native.js", "default": "./plain.js" } }',
  'open/node_modules/dual/native.js': 'module.exports = "native"',
  'open/node_modules/dual/plain.js': 'module.exports = "plain"',
});
const [READ_OPEN, WRITE_OPEN] = ['read', 'write'].map((access) => `--allow-fs-${access}=${path.join(folder, 'open')}`);

// Checks the value of each expression under the flags. A refusal stands as its permission, or else its message.
function expectUnder(flags, wanted) {
  const source = `
    const called = (start) => new Promise((resolve) => start((error) => resolve(error.code)));
    const refusal = (error) => error.code === 'ERR_ACCESS_DENIED' ? error.permission || error.message : error.code;
    const attempts = [${Object.keys(wanted).map((expression) => `async () => ${expression}`)}];
    Promise.all(attempts.map((attempt) => attempt().catch(refusal))).then((all) => console.log(JSON.stringify(all)));`;
  const { stdout, stderr, status } = run(['--permission', ...flags, '-e', source], { cwd: folder });
  assert.strictEqual(status, 0, stderr);
  const results = JSON.parse(stdout);
  assert.deepStrictEqual(Object.fromEntries(Object.keys(wanted).map((key, i) => [key, results[i]])), wanted);
}

test('a folder that is granted covers what is under it, and nothing beside it', () => {
  expectUnder([READ_OPEN], {
    "fs.readFileSync('open/a.txt', 'utf8')": 'a',
    "fs.readFileSync('opened/b.txt')": 'FileSystemRead',
    "fs.promises.readFile('open/../secret.txt')": 'FileSystemRead',
    "fs.watchFile('secret.txt', () => {})": 'FileSystemRead',
    "fs.writeFileSync('open/a.txt', '')": 'FileSystemWrite',
    "fs.openSync('open/a.txt', 'r+')": 'FileSystemWrite',
    "process.report.writeReport('report.json')": 'FileSystemWrite',
    "process.permission.has('fs.read', 'open/new')": true,
    "process.permission.has('fs.read')": false,
    "require('module').createRequire(path.resolve('open/x'))('dual')": 'plain',
  });
  assert.strictEqual(fs.readFileSync(path.join(folder, 'open/a.txt'), 'utf8'), 'a');
});

test('a symbolic link needs all of the file system', () => {
  expectUnder([READ_OPEN, WRITE_OPEN], {
    "fs.symlinkSync('a.txt', 'open/link')": 'fs.symlink API requires full fs.read and fs.write permissions.',
    "fs.mkdtempSync('open/t').length": 12,
    "fs.mkdtempSync('t')": 'FileSystemWrite',
  });
});

test('the network, children and workers are refused', () => {
  expectUnder([], {
    "child_process.execFileSync('true')": 'ChildProcess',
    "new worker_threads.Worker('', { eval: true })": 'WorkerThreads',
    "called((done) => net.connect(path.resolve('own.sock')).on('error', done))": 'ERR_ACCESS_DENIED',
    "called((done) => dns.lookup('localhost', done))": 'ERR_ACCESS_DENIED',
    "called((done) => dns.lookupService('127.0.0.1', 80, done))": 'ERR_ACCESS_DENIED',
  });
});

test("a child has its parent's grants, unless it is given its own", () => {
  const probe = (flags) =>
    `child_process.execFileSync(process.execPath, [${flags} '-p', 'process.permission.has("fs.read")'], { encoding: 'utf8' })`;
  expectUnder(['--allow-child-process', '--allow-fs-read=*'], {
    [probe('')]: 'true\n',
    [probe("'--permission',")]: 'false\n',
  });
});

test('the entry file may be read', () => {
  assert.strictEqual(run(['--permission', path.join(folder, 'main.js')]).stdout, 'ran\n');
});
