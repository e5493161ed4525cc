'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const { compose, Duplex, finished, PassThrough, Readable, Stream, Transform, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { setImmediate: turn } = require('node:timers/promises');
const { test } = require('../support.js');

function record(stream, names, log = []) {
  for (const name of names) stream.on(name, () => log.push(name));
  return log;
}

test('a duplex ends in the documented order', async () => {
  const stream = new PassThrough();
  const log = record(stream, ['data', 'prefinish', 'finish', 'end', 'close']);
  stream.end('x');
  await once(stream, 'close');
  assert.deepStrictEqual(log, ['data', 'prefinish', 'end', 'finish', 'close']);
});

test('read(n) joins and splits chunks, and unshift() puts one back', () => {
  const stream = new Readable({ read() {} });
  for (const chunk of ['ab', 'cde']) stream.push(chunk);
  assert.strictEqual(stream.read(6), null);
  assert.strictEqual(`${stream.read(3)}`, 'abc');
  stream.unshift('X');
  assert.strictEqual(`${stream.read(3)}`, 'Xde');
});

test('an encoding holds back part of a character', async () => {
  const bytes = [...Buffer.from('\u20ac!')].map((byte) => Buffer.of(byte));
  const chunks = await Readable.from(bytes, { objectMode: false }).setEncoding('utf8').toArray();
  assert.strictEqual(chunks.join(''), '\u20ac!');
});

test('a pause at the only chunk holds back the end', async () => {
  const stream = Readable.from(['a'], { objectMode: false }).on('data', () => stream.pause());
  await turn();
  assert.strictEqual(stream.readableEnded, false);
  await once(stream.resume(), 'end');
});

test('corked writes go out together, and drain follows', async () => {
  const batches = [];
  const writev = (chunks, done) => setImmediate(done, null, batches.push(chunks.map(({ chunk }) => `${chunk}`)));
  const stream = new Writable({ highWaterMark: 3, writev });
  stream.cork();
  assert.deepStrictEqual([stream.write('ab'), stream.write('cd')], [true, false]);
  stream.uncork();
  await once(stream, 'drain');
  assert.deepStrictEqual(batches, [['ab', 'cd']]);
});

test('the slowest destination sets the pace', async () => {
  let reads = 0;
  const source = new Readable({
    objectMode: true,
    highWaterMark: 1,
    read: () => source.push(reads++ < 100 ? reads : null),
  });
  source.pipe(new Writable({ objectMode: true, write: (_chunk, _encoding, done) => done() }));
  source.pipe(new Writable({ objectMode: true, highWaterMark: 2, write() {} }));
  await turn();
  assert.strictEqual(reads, 3);
});

test('a write after the end is an error, once', async () => {
  const stream = new PassThrough().end();
  const log = record(stream, ['error']);
  const refusal = await new Promise((resolve) => stream.write('late', resolve));
  stream.write('later');
  await turn();
  assert.deepStrictEqual([refusal.code, log], ['ERR_STREAM_WRITE_AFTER_END', ['error']]);
});

test('finished() tells a premature close from an end', async () => {
  const stream = new PassThrough();
  const error = await new Promise((resolve) => finished(stream.destroy(), resolve));
  assert.strictEqual(error.code, 'ERR_STREAM_PREMATURE_CLOSE');
});

test('a failure destroys all of a pipeline, and closes its generator', async () => {
  let isClosed = false;
  function* endless() {
    try {
      for (;;) yield 'x';
    } finally {
      isClosed = true;
    }
  }
  const error = new Error('full');
  const streams = [Readable.from(endless()), new PassThrough(), new Writable({ write: (_c, _e, done) => done(error) })];
  await assert.rejects(pipeline(streams), error);
  await turn();
  assert.deepStrictEqual([isClosed, ...streams.map((stream) => stream.destroyed)], [true, true, true, true]);
});

test('a pipeline destroys an old stream that closes at once only once', async () => {
  let destroys = 0;
  const old = Object.assign(new Stream(), { write() {}, end() {}, destroy: () => old.emit('close', destroys++) });
  const source = new Readable({ read: () => source.destroy(new Error('stop')) });
  await assert.rejects(pipeline(source, old, new PassThrough()), { message: 'stop' });
  assert.strictEqual(destroys, 1);
});

test('compose() and Duplex.from() take streams and generators', async () => {
  const upper = new Transform({ transform: (chunk, _encoding, done) => done(null, `${chunk}`.toUpperCase()) });
  const bracket = Duplex.from(async function* (source) {
    for await (const chunk of source) yield `[${chunk}]`;
  });
  assert.deepStrictEqual(await compose(upper, bracket).end('a').toArray(), ['[A]']);
});

test('operators keep their order under concurrency', async () => {
  const late = async (n) => {
    for (let i = n; i < 6; i++) await turn();
    return n * 2;
  };
  const result = Readable.from([1, 2, 3, 4, 5])
    .drop(1)
    .map(late, { concurrency: 3 })
    .filter((n) => n !== 6)
    .take(2);
  assert.deepStrictEqual(await result.toArray(), [4, 8]);
});

test('thousands of chunks that are put back come out last first', () => {
  const stream = new Readable({ objectMode: true, read() {} });
  const numbers = Array.from({ length: 5000 }, (_, i) => i);
  for (const number of numbers) stream.unshift(number);
  assert.deepStrictEqual(
    Array.from(numbers, () => stream.read()),
    numbers.toReversed(),
  );
  assert.strictEqual(stream.read(), null);
});
