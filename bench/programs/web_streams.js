// Pipes chunks through a transform, then reads as many with an async iterator.
const [count, size] = require('../data.js').sizes;
const chunk = new Uint8Array(size);

function source() {
  let left = count;
  return new ReadableStream({ pull: (controller) => (left-- > 0 ? controller.enqueue(chunk) : controller.close()) });
}

async function main() {
  let total = 0;
  const sink = new WritableStream({
    write(data) {
      total += data.length;
    },
  });
  await source()
    .pipeThrough(new TransformStream({ transform: (data, out) => out.enqueue(data) }))
    .pipeTo(sink);
  for await (const data of source()) total += data.length;
  console.log(total);
}
main();
