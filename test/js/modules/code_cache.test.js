'use strict';

const assert = require('node:assert');
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const { promisify } = require('node:util');
const { test } = require('../support');
const { project } = require('./project');

// Long enough to be cached, and of the same length for every digit.
const sourceFor = (digit) => `function value() { return ${digit}; }\nconsole.log(value());\n//${'.'.repeat(20000)}`;

function cachedProject(name = 'a.js') {
  const start = project({ [name]: sourceFor(1) });
  const folder = `${start.dir}/.cache/nodus`;
  const run = (env, ...flags) => {
    const { stdout, stderr, status } = start([...flags, name], env);
    assert.deepStrictEqual([status, stderr], [0, '']);
    return stdout.trim();
  };
  const packs = () => (fs.existsSync(folder) ? fs.readdirSync(folder).map((pack) => `${folder}/${pack}`) : []);
  return { dir: start.dir, run, packs };
}

test('a run leaves one private file, and an edit that keeps the size and time is seen', () => {
  for (const name of ['a.js', 'a.mjs']) {
    const { dir, run, packs } = cachedProject(name);
    assert.deepStrictEqual([run(), run(), packs().length], ['1', '1', 1]);
    assert.strictEqual(fs.statSync(packs()[0]).mode & 0o777, 0o600);
    const { atime, mtime } = fs.statSync(`${dir}/${name}`);
    fs.writeFileSync(`${dir}/${name}`, sourceFor(2));
    fs.utimesSync(`${dir}/${name}`, atime, mtime);
    assert.strictEqual(run(), '2');
  }
});

test('a damaged cache is ignored and replaced', () => {
  const { run, packs } = cachedProject();
  run();
  const damaged = fs.readFileSync(packs()[0]).fill(0x55, 100);
  fs.writeFileSync(packs()[0], damaged);
  assert.strictEqual(run(), '1');
  assert.notDeepStrictEqual(fs.readFileSync(packs()[0]), damaged);
});

test('a folder that cannot be made changes nothing', () => {
  const { dir, run } = cachedProject();
  assert.strictEqual(run({ XDG_CACHE_HOME: `${dir}/a.js` }), '1');
});

test('nothing is written when it is disabled or under --permission', () => {
  const { run, packs } = cachedProject();
  run({ NODE_DISABLE_COMPILE_CACHE: '1' });
  run({}, '--permission', '--allow-fs-read=*');
  assert.deepStrictEqual(packs(), []);
});

test('NODE_COMPILE_CACHE chooses the folder', () => {
  const { dir, run, packs } = cachedProject();
  run({ NODE_COMPILE_CACHE: 'chosen' });
  assert.deepStrictEqual([packs().length, fs.readdirSync(`${dir}/chosen`).length], [0, 1]);
});

test('runs that start together leave one whole file', async () => {
  const { dir, run, packs } = cachedProject();
  const env = { ...process.env, XDG_CACHE_HOME: `${dir}/.cache` };
  const runs = await Promise.all(
    Array.from({ length: 6 }, () => promisify(execFile)(process.execPath, [`${dir}/a.js`], { env })),
  );
  assert.deepStrictEqual([runs.map(({ stdout }) => stdout).join(''), packs().length, run()], ['1\n'.repeat(6), 1, '1']);
});
