'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { json } = require('node:stream/consumers');
const v8 = require('node:v8');
const { run, tempDir, test } = require('../support.js');

test('the serializer writes the bytes that Node does', () => {
  assert.strictEqual(v8.serialize({ a: Buffer.of(1, 2) }).toString('hex'), 'ff0f6f2201615c0a0201027b01');
  const value = [new Set([1n]), Float64Array.of(0.5), Buffer.from('x'), new DataView(new ArrayBuffer(2))];
  assert.deepStrictEqual(v8.deserialize(v8.serialize(value)), value);
  assert.throws(() => v8.serialize(test), /could not be cloned/);
  assert.throws(() => v8.deserialize(Buffer.from('ff0f6f22', 'hex')), /Unable to deserialize/);
});

test('heap figures agree with each other', () => {
  const { used_heap_size, total_heap_size, heap_size_limit } = v8.getHeapStatistics();
  assert.ok(0 < used_heap_size && used_heap_size <= total_heap_size && total_heap_size < heap_size_limit);
  assert.ok(v8.getHeapSpaceStatistics().find((space) => space.space_name === 'old_space').space_used_size > 0);
});

test('a snapshot and a query find a live object', async () => {
  class Needle {}
  const needle = new Needle();
  assert.ok((await json(v8.getHeapSnapshot())).strings.includes(needle.constructor.name));
  const source = 'class A {}; const all = [new A(), new A()]; new A(); v8.queryObjects(A) === all.length';
  assert.strictEqual(run(['-p', source]).stdout, 'true\n');
});

test('--cpu-prof and --heap-prof write profiles that name the busy function', () => {
  const cwd = tempDir({
    'app.js': `function busy() { for (const end = Date.now() + 200; Date.now() < end; ) kept.push(new Array(10)); }
      globalThis.kept = []; busy(); process.exit(3);`,
  });
  const flags = ['cpu', 'heap'].flatMap((kind) => [
    `--${kind}-prof`,
    `--${kind}-prof-dir=out`,
    `--${kind}-prof-name=${kind}`,
  ]);
  assert.strictEqual(run([...flags, '--heap-prof-interval=256', 'app.js'], { cwd }).status, 3);
  const read = (name) => fs.readFileSync(path.join(cwd, 'out', name), 'utf8');
  assert.ok(JSON.parse(read('cpu')).nodes.some((node) => node.callFrame.functionName === 'busy'));
  assert.match(JSON.stringify(JSON.parse(read('heap')).head), /"functionName":"busy"/);
});

test('a profile is JSON whatever its functions are named', () => {
  const name = 'a "quoted" \\d';
  const profile = v8.startCpuProfile();
  ({
    [name]() {
      for (const end = Date.now() + 200; Date.now() < end; ) /\d+x/.test('1'.repeat(300));
    },
  })[name]();
  assert.ok(JSON.parse(profile.stop()).nodes.some(({ callFrame }) => callFrame.functionName.includes('\\d')));
});

test('buffers that die old are freed before they pile up', () => {
  // Each outlives two minor collections. Left to itself, V8 lets 64 MB gather.
  const source = `let peak = 0;
    setInterval(() => {
      globalThis.kept = new ArrayBuffer(50_000);
      for (let i = 0; i < 2; i++) gc({ type: 'minor' });
      const held = process.memoryUsage().arrayBuffers;
      peak = Math.max(peak, held);
      if (held < peak / 2) process.exit(peak < 40e6 ? 0 : 1);
    }, 10)`;
  assert.strictEqual(run(['--expose-gc', '-e', source]).status, 0);
});

test('every builtin loads, and what is missing says so', () => {
  const loadAll = 'for (const name of require("module").builtinModules) require(name)';
  assert.strictEqual(run(['-e', loadAll]).status, 0);
  const uses = [
    () => new (require('node:inspector').Session)().connect(),
    () => require('node:trace_events').createTracing({ categories: ['v8'] }),
    () => new (require('node:wasi').WASI)({ version: 'preview1' }),
    v8.takeCoverage,
  ];
  for (const use of uses) assert.throws(use, { code: 'ERR_NOT_SUPPORTED' });
});
