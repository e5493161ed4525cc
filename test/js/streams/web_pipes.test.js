'use strict';

const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { setImmediate: turn } = require('node:timers/promises');
const { test } = require('../support.js');

function recorder(overrides) {
  const log = [];
  const sink = {
    write: (chunk) => log.push(chunk),
    close: () => log.push('close'),
    abort: (why) => log.push(`abort ${why}`),
  };
  return { log, stream: new WritableStream({ ...sink, ...overrides }) };
}

function counting(log = []) {
  let next = 0;
  return new ReadableStream({ pull: (controller) => controller.enqueue(next++), cancel: (why) => log.push(why) });
}

test('a writer is ready only while the queue has room', async () => {
  const gate = Promise.withResolvers();
  const writer = new WritableStream({ write: () => gate.promise }, { highWaterMark: 2 }).getWriter();
  writer.write('a');
  writer.write('b');
  assert.strictEqual(writer.desiredSize, 0);
  assert.strictEqual(await Promise.race([writer.ready, turn('waiting')]), 'waiting');
  gate.resolve();
  await writer.ready;
  await writer.close();
  await assert.rejects(writer.write('c'), { code: 'ERR_INVALID_STATE' });
});

test('abort() signals at once, and reaches the sink after the write under way', async () => {
  let signal;
  const gate = Promise.withResolvers();
  const write = (_chunk, controller) => {
    signal = controller.signal;
    return gate.promise;
  };
  const { log, stream } = recorder({ write });
  const writer = stream.getWriter();
  const writes = [writer.write(1), writer.write(2)];
  await turn();
  const aborted = writer.abort('stop');
  assert.deepStrictEqual([signal.reason, log], ['stop', []]);
  gate.resolve();
  const statuses = (await Promise.allSettled([...writes, aborted])).map((each) => each.status);
  assert.deepStrictEqual([statuses, log], [['fulfilled', 'rejected', 'fulfilled'], ['abort stop']]);
});

test('a chain of transforms keeps its order, and flushes', async () => {
  const { log, stream } = recorder();
  const twice = new TransformStream({
    transform(chunk, out) {
      out.enqueue(chunk);
      out.enqueue(chunk);
    },
    flush: (out) => out.enqueue(0),
  });
  const slowly = new TransformStream({ transform: async (chunk, out) => out.enqueue(await turn(chunk * 10)) });
  await ReadableStream.from([1, 2]).pipeThrough(twice).pipeThrough(slowly).pipeTo(stream);
  assert.deepStrictEqual([log, stream.locked], [[10, 10, 20, 20, 0, 'close'], false]);
});

test('a stalled sink stops the source', async () => {
  let pulls = 0;
  const source = new ReadableStream({ pull: (controller) => controller.enqueue(pulls++) });
  source.pipeThrough(new TransformStream()).pipeTo(new WritableStream({ write: () => new Promise(() => {}) }));
  await turn();
  assert.strictEqual(pulls, 3);
});

test('a microtask passes between the calls that a pipe makes to a sink', async () => {
  let settled = true;
  const write = () => {
    assert.ok(settled);
    settled = false;
    queueMicrotask(() => {
      settled = true;
    });
  };
  const start = (controller) => {
    for (let i = 0; i < 9; i++) controller.enqueue(i);
    controller.close();
  };
  await new ReadableStream({ start }).pipeTo(new WritableStream({ write }, { highWaterMark: 4 }));
});

test('a microtask passes between the calls that a pipe makes to a source', async () => {
  let settled = 0;
  let pulls = 0;
  const pull = (controller) => {
    assert.strictEqual(settled, pulls++);
    queueMicrotask(() => settled++);
    if (pulls < 9) controller.enqueue(pulls);
    else controller.close();
  };
  await new ReadableStream({ pull }).pipeTo(new WritableStream({}, { highWaterMark: 4 }));
});

test('failures travel both ways', async () => {
  const cancels = [];
  const failing = new TransformStream({
    transform: (chunk, out) => (chunk < 1 ? out.enqueue(chunk) : Promise.reject('bad')),
  });
  const { log, stream } = recorder();
  await assert.rejects(counting(cancels).pipeThrough(failing).pipeTo(stream), (reason) => reason === 'bad');
  await turn();
  assert.deepStrictEqual([log, cancels], [[0, 'abort bad'], ['bad']]);
});

test('a signal stops a pipe', async () => {
  const controller = new AbortController();
  const cancels = [];
  const { log, stream } = recorder({ write: (chunk) => chunk === 2 && controller.abort('enough') });
  await assert.rejects(
    counting(cancels).pipeTo(stream, { signal: controller.signal }),
    (reason) => reason === 'enough',
  );
  assert.deepStrictEqual([log, cancels], [['abort enough'], ['enough']]);
});

test('pipes that run side by side keep their own async context', async () => {
  const storage = new AsyncLocalStorage();
  const seenBy = (name) =>
    storage.run(name, async () => {
      const { log, stream } = recorder();
      const tag = new TransformStream({ transform: (_chunk, out) => out.enqueue(storage.getStore()) });
      await ReadableStream.from([1, 2]).pipeThrough(tag).pipeTo(stream);
      return log.join();
    });
  assert.deepStrictEqual(await Promise.all([seenBy('a'), seenBy('b')]), ['a,a,close', 'b,b,close']);
});

test('text survives chunks that end within a character', async () => {
  const bytes = await Array.fromAsync(
    ReadableStream.from(['a\ud83d', '\ude00', '\ud83d']).pipeThrough(new TextEncoderStream()),
  );
  const singles = ReadableStream.from([...Buffer.concat(bytes)].map((byte) => Uint8Array.of(byte)));
  assert.deepStrictEqual(await Array.fromAsync(singles.pipeThrough(new TextDecoderStream())), [
    'a',
    '\u{1f600}',
    '\ufffd',
  ]);
});
