// Pipes chunks through two transforms into an async iterator.
const { PassThrough, Readable, Transform, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');

const [count, size] = require('../data.js').sizes;
const chunk = Buffer.alloc(size, 'a');

function source() {
  let left = count;
  return new Readable({
    read() {
      this.push(left-- > 0 ? chunk : null);
    },
  });
}

async function main() {
  let total = 0;
  const sink = new Writable({
    write(data, _encoding, done) {
      total += data.length;
      done();
    },
  });
  await pipeline(
    source(),
    new Transform({ transform: (data, _encoding, done) => done(null, data) }),
    new PassThrough(),
    sink,
  );
  for await (const data of Readable.from(new Array(count).fill(chunk))) total += data.length;
  console.log(total);
}
main();
