'use strict';

const assert = require('node:assert');
const readline = require('node:readline');
const { PassThrough, Readable } = require('node:stream');
const { test } = require('../support.js');

process.env.TERM = 'xterm';

function typed(chunks, options) {
  const input = new PassThrough();
  const lines = [];
  const rl = readline.createInterface({ input, output: new PassThrough(), terminal: true, ...options });
  rl.on('line', (line) => lines.push(line));
  for (const chunk of chunks) input.emit('data', chunk);
  rl.close();
  return lines;
}

test('lines are the same wherever the bytes are cut', async () => {
  const bytes = Buffer.from('één\r\n\n😀\rlast');
  for (let cut = 1; cut < bytes.length; cut++) {
    const input = Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]);
    const lines = await Array.fromAsync(readline.createInterface({ input, crlfDelay: Infinity }));
    assert.deepStrictEqual(lines, ['één', '', '😀', 'last']);
  }
});

test('a long input is read to its end by a slow consumer', async () => {
  let count = 0;
  for await (const _ of readline.createInterface({ input: Readable.from(['x\n'.repeat(3000)]) })) count++;
  assert.strictEqual(count, 3000);
});

test('keys edit the line', () => {
  for (const [keys, line] of [
    ['ac\x1b[Db', 'abc'],
    ['a😀\x7f', 'a'],
    ['one two\x17three', 'one three'],
    ['one two\x1bb\x0b\x01\x19 ', 'two one '],
    ['ab\x15\x1f', 'ab'],
  ]) {
    assert.deepStrictEqual(typed([...keys, '\r']), [line]);
  }
});

test('the arrow keys search the history by prefix', () => {
  assert.strictEqual(typed(['apple\r', 'berry\r\n', 'a', '\x1b[A', '\r']).join(), 'apple,berry,apple');
});

test('tab completes, unless it was pasted', () => {
  const completer = (line) => [['format', 'formal'], line];
  assert.deepStrictEqual(typed(['f', '\t', '\r', 'f\tx\r'], { completer }), ['forma', 'f\tx']);
});

test('a question is answered or aborted', async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const rl = readline.promises.createInterface({ input, output });
  const answer = rl.question('name? ');
  input.write('Ada\n');
  assert.deepStrictEqual([await answer, String(output.read())], ['Ada', 'name? ']);
  const controller = new AbortController();
  const aborted = rl.question('again? ', { signal: controller.signal });
  controller.abort();
  await assert.rejects(aborted, { name: 'AbortError' });
  rl.close();
  await assert.rejects(rl.question('closed? '), { code: 'ERR_USE_AFTER_CLOSE' });
});

test('the cursor counts wide characters and wraps', () => {
  const output = Object.assign(new PassThrough(), { columns: 6 });
  const rl = readline.createInterface({ input: new PassThrough(), output, terminal: true });
  rl.write('a漢字');
  assert.deepStrictEqual(rl.getCursorPos(), { cols: 2, rows: 1 });
  rl.close();
});
