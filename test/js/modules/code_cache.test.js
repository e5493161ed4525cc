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

test('edits to TypeScript, and to the names that CommonJS exports, are seen', () => {
  const padding = `//${'.'.repeat(20000)}`;
  const files = (digit) => ({
    'a.mts': `import * as b from './b.cjs'; const value: number = ${digit}; console.log(value, Object.keys(b)[0]);${padding}`,
    'b.cjs': `exports.a${digit} = 0;${padding}`,
  });
  const start = project(files(1));
  const run = () => start(['a.mts']).stdout;
  assert.deepStrictEqual([run(), run()], ['1 a1\n', '1 a1\n']);
  for (const [name, text] of Object.entries(files(2))) fs.writeFileSync(`${start.dir}/${name}`, text);
  assert.deepStrictEqual([run(), run()], ['2 a2\n', '2 a2\n']);
});

test('sources that differ only in a lone surrogate have their own code', () => {
  const main = `module._compile('console.log("' + String.fromCharCode(process.argv[2]) + '".charCodeAt(0))' + ' '.repeat(20000), 'x.js')`;
  const start = project({ 'a.js': main });
  assert.deepStrictEqual(
    ['55296', '55297'].map((unit) => start(['a.js', unit]).stdout),
    ['55296\n', '55297\n'],
  );
});

test('other flags for V8 get another file', () => {
  const { run, packs } = cachedProject();
  assert.deepStrictEqual([run(), run({}, '--no-lazy'), run(), packs().length], ['1', '1', '1', 2]);
});

test('what a killed run left half written is never read', () => {
  const { run, packs } = cachedProject();
  run();
  const [pack] = packs();
  fs.truncateSync(pack, fs.statSync(pack).size - 1);
  fs.copyFileSync(pack, pack.replace('.v8pack', '.part.v8pack'));
  assert.deepStrictEqual([run(), run()], ['1', '1']);
});
