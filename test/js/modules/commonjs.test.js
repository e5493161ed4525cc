'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const Module = require('node:module');
const { tempDir, test } = require('../support');
const { failure, output } = require('./project');

function requireIn(files) {
  const dir = tempDir(files);
  return { dir, load: Module.createRequire(`${dir}/main.js`) };
}

test('a request finds a file, an extension, a main or an index', () => {
  const { load } = requireIn({
    'a.js': 'exports.is = "a"',
    'b.json': '{"is":"b"}',
    'c/package.json': '{"main":"lib/entry"}',
    'c/lib/entry.js': 'exports.is = "c"',
    'node_modules/d/index.js': 'exports.is = "d"',
  });
  assert.deepStrictEqual(
    ['./a', './b', './c', 'd'].map((name) => load(name).is),
    ['a', 'b', 'c', 'd'],
  );
  assert.throws(() => load('./e'), { code: 'MODULE_NOT_FOUND' });
});

test('a BOM, CRLF, a shebang and accents change nothing', () => {
  const { load } = requireIn({
    'été 1/package.json': '\ufeff{\r\n"main":"é.js"}',
    'été 1/é.js': '\ufeff#!/bin/sh\r\nmodule.exports = require("./v.json")\r\n',
    'été 1/v.json': '\ufeff[1]',
  });
  assert.deepStrictEqual(load('./été 1'), [1]);
});

test('a module behind a link has one identity', () => {
  const { dir, load } = requireIn({ 'real/a.js': '' });
  fs.symlinkSync('real', `${dir}/link`);
  assert.strictEqual(load('./link/a'), load('./real/a'));
});

test('a module that throws leaves the cache, and a file that appears is found', () => {
  const { dir, load } = requireIn({ 'a.js': 'module.exports = require("./b")' });
  assert.throws(() => load('./a'), { code: 'MODULE_NOT_FOUND' });
  fs.writeFileSync(`${dir}/b.js`, 'module.exports = 2');
  assert.strictEqual(load('./a'), 2);
});

test('tools can replace the steps of loading', () => {
  const main = `
    const Module = require('module');
    const resolve = Module._resolveFilename;
    Module._resolveFilename = (request, ...rest) => resolve(request.replace('@/', './'), ...rest);
    require.extensions['.txt'] = (module, name) => module._compile('exports.name = ' + JSON.stringify(name.slice(-5)), name);
    console.log(require('@/a').name);`;
  assert.deepStrictEqual(output({ 'main.js': main, 'a.txt': '' }, 'main.js'), ['a.txt']);
});

test('--conditions selects among exports', () => {
  const files = {
    'node_modules/p/package.json': '{"exports":{"dev":"./dev.js","default":"./plain.js"}}',
    'node_modules/p/dev.js': 'console.log("dev")',
    'node_modules/p/plain.js': 'console.log("plain")',
  };
  assert.deepStrictEqual(output(files, '-C', 'dev', '-e', 'require("p")'), ['dev']);
});

test('a syntax error names the file and line, with or without --check', () => {
  for (const name of ['a.js', 'a.mjs']) {
    for (const flags of [[], ['--check']]) {
      assert.match(failure({ [name]: '\nlet x = ;' }, ...flags, name), /a\.m?js:2\nlet x = ;\n {8}\^/);
    }
  }
  assert.deepStrictEqual(output({ 'a.js': 'import "x"; console.log(1)' }, '--check', 'a.js'), ['']);
});

test('findPackageJSON finds the package of a name or a file', () => {
  const { dir } = requireIn({ 'package.json': '{}', 'src/a.js': '', 'node_modules/p/package.json': '{}' });
  assert.strictEqual(Module.findPackageJSON('p', `${dir}/src/a.js`), `${dir}/node_modules/p/package.json`);
  assert.strictEqual(Module.findPackageJSON('./a.js', `${dir}/src/a.js`), `${dir}/package.json`);
});
