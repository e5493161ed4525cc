'use strict';

// The order of events in each case is the one that Node 26 gives.
const assert = require('node:assert');
const { EventEmitter, once } = require('node:events');
const { Readable, Writable } = require('node:stream');
const { test } = require('../support.js');

function sourceOf(chunks, log, options) {
  return new Readable({
    ...options,
    read() {
      log.push(`room ${this.push(chunks.shift() ?? null)}`);
    },
  });
}

for (const [kind, convert, last] of [
  ['Buffers', Buffer.from, 'room true'],
  ['strings', String, 'room false'],
]) {
  test(`a flowing source of ${kind} is told of its room`, async () => {
    const log = [];
    const chunks = ['a', 'bb', 'c'].map((text) => convert(text));
    const source = sourceOf(chunks, log, { highWaterMark: 2 }).on('data', (chunk) => log.push(`${chunk}`));
    await once(source, 'end');
    assert.deepStrictEqual(log, ['room true', 'room false', 'a', last, 'bb', 'room false', 'c']);
  });
}

test("a stream that ended before anyone listened emits 'resume' before its data", async () => {
  const log = [];
  const source = new Readable({ read() {} });
  source.push('a');
  source.push(null);
  for (const name of ['resume', 'data', 'end']) source.on(name, () => log.push(name));
  await once(source, 'close');
  assert.deepStrictEqual(log, ['resume', 'data', 'end']);
});

test('a write that succeeded does not hear of a later failure', async () => {
  const heard = [];
  const sink = new Writable({ write: (chunk, _encoding, done) => done(`${chunk}` === 'b' ? new Error('b') : null) });
  for (const chunk of ['a', 'b']) sink.write(chunk, (error) => heard.push(error?.message));
  await once(sink, 'error');
  assert.deepStrictEqual(heard, [undefined, 'b']);
});

test('a destination that fails does not stall the others', async () => {
  const source = sourceOf(['a', 'b', 'c'], []);
  let text = '';
  source.pipe(new Writable({ write: (_chunk, _encoding, done) => done(new Error('full')) })).on('error', () => {});
  const write = (chunk, _encoding, done) => {
    text += chunk;
    done();
  };
  await once(source.pipe(new Writable({ write })), 'finish');
  assert.strictEqual(text, 'abc');
});

test("a replaced emit() sees 'data', and a listener's rejection is captured", async () => {
  const seen = [];
  const watched = sourceOf(['a'], []);
  watched.emit = (name, ...args) => {
    seen.push(name);
    return EventEmitter.prototype.emit.call(watched, name, ...args);
  };
  watched.on('data', () => {});
  await once(watched, 'end');
  assert.ok(seen.includes('data'));

  const capturing = new Readable({ read() {}, captureRejections: true });
  capturing.on('data', () => Promise.reject(new Error('late'))).push('a');
  assert.strictEqual((await once(capturing, 'error'))[0].message, 'late');
});

test('setEncoding() in a listener applies to all the chunks that follow', async () => {
  const seen = [];
  const chunks = ['a', 'b', 'c', 'd'].map((text) => Buffer.from(text));
  const source = sourceOf(chunks, []).on('data', (chunk) => seen.push(chunk) === 1 && source.setEncoding('utf8'));
  await once(source, 'end');
  assert.deepStrictEqual(seen, [Buffer.from('a'), 'b', 'c', 'd']);
});
