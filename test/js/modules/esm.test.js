'use strict';

const assert = require('node:assert');
const { pathToFileURL } = require('node:url');
const { tempDir, test } = require('../support');
const { failure, output, project } = require('./project');

function folder(files) {
  const dir = tempDir(files);
  return {
    dir,
    url: `${pathToFileURL(dir)}`,
    load: (name, options) => import(`${pathToFileURL(dir)}/${name}`, options),
  };
}

test('bindings are live, and cycles and top-level await run in order', async () => {
  const { load } = folder({
    'a.mjs':
      'import { log } from "./b.mjs"; export let n = 0; export const bump = () => n++; log.push("a"); export { log };',
    'b.mjs': 'import "./a.mjs"; export const log = [await "b"];',
  });
  const a = await load('a.mjs');
  a.bump();
  assert.deepStrictEqual([a.n, a.log], [1, ['b', 'a']]);
  assert.notStrictEqual(await load('a.mjs?again'), a);
});

test('import.meta describes the module', async () => {
  const { dir, url, load } = folder({ 'a.mjs': 'export default import.meta' });
  const { resolve, ...meta } = (await load('a.mjs')).default;
  assert.deepStrictEqual(meta, { dirname: dir, filename: `${dir}/a.mjs`, main: false, url: `${url}/a.mjs` });
  assert.deepStrictEqual([resolve('./absent.js'), resolve('fs')], [`${url}/absent.js`, 'node:fs']);
});

test('JSON needs its attribute and shares its value with require', async () => {
  const { dir, load } = folder({ 'a.json': '{}' });
  await assert.rejects(load('a.json'), { code: 'ERR_IMPORT_ATTRIBUTE_MISSING' });
  assert.strictEqual((await load('a.json', { with: { type: 'json' } })).default, require(`${dir}/a.json`));
});

test('data: URLs load, and other schemes do not', async () => {
  assert.strictEqual((await import('data:text/javascript,export default "%C3%A9é"')).default, 'éé');
  await assert.rejects(import('gopher:x'), { code: 'ERR_UNSUPPORTED_ESM_URL_SCHEME' });
});

test('CommonJS has named exports, through re-exports too', async () => {
  const { load } = folder({
    'a.cjs': 'module.exports = { one, ...require("./b.cjs") }; function one() {}',
    'b.cjs': 'exports["t\\u0077o"] = 2; exports.__esModule = true; exports.default = 3;',
  });
  const a = await load('a.cjs');
  assert.deepStrictEqual(Object.keys(a), ['__esModule', 'default', 'module.exports', 'one', 'two']);
  assert.deepStrictEqual([a.two, a.default.default], [2, 3]);
});

test('every way of importing a builtin sees its lazy exports', () => {
  for (const source of [
    'import { promises as p } from "fs"; console.log(typeof p)',
    'import * as fs from "fs"; console.log(typeof fs["prom" + "ises"])',
    'import a, * as fs from "fs"; console.log(typeof fs["prom" + "ises"])',
    'import { "prom\\x69ses" as p } from "fs"; console.log(typeof p)',
    'import "fs"; console.log(typeof (await import("fs"))["prom" + "ises"])',
    'import { promises as p } from "./all.mjs"; console.log(typeof p)',
  ]) {
    assert.deepStrictEqual(output({ 'a.mjs': source, 'all.mjs': 'export * from "fs"' }, 'a.mjs'), ['object'], source);
  }
});

test('syncBuiltinESMExports updates named imports', () => {
  const source = `import os, { EOL } from 'os'; import { syncBuiltinESMExports as sync } from 'module';
    import { arch } from 'os'; os.arch = () => 'x'; console.log(arch === os.arch); sync(); console.log(arch());`;
  assert.deepStrictEqual(output({ 'a.mjs': source }, 'a.mjs'), ['false', 'x']);
});

test('require loads an ES module unless it awaits or is in a cycle', () => {
  const { dir } = folder({
    'plain.js': 'export default 1',
    'whole.mjs': 'const x = 5; export { x as "module.exports" }',
    'waits.mjs': 'await 0',
    'loop.mjs': 'import "./loop.cjs"',
    'loop.cjs': 'require("./loop.mjs")',
  });
  assert.deepStrictEqual({ ...require(`${dir}/plain.js`) }, { __esModule: true, default: 1 });
  assert.strictEqual(require(`${dir}/whole.mjs`), 5);
  assert.throws(() => require(`${dir}/waits.mjs`), { code: 'ERR_REQUIRE_ASYNC_MODULE' });
  assert.throws(() => require(`${dir}/loop.mjs`), { code: 'ERR_REQUIRE_CYCLE_MODULE' });
  assert.throws(() => require(`${dir}/loop.cjs`), { code: 'ERR_REQUIRE_CYCLE_MODULE' });
});

test('an entry point runs after --import, with promises ahead of ticks', () => {
  const files = {
    'first.mjs': 'await null; console.log("first")',
    'main.js': 'process.nextTick(console.log, "tick"); queueMicrotask(() => console.log(import.meta.main))',
  };
  assert.deepStrictEqual(output(files, '--import', './first.mjs', 'main.js'), ['first', 'true', 'tick']);
  assert.deepStrictEqual(output(files, 'main.js'), ['true', 'tick']);
});

test('an await that never settles is reported, with status 13', () => {
  const { status, stderr } = project({ 'a.mjs': '\nawait new Promise(() => {})' })(['a.mjs']);
  assert.strictEqual(status, 13);
  assert.match(stderr, /unsettled top-level await at file:.*a\.mjs:2/);
});

test('the usual mistakes get advice', () => {
  const files = { 'b.js': '', 'a.mjs': 'import "./b"', 'c.mjs': 'import { x } from "./b.js"', 'd.mjs': 'require("x")' };
  assert.match(failure(files, 'a.mjs'), /Did you mean to import "\.\/b\.js"\?/);
  assert.match(failure(files, 'c.mjs'), /Named export 'x' not found/);
  assert.match(failure(files, 'd.mjs'), /require is not defined in ES module scope/);
});

test('WebAssembly is a module', async () => {
  const answer = Buffer.from('0061736d010000000105016000017f03020100070501016600000a06010400412a0b', 'hex');
  assert.deepStrictEqual(
    output({ 'a.wasm': answer, 'a.mjs': 'import { f } from "./a.wasm"; console.log(f())' }, 'a.mjs'),
    ['42'],
  );
});
