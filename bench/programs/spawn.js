// Runs a small program many times, waiting and not. It prints the given number of lines.
const { execFile, execFileSync } = require('node:child_process');
const { promisify } = require('node:util');
const { inParallel, sizes } = require('../data.js');

const [runs, lines] = sizes;
let total = 0;
for (let i = 0; i < runs; i++) total += execFileSync('seq', [`${lines}`]).length;
inParallel(runs, 4, async () => {
  const { stdout } = await promisify(execFile)('seq', [`${lines}`]);
  total += stdout.length;
}).then(() => console.log(total));
