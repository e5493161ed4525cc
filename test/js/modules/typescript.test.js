'use strict';

const assert = require('node:assert');
const { SourceMap } = require('node:module');
const { test } = require('../support');
const { failure, output } = require('./project');

test('TypeScript runs as either kind of module', () => {
  const files = {
    'main.ts':
      'import { b } from "./b.cts"; import type { T } from "./absent"; import c from "./c.mts"; console.log(b + (c as T));',
    'b.cts': '\ufeffconst b: number = 1;\r\nexports.b = b;',
    'c.mts': 'export default 2 satisfies number',
  };
  assert.deepStrictEqual(output(files, 'main.ts'), ['3']);
  assert.deepStrictEqual(output({}, '-p', 'const n: number = 4; n'), ['4']);
});

test('a function or class that shadows another keeps its name', () => {
  const source =
    'class A {}; const f = 1; { class A {}; const f = () => {}; console.log(A.name, f.name) } console.log(f, A.name)';
  assert.deepStrictEqual(output({ 'a.ts': source }, 'a.ts'), ['A f', '1 A']);
});

test('a stack trace has the places of the TypeScript source', () => {
  const source = 'interface A {\n\n}\nfunction fail(a?: A): never {\n      throw new Error("x");\n}\n\nfail();';
  for (const name of ['a.cts', 'a.mts']) {
    assert.match(failure({ [name]: source }, name), /a\.[cm]ts:5\n {6}throw.*at fail \(.*a\.[cm]ts:5:13\)\n.*ts:8:1/s);
  }
});

test('call sites have those places too', () => {
  const source = `interface A {\n\n}
    Error.prepareStackTrace = (_, [site]) => site.getLineNumber();
    console.log(new Error().stack, require('util').getCallSites()[0].lineNumber);`;
  assert.deepStrictEqual(output({ 'a.cts': source }, 'a.cts'), ['5 5']);
});

test('importing a type leaves CommonJS its this', () => {
  assert.deepStrictEqual(output({ 'a.ts': 'import type { A } from "a"; console.log(this === exports)' }, 'a.ts'), [
    'true',
  ]);
});

test('invalid TypeScript names its place', () => {
  assert.match(failure({ 'a.ts': '\nlet x: = 1' }, 'a.ts'), /a\.ts:2\n.*ERR_INVALID_TYPESCRIPT_SYNTAX/s);
});

test('--enable-source-maps applies a map, and ignores a broken one', () => {
  const map = {
    version: 3,
    sources: ['../src/a.txt'],
    sourcesContent: ['one\ntwo\nthree'],
    names: [],
    mappings: 'AAEA,MAAE',
  };
  const files = { 'out/a.js': 'throw new Error("x")\n//# sourceMappingURL=a.map', 'out/a.map': JSON.stringify(map) };
  assert.match(failure(files, '--enable-source-maps', 'out/a.js'), /src\/a\.txt:3\nthree\n.*src\/a\.txt:3:3/s);
  assert.match(failure(files, 'out/a.js'), /out\/a\.js:1:7/);
  assert.match(failure({ ...files, 'out/a.map': '{' }, '--enable-source-maps', 'out/a.js'), /out\/a\.js:1:7/);
});

test('SourceMap finds the mapping at or before a place', () => {
  const map = new SourceMap({ version: 3, sources: ['s'], names: ['n'], mappings: ';EAAA,IAgBEA' });
  assert.deepStrictEqual(map.findEntry(1, 1), {});
  assert.deepStrictEqual(map.findOrigin(2, 9), { name: 'n', fileName: 's', lineNumber: 17, columnNumber: 5 });
});
