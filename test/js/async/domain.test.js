'use strict';

const assert = require('node:assert');
const { execFile } = require('node:child_process');
const crypto = require('node:crypto');
const dns = require('node:dns');
const domain = require('node:domain');
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const vm = require('node:vm');
const zlib = require('node:zlib');
const { run, test } = require('../support');

function fail() {
  throw new Error('boom');
}

// The error that a new domain gets when `start` runs in it.
const caught = (start) =>
  new Promise((resolve) => {
    const catcher = domain.create().on('error', resolve);
    setImmediate(() => catcher.run(start, fail, catcher));
  });

test('a domain catches what its callbacks throw', async () => {
  for (const [name, start] of Object.entries({
    directly: (callback) => callback(),
    setTimeout: (callback) => setTimeout(callback, 1),
    nextTick: (callback) => process.nextTick(callback),
    readFile: (callback) => fs.readFile(__filename, callback),
    exists: (callback) => fs.exists(__filename, callback),
    lookup: (callback) => dns.lookup('localhost', callback),
    gzip: (callback) => zlib.gzip('a', callback),
    pbkdf2: (callback) => crypto.pbkdf2('a', 'b', 1, 8, 'sha256', callback),
    execFile: (callback) => execFile('true', callback),
    listen: (callback) => net.createServer().listen(0, '127.0.0.1', callback).unref(),
  })) {
    const { message, domainThrown } = await caught(start);
    assert.deepStrictEqual({ name, message, domainThrown }, { name, message: 'boom', domainThrown: true });
  }
});

test('a domain gets unhandled rejections, and the errors of its emitters and intercepted callbacks', async () => {
  assert.strictEqual((await caught((callback) => Promise.resolve().then(callback))).message, 'boom');
  const emitter = new EventEmitter();
  const emitted = await caught((_callback, catcher) => {
    catcher.add(emitter);
    emitter.emit('error', new Error('emitted'));
  });
  assert.deepStrictEqual([emitted.domainEmitter, emitted.domainThrown], [emitter, false]);
  const intercepted = await caught((callback, catcher) => fs.stat(`${__filename}/a`, catcher.intercept(callback)));
  assert.deepStrictEqual([intercepted.code, intercepted.domainBound], ['ENOTDIR', fail]);
});

test('what a handler throws goes to the enclosing domain', async () => {
  const error = await caught((callback) => {
    const inner = domain.create().on('error', ({ message }) => assert.fail(`again: ${message}`));
    inner.run(callback);
  });
  assert.strictEqual(error.message, 'again: boom');
});

test('a promise of another context carries the domain without showing it', async () => {
  const entered = domain.create();
  const promise = entered.run(() => vm.runInNewContext('Promise.resolve().then(read)', { read: () => process.domain }));
  assert.strictEqual(promise.domain, undefined);
  assert.strictEqual(await promise, entered);
});

test("--abort-on-uncaught-exception yields to a domain's handler, and not to the process's", () => {
  const outcome = (source) => {
    const command = 'ulimit -c 0; exec "$0" --abort-on-uncaught-exception -e "$1"';
    const { status } = require('node:child_process').spawnSync('sh', ['-c', command, process.execPath, source]);
    return status ?? 'aborted';
  };
  const thrower = 'setImmediate(() => { throw new Error(); })';
  assert.strictEqual(outcome(`require('domain').create().on('error', () => {}).run(() => ${thrower})`), 0);
  assert.strictEqual(outcome(`process.on('uncaughtException', () => {}); ${thrower}`), 'aborted');
});

test('a domain without a handler lets the error end the process', () => {
  const { status, stderr } = run(['-e', "require('domain').create().run(() => { throw new Error('loose'); })"]);
  assert.strictEqual(status, 1);
  assert.match(stderr, /Error: loose/);
});
