'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { run, tempDir, test } = require('../support.js');

test('a pool of one worker runs jobs in order', () => {
  const file = path.join(tempDir(), 'log');
  const code = 'for (let i = 0; i < 200; i++) fs.appendFile(process.argv[1], i + ",", () => {})';
  assert.strictEqual(run(['-e', code, file], { env: { ...process.env, UV_THREADPOOL_SIZE: '1' } }).status, 0);
  assert.strictEqual(fs.readFileSync(file, 'utf8'), Array.from({ length: 200 }, (_, i) => `${i},`).join(''));
});

test("a rejection's stack names the function that waited", async () => {
  async function loadSettings() {
    await fs.promises.readFile(path.join(tempDir(), 'missing'));
  }
  await assert.rejects(loadSettings(), { code: 'ENOENT', syscall: 'open', stack: /at async loadSettings/ });
});
