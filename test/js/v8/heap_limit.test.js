'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support');

test('a worker that fills its heap leaves a snapshot, and then fails', () => {
  const cwd = tempDir();
  const grow = `
    require('v8').setHeapSnapshotNearHeapLimit(1);
    for (const kept = []; ; ) kept.push(new Array(10000).fill(1.5));`;
  const parent = `
    new worker_threads.Worker(process.argv[1], { eval: true, resourceLimits: { maxOldGenerationSizeMb: 24 } })
      .on('error', (error) => console.log(error.code));`;
  assert.strictEqual(run(['-e', parent, grow], { cwd }).stdout, 'ERR_WORKER_OUT_OF_MEMORY\n');
  const [name, ...others] = fs.readdirSync(cwd);
  assert.match(name, /^Heap\.\d{8}\.\d{6}\.\d+\.1\.001\.heapsnapshot$/);
  assert.deepStrictEqual(others, []);
  assert.ok(JSON.parse(fs.readFileSync(path.join(cwd, name), 'utf8')).snapshot.node_count > 0);
});

test('the count of snapshots must be positive', () => {
  assert.throws(() => require('node:v8').setHeapSnapshotNearHeapLimit(0), { code: 'ERR_OUT_OF_RANGE' });
});
