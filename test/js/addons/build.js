// Compiles an addon for a test.
'use strict';

const { execFileSync } = require('node:child_process');
const path = require('node:path');
const { tempDir } = require('../support.js');

const root = path.join(__dirname, '../../..');
const folder = tempDir();
const includes = execFileSync('pkg-config', ['--variable=prefix', 'nodus-v8'], { encoding: 'utf8' }).trim();
const headers = path.join(includes.replaceAll('\\ ', ' '), 'include');
let built = 0;

// The source is named from this folder's fixtures, or from the top of the project when it begins with a slash.
function build(source, ...flags) {
  const output = path.join(folder, `addon ${++built}.node`);
  const file = source.startsWith('/') ? path.join(root, source) : path.join(__dirname, 'fixtures', source);
  const [compiler, ...language] = source.endsWith('.c') ? ['gcc'] : ['g++', '-std=c++20', '-fno-rtti'];
  const folders = [`${headers}/node`, headers, `${root}/node_modules/nan`, `${root}/node_modules/node-addon-api`];
  const search = folders.flatMap((each) => ['-isystem', each]);
  execFileSync(compiler, [
    ...language,
    '-shared',
    '-fPIC',
    '-Wall',
    '-Werror',
    ...search,
    ...flags,
    file,
    '-o',
    output,
  ]);
  return output;
}

// Collects garbage until the condition holds.
async function collectUntil(condition) {
  require('node:v8').setFlagsFromString('--expose-gc');
  const collect = require('node:vm').runInNewContext('gc');
  while (!condition()) {
    collect();
    await new Promise(setImmediate);
  }
}

module.exports = { build, collectUntil, headers };
