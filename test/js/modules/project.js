// Runs small projects with the runtime under test.
'use strict';

const assert = require('node:assert');
const { run, tempDir } = require('../support');

// Each folder adds a listener for its removal.
process.setMaxListeners(0);

// Returns a function that runs the runtime in a new folder of files; its `dir` is that folder.
function project(files) {
  const dir = tempDir(files);
  const start = (args, env) =>
    run(args, { cwd: dir, env: { ...process.env, XDG_CACHE_HOME: `${dir}/.cache`, ...env } });
  return Object.assign(start, { dir });
}

// The lines that a project prints; it must succeed.
function output(files, ...args) {
  const { status, stdout, stderr } = project(files)(args);
  assert.strictEqual(status, 0, stderr);
  return stdout.trimEnd().split('\n');
}

// What a project prints as it fails.
function failure(files, ...args) {
  const { status, stderr } = project(files)(args);
  assert.strictEqual(status, 1, stderr);
  return stderr;
}

module.exports = { failure, output, project };
