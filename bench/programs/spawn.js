// Runs a small program many times, waiting and not.
const { execFile, execFileSync } = require('node:child_process');
const { promisify } = require('node:util');
const { inParallel, sizes } = require('../data.js');

let total = 0;
for (let i = 0; i < sizes[0]; i++) total += execFileSync('echo', [`${i}`]).length;
inParallel(sizes[0], 4, async (i) => {
  const { stdout } = await promisify(execFile)('echo', [`${i}`]);
  total += stdout.length;
}).then(() => console.log(total));
