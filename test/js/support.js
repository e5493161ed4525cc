// What the test programs share.
'use strict';

const assert = require('node:assert');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const queue = [];
let current;

// Runs the cases one after another. The program fails if one throws or never finishes.
function test(name, body) {
  if (queue.push({ name, body }) === 1 && current === undefined) setImmediate(runQueue);
}

async function runQueue() {
  while (queue.length > 0) {
    current = queue.shift();
    await current.body();
  }
  current = undefined;
}

process.on('exit', () => {
  if (current === undefined) return;
  console.error(`failed or never finished: ${current.name}`);
  process.exitCode = 1;
});

// Wraps a callback that must have run that many times when the program exits.
function mustCall(callback = () => {}, times = 1) {
  const origin = new Error('mustCall').stack;
  let calls = 0;
  process.on(
    'exit',
    (code) => code === 0 && assert.strictEqual(calls, times, `${calls} calls, not ${times}: ${origin}`),
  );
  return function (...args) {
    calls++;
    return callback.apply(this, args);
  };
}

// A new folder, removed at exit, holding the files given as { path: content }.
function tempDir(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'nodus test-')));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

// Runs the runtime under test to its end.
function run(args, options) {
  return require('node:child_process').spawnSync(process.execPath, args, { encoding: 'utf8', ...options });
}

// Returns a function that gives whole numbers below a limit, the same in each run unless FUZZ_SEED is set.
function seeded(state = Number(process.env.FUZZ_SEED ?? 1)) {
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

module.exports = { mustCall, run, seeded, tempDir, test };
