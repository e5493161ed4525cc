'use strict';

const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support.js');
const { build, headers } = require('./build.js');

const library = (defines, calls, ...flags) => build('refused.c', `-DDEFINES=${defines}`, `-DCALLS=${calls}`, ...flags);

function assertRefused(file, cause) {
  assert.throws(
    () => require(file),
    (error) => error.code === 'ERR_DLOPEN_FAILED' && cause.test(error.message),
  );
}

test('the executable exports every function that the headers declare', () => {
  const declarations = ['js_native_api.h', 'node_api.h'].map((name) =>
    fs.readFileSync(`${headers}/node/${name}`, 'utf8'),
  );
  const declared = [...declarations.join('').matchAll(/NAPI_EXTERN[\s\w]*?\b((?:napi|node_api)_\w+)\(/g)].map(
    (match) => match[1],
  );
  const symbols = execFileSync('nm', ['--dynamic', '--defined-only', process.execPath], {
    encoding: 'utf8',
    maxBuffer: 1e8,
  });
  assert.ok(declared.length > 140);
  assert.deepStrictEqual(symbols.match(/(?<= T )(?:napi|node_api)_\w+/g).sort(), declared.sort());
});

test('the examples work', async () => {
  const { countPrimes, isPrime } = require(build('/examples/addon/primes.c'));
  assert.deepStrictEqual([isPrime(97), isPrime(91), await countPrimes(1000)], [true, false, 168]);
  const { Average } = require(build('/examples/addon/average.cc', '-DNAPI_CPP_EXCEPTIONS'));
  assert.strictEqual(new Average().add(1).add(4).value, 2.5);
  assert.throws(() => new Average().add('1'), TypeError);
});

test('an addon that needs what nodus lacks is refused by name', () => {
  assertRefused(library('start', 'uv_tcp_init'), /addon \d+\.node' needs uv_tcp_init,/);
  assertRefused(
    library('start', '_ZN4node13SpinEventLoopEPNS_11EnvironmentE'),
    /needs node::SpinEventLoop\(node::Environment\*\)/,
  );
  assertRefused(
    library('node_register_module_v115', 'getpid'),
    RegExp(`VERSION 115.*VERSION ${process.versions.modules}\\.`),
  );
});

test('an addon may use the parts of libuv and OpenSSL that need no runtime', () => {
  for (const name of ['uv_hrtime', 'OpenSSL_version_num']) {
    const file = library(`node_register_module_v${process.versions.modules}`, name);
    assert.strictEqual(run(['-p', `require(${JSON.stringify(file)})`]).stdout, '{}\n');
  }
});

test('a library that cannot be opened is an ordinary error', () => {
  assertRefused(library('start', 'uv_hrtime'), /did not self-register/);
  const folder = tempDir({ 'text.node': 'not a library'.repeat(10) });
  assertRefused(path.join(folder, 'text.node'), /text\.node: invalid ELF header/);

  const dependency = library('helper', 'getpid', '-Wl,-soname,libgone.so');
  assertRefused(library('start', 'helper', '-Wl,--no-as-needed', dependency), /libgone\.so/);

  const MACHINE_OFFSET = 18;
  const foreign = fs.readFileSync(dependency);
  foreign.writeUInt16LE(process.arch === 'x64' ? 183 : 62, MACHINE_OFFSET);
  fs.writeFileSync(path.join(folder, 'foreign.node'), foreign);
  assertRefused(path.join(folder, 'foreign.node'), /foreign\.node.* was built for another processor/);

  fs.writeFileSync(path.join(folder, 'short.node'), fs.readFileSync(dependency).subarray(0, 2000));
  assertRefused(path.join(folder, 'short.node'), /short\.node.* is cut short/);
});

test('--no-addons and --permission refuse addons', () => {
  for (const flag of ['--no-addons', '--permission']) {
    assert.match(run([flag, '-e', 'process.dlopen(module, "x.node")']).stderr, /ERR_DLOPEN_DISABLED/);
  }
});
