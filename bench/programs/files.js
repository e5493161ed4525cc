// Writes, stats, reads and removes many small files, in one of three styles.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { promisify } = require('node:util');
const { inParallel } = require('../data.js');

const COUNT = 1000;
const READS = 8;
const style = process.argv[2];
const content = 'x'.repeat(Number(process.argv[3]));
const folder = fs.mkdtempSync(path.join(fs.existsSync('/dev/shm') ? '/dev/shm' : os.tmpdir(), 'bench-'));
const fileOf = (i) => path.join(folder, `${i % COUNT}.txt`);
let total = 0;

function runSync() {
  for (let i = 0; i < COUNT; i++) fs.writeFileSync(fileOf(i), content);
  for (let i = 0; i < COUNT * READS; i++)
    total += fs.statSync(fileOf(i)).size + fs.readFileSync(fileOf(i), 'utf8').length;
  total += fs.readdirSync(folder).length;
  for (let i = 0; i < COUNT; i++) fs.unlinkSync(fileOf(i));
}

async function runAsync({ writeFile, stat, readFile, readdir, unlink }) {
  await inParallel(COUNT, 64, (i) => writeFile(fileOf(i), content));
  await inParallel(COUNT * READS, 64, async (i) => {
    const { size } = await stat(fileOf(i));
    const { length } = await readFile(fileOf(i), 'utf8');
    total += size + length;
  });
  const { length } = await readdir(folder);
  total += length;
  await inParallel(COUNT, 64, (i) => unlink(fileOf(i)));
}

const names = ['writeFile', 'stat', 'readFile', 'readdir', 'unlink'];
const styles = {
  sync: async () => runSync(),
  promises: () => runAsync(fs.promises),
  callbacks: () => runAsync(Object.fromEntries(names.map((name) => [name, promisify(fs[name])]))),
};
styles[style]().then(() => {
  fs.rmdirSync(folder);
  console.log(total);
});
