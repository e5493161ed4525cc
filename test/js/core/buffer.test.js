'use strict';

const assert = require('node:assert');
const { resolveObjectURL } = require('node:buffer');
const { test } = require('../support.js');

test('searches agree with those of strings', () => {
  const text = `${'ab'.repeat(500)}abc${'x'.repeat(300)}abc`;
  const bytes = Buffer.from(text);
  for (const needle of ['a', 'c', 'abc', 'ba', 'cx', 'xa', 'abd', 'q']) {
    for (const from of [0, 1, 1001, 1305]) {
      assert.strictEqual(bytes.indexOf(needle, from), text.indexOf(needle, from), `${needle} from ${from}`);
      assert.strictEqual(bytes.lastIndexOf(needle, from), text.lastIndexOf(needle, from), `${needle} to ${from}`);
    }
  }
});

test('numbers are written in both orders, within range', () => {
  const bytes = Buffer.alloc(8);
  assert.strictEqual(bytes.writeIntBE(-2, 0, 3), 3);
  bytes.writeUInt32LE(0xdeadbeef, 4);
  assert.strictEqual(bytes.toString('hex'), 'fffffe00efbeadde');
  assert.strictEqual(bytes.readBigInt64BE(), -0x1ff10415222n);
  assert.throws(() => bytes.writeUInt8(256), { code: 'ERR_OUT_OF_RANGE' });
  assert.throws(() => bytes.readDoubleLE(1), { code: 'ERR_OUT_OF_RANGE' });
});

test('ranges are filled, copied, joined and compared', () => {
  const bytes = Buffer.alloc(7, 'abc');
  bytes.copy(bytes, 1, 0, 3);
  assert.strictEqual(bytes.toString(), 'aabcbca');
  assert.deepStrictEqual(Buffer.concat([bytes.subarray(-1), Buffer.of(1)], 3), Buffer.of(0x61, 1, 0));
  assert.deepStrictEqual([bytes.compare(bytes), bytes.compare(bytes, 1), bytes.compare(bytes, 0, 2)], [0, -1, 1]);
});

test('a Blob copies its parts and slices across them', async () => {
  const bytes = Buffer.from('cd');
  const blob = new Blob(['ab', bytes, new Blob(['é'])], { type: 'Text/X' });
  bytes.fill(0);
  assert.deepStrictEqual([blob.size, blob.type, await blob.text()], [6, 'text/x', 'abcdé']);
  assert.strictEqual(await blob.slice(1, -2).slice(1).text(), 'cd');
  assert.strictEqual(Buffer.concat(await Array.fromAsync(blob.stream())).toString(), 'abcdé');
});

test('a File keeps its name through a clone', async () => {
  const copy = structuredClone(new File(['a'], 'b.txt', { lastModified: 5 }));
  assert.deepStrictEqual([copy.name, copy.lastModified, await copy.text()], ['b.txt', 5, 'a']);
});

test('an object URL lasts until it is revoked', async () => {
  const address = URL.createObjectURL(new Blob(['a']));
  assert.strictEqual(await resolveObjectURL(address).text(), 'a');
  URL.revokeObjectURL(address);
  assert.strictEqual(resolveObjectURL(address), undefined);
});
