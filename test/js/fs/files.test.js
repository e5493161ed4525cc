'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { promisify } = require('node:util');
const { tempDir, test } = require('../support');

// Each temporary folder has a listener.
process.setMaxListeners(0);

const styles = {
  blocking: async (name, ...args) => fs[`${name}Sync`](...args),
  callback: (name, ...args) => promisify(fs[name])(...args),
  promise: (name, ...args) => fs.promises[name](...args),
};

for (const [style, call] of Object.entries(styles)) {
  test(`${style}: whole files`, async () => {
    const file = join(tempDir(), 'caf\u00e9 1.txt');
    await call('writeFile', file, '\ufeffa\r\n');
    await call('appendFile', pathToFileURL(file), '62', { encoding: 'hex', flush: true });
    assert.strictEqual(await call('readFile', file, 'utf8'), '\ufeffa\r\nb');
    assert.strictEqual((await call('stat', file, { bigint: true })).size, 7n);
    await assert.rejects(call('writeFile', file, '', { flag: 'wx' }), { code: 'EEXIST', syscall: 'open', path: file });
    assert.match(await call('readFile', '/proc/self/status', 'latin1'), /^Name:/);
  });

  test(`${style}: trees`, async () => {
    const root = tempDir({ 'a/b/c.js': 'c', 'a/d.txt': 'd', 'a/.e.js': '' });
    assert.strictEqual(await call('mkdir', join(root, 'x/y'), { recursive: true }), join(root, 'x'));
    await call('cp', join(root, 'a'), join(root, 'x/y'), { recursive: true, filter: (path) => !path.endsWith('.txt') });
    assert.deepStrictEqual(await call('readdir', join(root, 'x'), { recursive: true }), [
      'y',
      'y/.e.js',
      'y/b',
      'y/b/c.js',
    ]);
    await assert.rejects(call('cp', root, join(root, 'x/z'), { recursive: true }), { code: 'ERR_FS_CP_EINVAL' });
    await call('symlink', '../a', join(root, 'x/link'));
    assert.strictEqual(await call('realpath', join(root, 'x/link/b')), join(root, 'a/b'));
    await assert.rejects(call('rm', join(root, 'x')), { code: 'ERR_FS_EISDIR' });
    await call('rm', join(root, 'x'), { recursive: true });
    assert.deepStrictEqual(await call('readdir', root, { recursive: true }), [
      'a',
      'a/.e.js',
      'a/b',
      'a/d.txt',
      'a/b/c.js',
    ]);
  });

  test(`${style}: rm empties a wide tree and spares what its links lead to`, async () => {
    const names = Array.from({ length: 300 }, (_, i) => `tree/only/${i % 3 ? '' : `d${i % 7}/`}${i}`);
    const root = tempDir(Object.fromEntries([...names, 'kept/file'].map((name) => [name, ''])));
    for (const link of ['tree/only/link', 'link']) fs.symlinkSync(join(root, 'kept'), join(root, link));
    await assert.rejects(call('rm', `${root}/kept/.`, { recursive: true }), { code: 'EINVAL' });
    for (const path of ['tree', 'link/']) await call('rm', join(root, path), { recursive: true });
    assert.deepStrictEqual(fs.readdirSync(root, { recursive: true }), ['kept', 'kept/file']);
  });

  test(`${style}: a small file gives back every byte`, async () => {
    const bytes = Buffer.from(Uint8Array.from({ length: 256 }, (_, i) => i));
    const file = join(tempDir({ bytes }), 'bytes');
    const read = await call('readFile', file);
    assert.deepStrictEqual(read, bytes);
    assert.strictEqual(await call('readFile', file, 'hex'), bytes.toString('hex'));
    if (style !== 'blocking') assert.strictEqual(read.buffer.byteLength, 256);
  });

  test(`${style}: names that are not UTF-8`, async () => {
    const root = tempDir();
    const name = Buffer.from([0xff, 0xfe]);
    await call('writeFile', Buffer.concat([Buffer.from(`${root}/`), name]), 'x');
    assert.deepStrictEqual(await call('readdir', root, 'buffer'), [name]);
  });

  test(`${style}: copying a file onto itself keeps it`, async () => {
    const file = join(tempDir({ a: 'kept' }), 'a');
    await call('copyFile', file, file);
    assert.strictEqual(fs.readFileSync(file, 'utf8'), 'kept');
  });
}

test('positions past 4 GiB', async () => {
  const file = join(tempDir(), 'sparse');
  await using handle = await fs.promises.open(file, 'w+');
  await handle.writev([Buffer.from('a'), Buffer.from('bc')], 2 ** 32 + 1);
  assert.strictEqual((await handle.stat()).size, 2 ** 32 + 4);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 2n ** 32n + 2n);
  assert.strictEqual(buffer.toString(), 'bc');
  assert.throws(() => fs.readFileSync(file), { code: 'ERR_FS_FILE_TOO_LARGE' });
});

test('a handle closes after the work on it', async () => {
  const handle = await fs.promises.open(join(tempDir({ a: 'text' }), 'a'));
  assert.deepStrictEqual(await Promise.all([handle.readFile('utf8'), handle.close()]), ['text', undefined]);
  await assert.rejects(handle.stat(), { code: 'EBADF' });
});

test('streams copy a range', async () => {
  const root = tempDir({ a: '0123456789' });
  const source = fs.createReadStream(join(root, 'a'), { start: 2, end: 6, highWaterMark: 2 });
  await require('node:stream/promises').pipeline(source, fs.createWriteStream(join(root, 'b')));
  assert.strictEqual(fs.readFileSync(join(root, 'b'), 'utf8'), '23456');
});

test('Utf8Stream survives a write that ends within a character', async () => {
  const dest = join(tempDir(), 'log');
  const writeSync = (fd, data) => fs.writeSync(fd, Buffer.from(data), 0, 1);
  const stream = new fs.Utf8Stream({ dest, sync: true, fs: { writeSync } });
  stream.write('\u20ac\u{1f600}');
  stream.end();
  await require('node:events').once(stream, 'close');
  assert.strictEqual(fs.readFileSync(dest, 'utf8'), '\u20ac\u{1f600}');
});

test('a Blob refuses a file that has changed', async () => {
  const file = join(tempDir({ a: 'hello' }), 'a');
  const blob = await fs.openAsBlob(file);
  assert.strictEqual(await blob.slice(1, 3).text(), 'el');
  fs.appendFileSync(file, '!');
  await assert.rejects(blob.text(), { name: 'NotReadableError' });
});

test('a recursive watcher sees into a folder made after it', async () => {
  const root = tempDir();
  const events = fs.promises.watch(root, { recursive: true });
  const first = events.next();
  fs.mkdirSync(join(root, 'a/b'), { recursive: true });
  fs.writeFileSync(join(root, 'a/b/c'), '');
  const names = [(await first).value.filename];
  for await (const { filename } of events) if (names.push(filename) === 3) break;
  assert.deepStrictEqual(names, ['a', 'a/b', 'a/b/c']);
});
